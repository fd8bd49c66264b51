"""The Hearts expert: two against two on duplicate deals, one against three in matches, and what it costs."""

import argparse
import multiprocessing
import random
import resource
import statistics
import sys
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from typing import NamedTuple

import deste
from benchmarks import released
from benchmarks.levels import mean_of
from deste.bots import warm_up
from deste.bots.hearts import expert
from deste.bots.hearts.knowledge import from_mask, knowledge_of
from deste.bots.hearts.search import Search
from deste.cards import CARDS, Cards, parse_cards
from deste.games.base import Json
from deste.games.hearts import HeartsView
from deste.games.hearts.rules import PASS_OFFSETS
from deste.games.hearts.tricks import HandScore

FINAL_SEED = 9_000_000  # Tuning used seeds below a million.
MATCH_DEALS = 90
Player = Callable[[HeartsView], str]
Actions = list[tuple[int, Cards]]
#: An opponent for one hand, given its seed, the deck, and the list that the hand's actions are added to.
Opponent = Callable[[int, Cards, Actions], Player]


def ismcts(seed: int, deck: Cards, actions: Actions) -> Player:
    """OpenSpiel's ISMCTS with 1,000 simulations. It passes at random, since it crashes while passing."""
    import pyspiel  # here, to keep it out of the memory figure

    game = pyspiel.load_game("hearts(qs_breaks_hearts=False)")
    evaluator, most_visits = pyspiel.RandomRolloutEvaluator(1, seed), pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT
    searcher, passer = pyspiel.ISMCTSBot(seed, evaluator, 10.0, 1000, -1, most_visits), deste.bot("random", seed)

    def choose(view: HeartsView) -> str:
        if view.phase == "pass":
            return passer.choose(view)
        state = game.new_initial_state()
        state.apply_action(PASS_OFFSETS[view.direction])
        for card in (*deck, *(card for _, cards in actions for card in cards)):
            state.apply_action(card.number)
        if state.current_player() != view.seat or state.legal_actions() != [card.number for card in view.legal]:
            raise RuntimeError("OpenSpiel and the library disagree about this position.")
        return CARDS[int(searcher.step(state))]

    return choose


def policy_alone(view: HeartsView) -> str:
    return " ".join(from_mask(next(iter(Search(expert.networks(), knowledge_of(view), 0).proposals()))))


def released_expert(seed: int, *_: object) -> Player:
    return released.Expert(seed).choose


def normal(seed: int, *_: object) -> Player:
    return deste.bot("normal", seed).choose


class Duel(NamedTuple):
    opponent: Opponent
    rules: Json
    deals: int


DUELS = {
    "released": Duel(released_expert, {}, 800),
    "released-jack": Duel(released_expert, {"jack_of_diamonds": True}, 200),
    "ismcts": Duel(ismcts, {}, 400),
    "normal": Duel(normal, {}, 200),
    "normal-jack": Duel(normal, {"jack_of_diamonds": True}, 200),
    "normal-queen": Duel(normal, {"queen_breaks_hearts": True}, 200),
}


def view_of(match: deste.Match) -> HeartsView:
    view = match.view(match.to_act[0])
    assert isinstance(view, HeartsView)
    return view


def play_hand(ours: Player, duel: Duel, seed: int, side: int) -> HandScore:
    """One hand with the expert in seats `side` and `side + 2`. The four passes take turns from seed to seed."""
    deck = tuple(random.Random(seed).sample(CARDS, 52))
    match = deste.Match("hearts", duel.rules | {"target": 0, "passing": [list(PASS_OFFSETS)[seed % 4]]}, decks=[deck])
    actions: Actions = []
    theirs = duel.opponent(seed, deck, actions)
    while not match.over:
        seat, view = match.to_act[0], view_of(match)
        settled = len(view.legal) == 1 or (sum(view.taken) == 26 and not view.rules.jack_of_diamonds)
        action = view.legal[0] if settled else (ours if seat % 2 == side else theirs)(view)
        actions.append((seat, parse_cards(action)))
        match.act(seat, action)
    final = match.view(None)
    assert isinstance(final, HeartsView)
    return final.sheet[0]


