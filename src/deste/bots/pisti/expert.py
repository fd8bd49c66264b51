"""The Pişti expert: a network proposes, and a search to the end of the deal decides. See docs/expert-pisti.md."""

import math
from random import Random

import numpy as np

from deste.bots.base import Option
from deste.bots.compiled import new_stream
from deste.bots.pisti import bluffing, rollouts, solver
from deste.bots.pisti import simulator as sim
from deste.bots.pisti.evaluator import Evaluator, score_hand, trained_evaluator
from deste.bots.pisti.evidence import Evidence, observe
from deste.bots.pisti.goal import goal_of
from deste.bots.pisti.possible_hands import imagine
from deste.cards import CARDS, JACK, Card
from deste.games.actions import Action, CardAction
from deste.games.pisti import PistiView
from deste.games.pisti.actions import PistiAction

# Budgets count work, never time. Points are standard ones.
#: A card that the network puts this far behind is not searched, except in the last deal.
HOPELESS = 1.8
#: The most lines that are solved outright: in the last deal, and before it.
LAST_DEAL_LINES, EARLIER_LINES = 30_000, 1_500
SAMPLES_A_ROUND, MOST_ROUNDS = 192, 5
#: The network's own opinion counts as much as this many samples.
NETWORK_SAMPLES = 128
#: A card drops out of the running when it is this many standard errors behind.
CLEARLY_BEHIND = 1.0
#: What a move that looks wrong must gain. Thinner gains rest on having read the opponent exactly.
ODD_MOVE_TOLL = 0.5
#: It mixes close cards, so that its play tells less: one that is this far behind is e times less likely.
MIXING = 0.06
REVIEW_SAMPLES = 2048
#: What a review allows for the forecast and the styles being imperfect, however many samples it takes.
MODEL_ERROR = 0.15


def choose(view: PistiView, seed: int) -> tuple[str, ...]:
    evaluator = trained_evaluator()
    evidence = observe(view, evaluator)
    if view.claim:
        return (str(bluffing.answer(_search(view, evidence, seed, to_win=True), Random(seed))),)
    if view.calls:
        return bluffing.claim_or_play(_search(view, evidence, seed, to_win=True), Random(seed))
    opinions = policy_scores(evidence, evaluator)
    if view.deck_size:
        opinions = {card: score for card, score in opinions.items() if score >= max(opinions.values()) - HOPELESS}
    if len(opinions) == 1:
        return (CARDS[next(iter(opinions))],)
    return (CARDS[_best_card(_search(view, evidence, seed, to_win=True), opinions, Random(seed))],)


def _search(view: PistiView, evidence: Evidence, seed: int, to_win: bool) -> rollouts.Search:
    evaluator, stream = trained_evaluator(), new_stream(seed)
    return rollouts.Search(
        view, evidence, imagine(evidence, evaluator, stream), goal_of(view, to_win), evaluator, stream
    )


def _best_card(search: rollouts.Search, opinions: dict[int, float], chance: Random) -> int:
    view, evidence, worlds, goal, evaluator, _ = search
    unit = sim.unit(evidence.state)
    # With Gumbel noise on each card, taking the best one is a draw from their softmax.
    noise = {card: -MIXING * math.log(chance.expovariate(1) + 1e-9) for card in opinions}
    tolls = {card: ODD_MOVE_TOLL * _looks_wrong(view, CARDS[card]) - noise[card] for card in opinions}
    if solver.most_lines(evidence, worlds) <= (EARLIER_LINES if view.deck_size else LAST_DEAL_LINES):
        values = solver.solve(evidence, worlds, goal, evaluator)
        merits = {card: values[sim.kind_of(card)] / unit - tolls[card] for card in opinions}
        return max(merits, key=merits.__getitem__)

    cards, results = np.array(list(opinions)), np.empty((len(opinions), 0))
    for _ in range(MOST_ROUNDS):
        results = np.hstack((results, search.play_out(cards, SAMPLES_A_ROUND) / unit))
        samples = results.shape[1] + NETWORK_SAMPLES
        means = (results.sum(axis=1) + NETWORK_SAMPLES * np.array([opinions[card] for card in cards])) / samples
        means -= [tolls[card] for card in cards]
        best = means.argmax()
        errors = (results - results[best]).std(axis=1) / math.sqrt(samples)
        choice, running = cards[best], means + CLEARLY_BEHIND * errors >= means[best]
        cards, results = cards[running], results[running]
        if len(cards) == 1:
            break
    return int(choice)


def evaluate(view: PistiView, seed: int, played: Action | None = None) -> list[Option]:
    """Every card in hand and every call, by the hand's points alone."""
    search = _search(view, observe(view, trained_evaluator()), seed, to_win=False)
    _, evidence, worlds, goal, evaluator, _ = search
    allowance = MODEL_ERROR * sim.unit(evidence.state)
    # Drawn worlds repeat among the samples, and a repeat tells less than a new one.
    samples = REVIEW_SAMPLES if worlds.complete else 1 / (1 / REVIEW_SAMPLES + np.square(worlds.weights).sum())
    if view.calls:
        estimates = (bluffing.weigh_answers if view.claim else bluffing.weigh_plays)(search, REVIEW_SAMPLES)
        return _options(estimates, samples, allowance)
    if solver.most_lines(evidence, worlds) <= LAST_DEAL_LINES:
        points = solver.solve(evidence, worlds, goal, evaluator)
        errors = dict.fromkeys(points, 0.0)
    else:
        cards = list(policy_scores(evidence, evaluator))
        results = search.play_out(np.array(cards), REVIEW_SAMPLES)
        means = results.mean(axis=1)
        spreads = (results - results[means.argmax()]).std(axis=1) / math.sqrt(samples)
        kinds = [sim.kind_of(card) for card in cards]
        points, errors = (dict(zip(kinds, column.tolist(), strict=True)) for column in (means, spreads))
    best = max(points, key=points.__getitem__)
    errors = {kind: 0.0 if kind == best else math.hypot(error, allowance) for kind, error in errors.items()}
    return [
        Option(CardAction((card,)), points[sim.kind_of(card.number)], errors[sim.kind_of(card.number)])
        for card in view.hand
    ]


def _options(estimates: dict[PistiAction, bluffing.Estimate], samples: float, allowance: float) -> list[Option]:
    best = max(estimates.values(), key=lambda estimate: estimate.results.mean())
    options = []
    for action, estimate in estimates.items():
        noise = (estimate.results - best.results).std() / math.sqrt(samples)
        error = 0.0 if estimate is best else math.hypot(noise, estimate.doubt, best.doubt, allowance)
        options.append(Option(action, float(estimate.results.mean()), error))
    return options


def _looks_wrong(view: PistiView, card: Card) -> bool:
    """Not capturing by rank when it can, or opening an empty pile with a jack."""
    if view.top is None:
        return card.rank == JACK
    return card.rank != view.top.rank and any(held.rank == view.top.rank != JACK for held in view.hand)


def policy_scores(evidence: Evidence, evaluator: Evaluator) -> dict[int, float]:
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
