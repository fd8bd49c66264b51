"""The expert's claims and answers. It starts from the equilibrium, and leans toward what its search says would pay."""

import math
from random import Random
from typing import NamedTuple

import numpy as np

from deste.bots.pisti import equilibrium, habits
from deste.bots.pisti import simulator as sim
from deste.bots.pisti.evaluator import Weights
from deste.bots.pisti.evidence import SLIP
from deste.bots.pisti.possible_hands import Worlds
from deste.bots.pisti.rollouts import Search
from deste.cards import CARDS, RANK_MASKS, mask_of
from deste.games.actions import CardAction
from deste.games.pisti.actions import Answer, Bluff, PistiAction
from deste.games.pisti.scoring import JACKS

SAMPLES = 160
#: A bluff that would still pay against this much more challenging is made at e times the odds.
BLUFF_LEAN = 0.15
#: A claim that is this much likelier to be false than a challenge needs is always challenged.
CHALLENGE_LEAN = 0.4
LEAST_BLUFF_RATE = 0.002
#: Hands with a good plain card hardly ever bluff. The others make up for them, which keeps the overall share sound.
BLUFF_BOOST = 1.3
#: How far off a guess at another player's mix may be, as a share of the spread of the choice itself.
DOUBT = 0.15


class Estimate(NamedTuple):
    #: What the action came to in each sample.
    results: Weights
    #: What the other player's choice changes: between an answer and the other, or a true claim and a false one.
    swing: float = 0.0
    #: The standard error that comes from guessing at that choice.
    doubt: float = 0.0


def claim_or_play(search: Search, chance: Random) -> tuple[str, ...]:
    """The work is the same with a match in hand and without, so that the time taken gives nothing away."""
    view, estimates = search.view, weigh_plays(search, SAMPLES)
    top = search.evidence.state[sim.TOP]
    matches = [card for card in view.hand if card.bit & top]
    card = max(matches or view.hand, key=lambda card: estimates[Bluff((card,))].results.mean())
    if matches:
        return ("bluff", card)
    best = max(view.hand, key=lambda card: estimates[CardAction((card,))].results.mean())
    bluff, plain = estimates[Bluff((card,))], estimates[CardAction((best,))]
    edge = _edge(float((bluff.results - plain.results).mean()), bluff.swing)
    rate = min(max(_sound_mix(search).bluff, LEAST_BLUFF_RATE), 1 - LEAST_BLUFF_RATE)
    odds = BLUFF_BOOST * rate / (1 - rate) * math.exp(edge / BLUFF_LEAN)
    return ("bluff", card) if chance.random() < odds / (1 + odds) else (best,)


def answer(search: Search, chance: Random) -> Answer:
    estimates = weigh_answers(search, SAMPLES)
    challenge, believe = estimates[Answer.CHALLENGE], estimates[Answer.BELIEVE]
    if not challenge.doubt:  # Its own cards prove the claim true or false.
        return max(Answer, key=lambda answer: estimates[answer].results.mean())
    edge = _edge(float((challenge.results - believe.results).mean()), challenge.swing)
    rates, view = _sound_mix(search).challenge, search.view
    seen = (mask_of(view.hand + view.peek_memory) & int(search.evidence.state[sim.TOP])).bit_count()
    rate = rates[min(seen, len(rates) - 1)] + edge / CHALLENGE_LEAN
    return Answer.CHALLENGE if chance.random() < rate else Answer.BELIEVE


