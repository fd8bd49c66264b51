"""The Hearts expert. Every result is a function of the view and the seed, since budgets count work and not time."""

from functools import cache

import numpy as np

from deste.bots.compiled import Floats
from deste.bots.hearts import simulator, weights
from deste.bots.hearts.belief import Doubles
from deste.bots.hearts.knowledge import from_mask, knowledge_of, to_mask
from deste.bots.hearts.rollout import BANKED, MARGIN, POINTS
from deste.bots.hearts.search import Search, members
from deste.bots.hearts.stakes import may_end_match, winning_chance
from deste.bots.option import Option
from deste.cards import Cards
from deste.games.hearts import HeartsView

# Work is counted in runs of a network, about two microseconds each.
CHOICE_WORK, MATCH_POINT_WORK, REVIEW_WORK = 8_000, 25_000, 15_000
DEALS_A_ROUND, MOST_DEALS = 24, 600
TRICKS, REVIEW_TRICKS = 3, 4  # how far a rollout looks beyond this trick
MOST_PASSES = 6
# The policy's opinion as a prior: points for each unit of log probability, and how many points it may be off.
POINTS_A_LOGIT, DOUBT, MATCH_POINT_DOUBT = 0.1, 0.4, 2.0
UNLIKELY = -7.0  # Options this far below the policy's best, in log probability, are not tried.
CLEARLY_WORSE = 2.0  # standard deviations
MATCH_WORTH = 60.0  # in points of one hand. The margin always counts too, so a decided match is still played well.
SOONER = 0.01  # Between equal results, shed points now rather than later.


@cache
def networks() -> dict[str, Floats]:
    return weights.load(weights.SHIPPED)


def choose(view: HeartsView, seed: int) -> Cards:
    """The card to play, or the three to pass."""
    search = Search(networks(), knowledge_of(view), seed)
    proposals = search.proposals()
    chances = np.array(list(proposals.values()))
    options, prior = list(proposals), POINTS_A_LOGIT * (chances - chances[0])
    match_point = may_end_match(view)
    tried = len(options) if match_point else int((chances > chances[0] + UNLIKELY).sum())
    if view.pick > 1:
        tried = min(tried, MOST_PASSES)
    best = _race(search, view, options[:tried], prior[:tried], match_point)
    if view.phase == "play" and not view.trick:
        # Of cards that do the same, people lead the lowest and follow with the highest.
        best = 1 << members(simulator.equals(search.knowledge.state, members(best)[0]))[0]
    return from_mask(best)


def _race(search: Search, view: HeartsView, options: list[int], prior: Doubles, match_point: bool) -> int:
    """Sample in rounds, dropping the options that fall clearly behind, until one is left or the work is spent."""
    budget, doubt = (MATCH_POINT_WORK, MATCH_POINT_DOUBT) if match_point else (CHOICE_WORK, DOUBT)
    worth, best = np.empty((0, len(options))), options[0]
    while len(options) > 1 and search.work < budget and len(worth) < MOST_DEALS:
        outcomes = search.outcomes(options, DEALS_A_ROUND, TRICKS, finish=match_point)
        fresh = outcomes[..., MARGIN] + SOONER * outcomes[..., BANKED]
        if match_point:
            fresh += MATCH_WORTH * winning_chance(view, outcomes[..., POINTS:])
        worth = np.concatenate([worth, fresh])
        gains = worth - worth[:, :1]
        # A rare disaster may not have been drawn yet, so the noise is never taken to be nil.
        noise = (gains.var(0) + DEALS_A_ROUND / len(worth)) / len(worth)
        trust = doubt**2 / (doubt**2 + noise)
        estimates = trust * gains.mean(0) + (1 - trust) * (prior - prior[0])
        best = options[estimates.argmax()]
        alive = estimates + CLEARLY_WORSE * np.sqrt(trust * noise) >= estimates.max()
        alive[0] |= alive.sum() > 1  # The others are measured against the policy's own choice.
        options = [option for option, kept in zip(options, alive, strict=True) if kept]
        worth, prior = worth[:, alive], prior[alive]
    return best


def evaluate(view: HeartsView, seed: int, played: Cards) -> list[Option]:
    """The hand's expected margin, best first, after each legal card, or after the likeliest passes and `played`."""
    search = Search(networks(), knowledge_of(view), seed)
    options = list(search.proposals())
    if view.pick > 1:
        options = list(dict.fromkeys([*options[:MOST_PASSES], to_mask(played)]))
    margins = np.empty((0, len(options)))
    while search.work < REVIEW_WORK and len(margins) < MOST_DEALS:
        margins = np.concatenate([margins, search.outcomes(options, DEALS_A_ROUND, REVIEW_TRICKS)[..., MARGIN]])
    means = margins.mean(0)
    errors = (margins - margins[:, [means.argmax()]]).std(0, ddof=1) / np.sqrt(len(margins))
    judged = []
    for option, mean, error in zip(options, means.tolist(), errors.tolist(), strict=True):
        if view.pick > 1:
            judged.append(Option(played if option == to_mask(played) else from_mask(option), mean, error))
        else:
            same = from_mask(simulator.equals(search.knowledge.state, members(option)[0]))
            judged += [Option((card,), mean, error) for card in reversed(same) if card in view.legal]
    return sorted(judged, key=lambda option: -option.points)