def play_duel(ours: Player, name: str, deals: int, first_seed: int) -> None:
    margins, moons = [], Counter[bool]()
    for seed in range(first_seed, first_seed + deals):
        margin = 0.0
        for side in (0, 1):
            hand = play_hand(ours, DUELS[name], seed, side)
            margin += (sum(hand.scores[1 - side :: 2]) - sum(hand.scores[side::2])) / 4
            if hand.moon is not None:
                moons[hand.moon % 2 == side] += 1
        margins.append(margin)
        if len(margins) % 100 == 0 or len(margins) == deals:
            mean, reach = mean_of(margins)
            print(
                f"against {name}: {mean:+.2f} ± {reach:.2f} a hand over {2 * len(margins):,} hands;"
                f" moons shot {moons[True]}, conceded {moons[False]}",
                file=sys.stdout if len(margins) == deals else sys.stderr,
                flush=True,
            )


def play_matches(ours: Player, deals: int, first_seed: int) -> None:
    """Matches to 100 against three released experts. Each run of decks is played from all four seats."""
    shares = []
    for seed in range(first_seed, first_seed + deals):
        theirs, won = released_expert(seed), 0.0
        for own in range(4):
            match = deste.Match("hearts", {"target": 100}, seed=seed)
            while not match.over:
                seat = match.to_act[0]
                match.act(seat, (ours if seat == own else theirs)(view_of(match)))
            best = min(match.scores)
            won += (match.scores[own] == best) / match.scores.count(best)
        shares.append(won / 4)
        if len(shares) % 10 == 0 or len(shares) == deals:
            mean, reach = mean_of(shares)
            print(
                f"one against three released: wins {mean:.1%} ± {reach:.1%} of {4 * len(shares):,} matches",
                file=sys.stdout if len(shares) == deals else sys.stderr,
                flush=True,
            )


def cost(first_seed: int, matches: int = 3) -> str:
    """Whole matches between four experts, with seat 0 reviewed. Forced cards are left out of the mean."""
    warm_up("hearts")
    choices, reviews = [], [0.0] * matches
    for index in range(matches):
        match, player = deste.Match("hearts", seed=first_seed + index), deste.bot("expert", index)
        while not match.over:
            view, started = view_of(match), time.process_time()
            action = player.choose(view)
            chosen = time.process_time()
            if len(view.legal) > 1:
                choices.append(chosen - started)
                if view.seat == 0:
                    expert.evaluate(view, index, parse_cards(action))
                    reviews[index] += time.process_time() - chosen
            match.act(match.to_act[0], action)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return (
        f"cost: {1000 * statistics.mean(choices):.1f} ms a choice, at most {1000 * max(choices):.0f} ms, over"
        f" {len(choices):,} choices; one seat's review of a match at most {max(reviews):.1f} s; {peak:.0f} MB at peak"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--only", choices=["cost", "matches", *DUELS], action="append", help="one part; may be repeated"
    )
    parser.add_argument("--deals", type=int, help="each is played from every side")
    parser.add_argument("--seed", type=int, default=FINAL_SEED)
    parser.add_argument("--no-search", action="store_true", help="play the policy's first choice")
    options = parser.parse_args()
    if options.deals is not None and options.deals < 2:
        parser.error("--deals must be 2 or more")
    ours = policy_alone if options.no_search else deste.bot("expert", options.seed).choose
    for part in options.only or ["cost", *DUELS, "matches"]:
        if part == "cost":
            with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as worker:
                print(worker.submit(cost, options.seed).result(), flush=True)
        elif part == "matches":
            play_matches(ours, options.deals or MATCH_DEALS, options.seed)
        else:
            play_duel(ours, part, options.deals or DUELS[part].deals, options.seed)


if __name__ == "__main__":
    main()