def weigh_plays(search: Search, samples: int) -> dict[PistiAction, Estimate]:
    """Every card in hand, face up and face down."""
    view, worlds = search.view, search.worlds
    rank, answerer = int(search.evidence.state[sim.TOP]), (view.to_act[0] + 1) % view.rules.players
    rates = np.array(_sound_mix(search).challenge)
    held = np.minimum(np.bitwise_count(worlds.hands[:, answerer] & rank), len(rates) - 1)
    challenged = habits.challenge_rate(view, answerer, float(worlds.weights @ rates[held]))
    # A plain match scores as a believed one does.
    ways = [
        (sim.BELIEVED, sim.BELIEVED, sim.PROVED) if card.bit & rank else (0, sim.BELIEVED, sim.CAUGHT)
        for card in view.hand
    ]
    moves = np.array(ways) + [[card.number] for card in view.hand]
    estimates: dict[PistiAction, Estimate] = {}
    results = search.play_out(moves.ravel(), samples).reshape(-1, 3, samples)
    for card, (plain, believed, shown) in zip(view.hand, results, strict=True):
        swing = abs(float((believed - shown).mean()))
        estimates[CardAction((card,))] = Estimate(plain)
        mixed = believed + challenged * (shown - believed)
        estimates[Bluff((card,))] = Estimate(mixed, swing, _doubt(challenged, swing))
    return estimates


def weigh_answers(search: Search, samples: int) -> dict[PistiAction, Estimate]:
    """The worlds hold the claimer's hand as it was before the claim."""
    worlds, state = search.worlds, search.evidence.state
    claimer = int(state[sim.TURN])
    hands = worlds.hands[:, claimer]
    matches, others = hands & state[sim.TOP], hands & ~JACKS
    laid = np.where(matches, matches, np.where(others, others, hands))
    cards = np.bitwise_count((laid & -laid) - 1).astype(np.int64)
    bluffs = habits.bluff_rate(search.view, claimer, _sound_mix(search).bluff)
    shares, results = np.zeros(2), np.zeros((2, 2, samples))
    for case, (fits, claims, shown) in enumerate(((matches != 0, 1.0, sim.PROVED), (matches == 0, bluffs, sim.CAUGHT))):
        if share := worlds.weights[fits].sum():
            shares[case] = share * claims
            some = Worlds(worlds.hands[fits], worlds.weights[fits] / share, worlds.styles[fits], worlds.complete)
            moves = cards[fits] + np.array([[sim.BELIEVED], [shown]])
            results[case] = search._replace(worlds=some).play_out(moves, samples)
    shares /= shares.sum()
    believe, challenge = np.tensordot(shares, results, 1)
    swing = float(np.abs((results[:, 1] - results[:, 0]).mean(axis=1)).sum())
    doubt = _doubt(shares[1], swing)
    return {Answer.BELIEVE: Estimate(believe), Answer.CHALLENGE: Estimate(challenge, swing, doubt)}


def _edge(gain: float, swing: float) -> float:
    """By how much the other player's mix would have to move for an action to gain nothing."""
    return max(-1.0, min(gain / (swing + 1e-6), 1.0))


def _doubt(chance: float, swing: float) -> float:
    return DOUBT * swing * math.sqrt(max(chance * (1 - chance), 0))


def _sound_mix(search: Search) -> equilibrium.Mix:
    """From what everyone has seen, so that both seats solve the same game. A reading is the answerer's matches."""
    view, state = search.view, search.evidence.state
    claimer, rank = int(state[sim.TURN]), int(state[sim.TOP])
    held, answerer_holds = (int(search.evidence.hand_sizes[(claimer + step) % view.rules.players]) for step in (0, 1))
    face_down = {claim.at: claim for claim in view.claims if claim.answer == Answer.BELIEVE}
    shown = mask_of(card for at, (_, card) in enumerate(view.plays) if card and at not in face_down)
    shown |= view.bottom.bit if view.bottom else 0
    # Most claims are true, so a believed card is counted as what it was said to be.
    out = max((rank & ~shown).bit_count() - sum(RANK_MASKS[claim.on.rank] == rank for claim in face_down.values()), 0)
    pool = max(len(CARDS) - shown.bit_count() - len(face_down), held + answerer_holds, out)
    declined = bool(state[sim.DECLINED + claimer] & rank)
    readings = [
        equilibrium.Reading(
            math.comb(out, own) * math.comb(pool - out, answerer_holds - own),
            equilibrium.chance_to_hold(pool - answerer_holds, out - own, held) * (SLIP if declined else 1),
        )
        for own in range(min(out, answerer_holds) + 1)
    ]
    return equilibrium.solve(equilibrium.Stakes.of(view.rules), readings)
