"""The Pişti expert: a network proposes, and a search to the end of the deal decides. See docs/expert-pisti.md."""

import math

import numpy as np

from deste.bots.base import Option
from deste.bots.compiled import new_stream
from deste.bots.pisti import normal, rollouts, solver
from deste.bots.pisti import simulator as sim
from deste.bots.pisti.evaluator import Evaluator, score_hand, trained_evaluator
from deste.bots.pisti.goal import goal_of
from deste.bots.pisti.possible_hands import Evidence, imagine, observe
from deste.cards import CARDS, JACK, Card, Cards
from deste.games.actions import CardAction
from deste.games.pisti import PistiView

# Budgets count work, never time. Points are standard ones.
#: A card that the network puts this far behind is not searched, except in the last deal.
HOPELESS = 3.0
#: The most lines that are solved outright: in the last deal, and before it.
LAST_DEAL_LINES, EARLIER_LINES = 30_000, 600
SAMPLES_A_ROUND, MOST_ROUNDS = 96, 3
#: The network's own opinion counts as much as this many samples.
NETWORK_SAMPLES = 48
#: A card drops out of the running when it is this many standard errors behind.
CLEARLY_BEHIND = 1.0
#: What a move that looks wrong must gain. Thinner gains rest on having read the opponent exactly.
ODD_MOVE_TOLL = 0.5
REVIEW_SAMPLES = 2048
#: What a review allows for the forecast and the styles being imperfect, however many samples it takes.
MODEL_ERROR = 0.15


def choose(view: PistiView, seed: int) -> tuple[str, ...]:
    if view.rules.bluff:
        return normal.choose(view, seed)
    evaluator, stream = trained_evaluator(), new_stream(seed)
    evidence = observe(view, evaluator)
    unit = sim.unit(evidence.state)
    opinions = _opinions(evidence, evaluator)
    if view.deck_size:
        opinions = {card: score for card, score in opinions.items() if score >= max(opinions.values()) - HOPELESS}
    if len(opinions) == 1:
        return (CARDS[next(iter(opinions))],)

    tolls = {card: ODD_MOVE_TOLL * _looks_wrong(view, CARDS[card]) for card in opinions}
    goal, worlds = goal_of(view, to_win=True), imagine(evidence, evaluator, stream)
    if solver.most_lines(evidence, worlds) <= (EARLIER_LINES if view.deck_size else LAST_DEAL_LINES):
        values = solver.solve(evidence, worlds, goal, evaluator)
        # Where nothing else differs, the network decides.
        merits = {card: values[sim.kind_of(card)] / unit - tolls[card] + 1e-4 * opinions[card] for card in opinions}
        return (CARDS[max(merits, key=merits.__getitem__)],)

    cards, results = np.array(list(opinions)), np.empty((len(opinions), 0))
    for _ in range(MOST_ROUNDS):
        latest = rollouts.sample(evidence, worlds, cards, SAMPLES_A_ROUND, goal, evaluator, stream)
        results = np.hstack((results, latest / unit))
        samples = results.shape[1] + NETWORK_SAMPLES
        means = (results.sum(axis=1) + NETWORK_SAMPLES * np.array([opinions[card] for card in cards])) / samples
        means -= [tolls[card] for card in cards]
        best = means.argmax()
        errors = (results - results[best]).std(axis=1) / math.sqrt(samples)
        choice, running = cards[best], means + CLEARLY_BEHIND * errors >= means[best]
        cards, results = cards[running], results[running]
        if len(cards) == 1:
            break
    return (CARDS[choice],)


def evaluate(view: PistiView, seed: int, played: Cards) -> list[Option]:
    """Every card in hand, by the hand's points alone."""
    evaluator, stream = trained_evaluator(), new_stream(seed)
    evidence = observe(view, evaluator)
    goal, worlds = goal_of(view, to_win=False), imagine(evidence, evaluator, stream)
    if solver.most_lines(evidence, worlds) <= LAST_DEAL_LINES:
        points = solver.solve(evidence, worlds, goal, evaluator)
        errors = dict.fromkeys(points, 0.0)
    else:
        cards = list(_opinions(evidence, evaluator))
        results = rollouts.sample(evidence, worlds, np.array(cards), REVIEW_SAMPLES, goal, evaluator, stream)
        means = results.mean(axis=1)
        # Drawn worlds repeat among the samples, and a repeat tells less than a new one.
        samples = REVIEW_SAMPLES if worlds.complete else 1 / (1 / REVIEW_SAMPLES + np.square(worlds.weights).sum())
        spreads = (results - results[means.argmax()]).std(axis=1) / math.sqrt(samples)
        kinds = [sim.kind_of(card) for card in cards]
        points, errors = (dict(zip(kinds, column.tolist(), strict=True)) for column in (means, spreads))
    best, allowance = max(points, key=points.__getitem__), MODEL_ERROR * sim.unit(evidence.state)
    errors = {kind: 0.0 if kind == best else math.hypot(error, allowance) for kind, error in errors.items()}
    return [
        Option(CardAction((card,)), points[sim.kind_of(card.number)], errors[sim.kind_of(card.number)])
        for card in view.hand
    ]


def _looks_wrong(view: PistiView, card: Card) -> bool:
    """Not capturing by rank when it can, or opening an empty pile with a jack."""
    if view.top is None:
        return card.rank == JACK
    return card.rank != view.top.rank and any(held.rank == view.top.rank != JACK for held in view.hand)


def _opinions(evidence: Evidence, evaluator: Evaluator) -> dict[int, float]:
    """The network's score for one card of each kind in hand."""
    state = evidence.state.copy()
    for seat, size in enumerate(evidence.hand_sizes):
        state[sim.HAND + seat] = state[sim.HAND + seat] or sim.unknown_cards(size)
    size = score_hand(state, evaluator)
    by_kind = {
        sim.kind_of(card): (card, score)
        for card, score in zip(evaluator.cards[:size].tolist(), evaluator.scores.tolist(), strict=False)
    }
    return dict(by_kind.values())
