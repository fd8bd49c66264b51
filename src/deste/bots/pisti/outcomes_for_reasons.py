"""Plays out the cards now in hand after each of two choices, on the same likely deals."""

from typing import NamedTuple

import numpy as np

from deste.bots.compiled import Ints, Stream, compiled, new_stream
from deste.bots.outcomes_for_reasons import Measure
from deste.bots.pisti import simulator as sim
from deste.bots.pisti.evaluator import Evaluator, Weights, trained_evaluator
from deste.bots.pisti.evidence import observe
from deste.bots.pisti.memory import Memory
from deste.bots.pisti.possible_hands import imagine
from deste.bots.pisti.styles import BEST, draw_card, draw_index
from deste.cards import CARDS, JACK, RANK_MASKS, RANKS, Cards
from deste.games.actions import CardAction
from deste.games.pisti import PistiView
from deste.games.pisti.actions import PistiAction
from deste.games.pisti.scoring import card_points

DEALS = 500
#: Roughly, in points: one more card towards the most cards, and a lone card left for a new hand.
CARD_WORTH, LONE_CARD_WORTH = 0.2, 2.0


class Lines(NamedTuple):
    #: `[deal, seat]`: the cards held now.
    hands: Ints
    #: `[deal, option, n]`: the card played `n`-th from now.
    plays: Ints


def play_out(view: PistiView, seed: int, options: list[Cards]) -> Lines:
    evaluator, stream = trained_evaluator(), new_stream(seed)
    evidence = observe(view, evaluator)
    worlds, state = imagine(evidence, evaluator, stream), evidence.state
    rows = np.searchsorted(worlds.weights.cumsum()[:-1], (np.arange(DEALS) + 0.5) / DEALS, side="right")
    lines = Lines(worlds.hands[rows], np.zeros((DEALS, len(options), sum(view.hand_sizes)), np.int64))
    cards = np.array([card.number for (card,) in options], np.int64)
    _play_out(state, worlds.styles[rows], cards, state.copy(), np.empty(4, np.int64), evaluator, stream, *lines)
    return lines


def measure(view: PistiView, seed: int, played: PistiAction, better: PistiAction) -> list[Measure]:
    if not isinstance(played, CardAction) or not isinstance(better, CardAction):
        return []
    rules, pile_points = view.rules, Memory.of(view).pile_points
    plays = play_out(view, seed, [played, better]).plays.transpose(1, 0, 2).tolist()
    first, second = ([_outcome(view, pile_points, line) for line in lines] for lines in plays)
    pile_worth = pile_points + CARD_WORTH * (view.pile_size + 2)
    # Until someone takes the first pile, the points of its face-down cards are not known.
    point_worth = view.last_capturer is not None
    we_start = view.deck_size and view.leader in rules.side_of(view.to_act[0])
    opponent_starts = view.deck_size and not we_start
    worths = {
        "pisti_chance": rules.pisti,
        "pisti_risk": -rules.pisti,
        "capture_chance": pile_worth,
        "capture_risk": -pile_worth,
        "points_won": point_worth,
        "points_lost": -point_worth,
        "cards_won": CARD_WORTH * bool(rules.most_cards),
        "last_capture": 0 if view.deck_size else 1,
        "lone_card_risk": -LONE_CARD_WORTH if opponent_starts else 0,
        "lone_card_chance": LONE_CARD_WORTH if we_start else 0,
        "pile_left_risk": -CARD_WORTH / 2 if opponent_starts else 0,
        "pile_left_chance": CARD_WORTH / 2 if we_start else 0,
    }
    return [
        Measure(code, worth, [outcome[code] for outcome in first], [outcome[code] for outcome in second])
        for code, worth in worths.items()
    ]


def _outcome(view: PistiView, pile_points: int, line: list[int]) -> dict[str, int]:
    """What a line of play comes to. Each list has the opponents' figure, then that of the viewer's side."""
    rules, seat = view.rules, view.to_act[0]
    side, size, top = rules.side_of(seat), view.pile_size, view.top.rank if view.top else None
    pistis, points, cards, capturers = [False, False], [0, 0], [0, 0], []
    for at, number in enumerate(line):
        card, ours = CARDS[number], (seat + at) % rules.players in side
        size, pile_points = size + 1, pile_points + card_points(card.bit, rules)
        if top is not None and card.rank in (top, JACK):
            allowed = rules.last_card_pisti or view.deck_size > 0 or at < len(line) - 1
            pistis[ours] |= size == 2 and card.rank == top and (top != JACK or rules.jack_pisti) and allowed
            points[ours], cards[ours] = points[ours] + pile_points, cards[ours] + size
            capturers.append(ours)
            size, pile_points, top = 0, 0, None
        else:
            top = card.rank
    ours_last = capturers[-1] if capturers else view.last_capturer in side
    if not view.deck_size:
        points[ours_last], cards[ours_last] = points[ours_last] + pile_points, cards[ours_last] + size
    return {
        "pisti_chance": pistis[True],
        "pisti_risk": pistis[False],
        "capture_chance": capturers[:1] == [True],
        "capture_risk": capturers[:1] == [False],
        "points_won": points[True],
        "points_lost": points[False],
        "cards_won": cards[True],
        "last_capture": ours_last,
        **dict.fromkeys(("lone_card_risk", "lone_card_chance"), size == 1 and (top != JACK or rules.jack_pisti)),
        **dict.fromkeys(("pile_left_risk", "pile_left_chance"), size),
    }


def unseen(view: PistiView, seed: int) -> dict[str, list[int]]:
    if view.claim:
        return {}  # The expert imagines the hands as they were before the face-down card.
    hands = play_out(view, seed, []).hands[:, : view.rules.players]
    hands[:, view.seat] = 0
    return {
        name: (100 * (hands & RANK_MASKS[rank] != 0).mean(axis=0)).round().astype(int).tolist()
        for rank, name in enumerate(RANKS)
        if (hands & RANK_MASKS[rank]).any()
    }


@compiled
def _play_out(
    start: Ints,
    odds: Weights,
    cards: Ints,
    state: Ints,
    styles: Ints,
    evaluator: Evaluator,
    stream: Stream,
    hands: Ints,
    plays: Ints,
) -> None:
    for deal in range(len(hands)):
        for seat in range(start[sim.PLAYERS]):
            styles[seat] = BEST if seat == start[sim.TURN] else draw_index(odds[deal, seat], stream)
        luck = stream[0]
        for option in range(len(cards)):
            stream[0] = luck
            sim.copy_state(start, state)
            for seat in range(4):
                state[sim.HAND + seat] = hands[deal, seat]
            for at in range(start[sim.IN_HANDS]):
                card = draw_card(state, styles[state[sim.TURN]], evaluator, stream) if at else cards[option]
                plays[deal, option, at] = card
                sim.play(state, card)
