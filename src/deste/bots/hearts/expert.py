"""The Hearts expert. Every result is a function of the view and the seed, since budgets count work and not time."""

from functools import cache
from pathlib import Path

import numpy as np

from deste.bots import weights
from deste.bots.base import Option
from deste.bots.compiled import Floats
from deste.bots.hearts import normal, simulator
from deste.bots.hearts.decision import decide
from deste.bots.hearts.knowledge import from_mask, knowledge_of, to_mask
from deste.bots.hearts.rollouts import MARGIN
from deste.bots.hearts.search import MOST_DEALS, Search, members
from deste.cards import Cards
from deste.games.actions import CardAction
from deste.games.hearts import HeartsView

WEIGHTS = Path(__file__).with_name("weights.npz")
REVIEW_WORK = 20_000
MOST_PASSES = 6


@cache
def networks() -> dict[str, Floats]:
    return weights.load(WEIGHTS)


def choose(view: HeartsView, seed: int) -> Cards:
    """The card to play, or the three to pass."""
    search = Search(networks(), knowledge_of(view), seed)
    proposals = list(search.proposals().items())[: MOST_PASSES if view.pick > 1 else None]
    best = decide(search, view, dict(proposals), _customary(search, view, seed))
    if view.phase == "play" and not view.trick:
        # Of cards that do the same, people lead the lowest and follow with the highest.
        best = 1 << members(simulator.equals(search.knowledge.state, members(best)[0]))[0]
    return from_mask(best)


def _customary(search: Search, view: HeartsView, seed: int) -> int:
    """What the rule-based club player would do, as the option that stands for it."""
    custom, state = to_mask(normal.choose(view, seed)), search.knowledge.state
    if view.pick > 1:
        return custom
    return next(1 << card for card in members(simulator.distinct(state)) if simulator.equals(state, card) & custom)


def evaluate(view: HeartsView, seed: int, played: Cards) -> list[Option]:
    """The hand's expected margin, best first, after each legal card, or after the likeliest passes and `played`."""
    search = Search(networks(), knowledge_of(view), seed)
    options = list(search.proposals())
    if view.pick > 1:
        options = list(dict.fromkeys([*options[:MOST_PASSES], to_mask(played)]))
    margins = np.empty((0, len(options)))
    while search.work < REVIEW_WORK and len(margins) < MOST_DEALS:
        margins = np.concatenate([margins, search.outcomes(options)[..., MARGIN]])
    means = margins.mean(0)
    errors = (margins - margins[:, [means.argmax()]]).std(0, ddof=1) / np.sqrt(len(margins))
    judged = []
    for option, mean, error in zip(options, means.tolist(), errors.tolist(), strict=True):
        if view.pick > 1:
            judged.append(Option(CardAction(played if option == to_mask(played) else from_mask(option)), mean, error))
        else:
            same = from_mask(simulator.equals(search.knowledge.state, members(option)[0]))
            judged += [Option(CardAction((card,)), mean, error) for card in reversed(same) if card in view.legal]
    return sorted(judged, key=lambda option: -option.points)
