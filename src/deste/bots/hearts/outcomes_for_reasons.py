"""Plays the hand to its end after each of two choices, on the same likely deals, with the policy in every seat."""

from typing import NamedTuple

import numpy as np

from deste.bots.compiled import Floats, Ints, Stream, compiled, lowest
from deste.bots.hearts import simulator as sim
from deste.bots.hearts.dealer import Dealer, sample_deal
from deste.bots.hearts.expert import networks
from deste.bots.hearts.knowledge import from_mask, index_of, knowledge_of, to_mask
from deste.bots.hearts.policy import Scratch
from deste.bots.hearts.rollouts import play_best
from deste.bots.hearts.search import Search
from deste.bots.outcomes_for_reasons import Measure
from deste.cards import Cards
from deste.games.hearts import HeartsView

DEALS = 500


class Lines(NamedTuple):
    #: `[deal, seat]`: the cards held now.
    hands: Ints
    #: `[deal, option, n]`: the card played `n`-th in the hand, from now on.
    plays: Ints
    #: `[deal, option, seat]`: the cards taken by the end.
    taken: Ints


def play_out(view: HeartsView, seed: int, options: list[Cards]) -> Lines:
    search = Search(networks(), knowledge_of(view), seed)
    lines = Lines(*(np.zeros((DEALS, *shape), np.int64) for shape in ((4,), (len(options), 52), (len(options), 4))))
    masks, states = np.array([to_mask(cards) for cards in options], np.int64), np.empty((2, sim.STATE_SIZE), np.int64)
    policy, company, known = networks()["policy"], networks()["company"], search.knowledge.state
    _play_out(policy, company, known, search.dealer, masks, search.stream, states, search.scratch, *lines)
    return lines


def measure(view: HeartsView, seed: int, played: Cards, better: Cards) -> list[Measure]:
    _, plays, taken = play_out(view, seed, [played, better])
    mine = taken[:, :, view.seat]
    moons = taken & sim.PENALTIES == sim.PENALTIES
    own_moon = moons[:, :, view.seat]
    prefix = "pass_" if view.phase == "pass" else ""
    found = [
        ("moon_risk", -12, moons.any(axis=2) & ~own_moon),
        ("moon_chance", 30, own_moon),
        ("jack_chance", 13 * view.rules.jack_of_diamonds, mine & sim.JACK != 0),
        (prefix + "queen_risk", -17, mine & sim.QUEEN != 0),
        (prefix + "hearts_taken", -1.3, (mine[..., None] >> 32 + np.arange(13) & 1).sum(axis=2)),
    ]
    if view.phase == "play":
        start = len(view.history) - len(view.trick)
        trick = (1 << plays[:, :, len(view.history) : start + 4]).sum(axis=2)
        trick |= to_mask(tuple(card for _, card in view.trick))
        found.append(("trick_risk", -5, (trick & mine != 0) & (trick & sim.PENALTIES != 0)))
    return [
        Measure(code, worth, values[:, 0].tolist(), values[:, 1].tolist(), overrules=code.startswith("moon"))
        for code, worth, values in found
    ]


def unseen(view: HeartsView, seed: int) -> dict[str, list[int]]:
    hands = play_out(view, seed, []).hands
    cards = from_mask(int(hands[0].sum()) & ~to_mask(view.hand))
    return {
        str(card): (100 * (hands >> index_of(card) & 1).mean(axis=0)).round().astype(int).tolist() for card in cards
    }


@compiled
def _play_out(
    policy: Floats,
    company: Floats,
    known: Ints,
    dealer: Dealer,
    options: Ints,
    stream: Stream,
    states: Ints,
    scratch: Scratch,
    hands: Ints,
    plays: Ints,
    taken: Ints,
) -> None:
    world, state = states[0], states[1]
    for deal in range(len(hands)):
        sample_deal(company, known, dealer, stream, world)
        for seat in range(4):
            hands[deal, seat] = world[sim.HAND + seat]
        if world[sim.PICKS] < sim.ALL_PICKS and len(options):
            world[sim.TURN] = (known[sim.TURN] + 1) & 3
            for _ in range(sim.ALL_PICKS - 3):
                play_best(policy, world, scratch)
        for option in range(len(options)):
            sim.copy_state(world, state)
            cards = options[option]
            plays[deal, option, state[sim.PLAYS]] = lowest(cards)
            while cards:
                sim.act(state, lowest(cards))
                cards &= cards - 1
            while state[sim.PLAYS] < 52:
                held = sim.HAND + state[sim.TURN]
                before = state[held]
                play_best(policy, state, scratch)
                plays[deal, option, state[sim.PLAYS] - 1] = lowest(before ^ state[held])
            for seat in range(4):
                taken[deal, option, seat] = state[sim.TAKEN + seat]
