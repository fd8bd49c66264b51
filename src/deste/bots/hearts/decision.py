"""Picking among options from noisy rollouts, with the policy's opinion as the prior."""

import numpy as np

from deste.bots.compiled import Doubles
from deste.bots.hearts.match_odds import is_moon, may_end_match, rival_shares, winning_chance
from deste.bots.hearts.rollouts import BANKED, MARGIN, POINTS
from deste.bots.hearts.search import DEALS_A_ROUND, MOST_DEALS, Search
from deste.games.hearts import HeartsView

# Work is counted in runs of the policy, about a microsecond each.
WORK, MATCH_POINT_WORK = 20_000, 30_000
# Fitted to how the policy's choices turned out: points for each unit of log probability, and how many points the
# policy may be off, which grows as the hand goes on.
POINTS_A_LOGIT, DOUBT, DOUBT_A_CARD = 0.2, 0.6, 0.03
# The policy treats all rivals alike, so it is off by this much more where one of them alone matters.
DOUBT_FOR_ONE_RIVAL = 1.2
UNLIKELY = 2.2  # points: options that the policy puts this far behind, or further as its doubt grows, are not tried
LEAST_NOISE = 0.2  # points: more deals cannot remove the faults of the dealer and of the players in a rollout
CLEARLY_WORSE = 1.5  # standard errors
# Near ties go to the move that people expect: the customary card, and shedding points now rather than later.
CUSTOM, SOONER = 0.15, 0.01
# Sampled deals show a fifth fewer moons by others than real ones do, so each that they show costs this much more.
MOON_FEAR = 3.0
MATCH_WORTH = 60.0  # in points of one hand. The margin always counts too, so a decided match is still played well.
CONVINCING = 2.0  # standard errors by which a chance of winning the match must differ before it counts


def decide(search: Search, view: HeartsView, proposals: dict[int, float], custom: int) -> int:
    """Sample in rounds, dropping the options that fall clearly behind, until one is left or the work is spent.

    Options are measured against the first of the proposals, which is the policy's own choice.
    """
    match_point, rivals = may_end_match(view), rival_shares(view)
    rival_doubt = DOUBT_FOR_ONE_RIVAL * 1.5 * (rivals.max() - 1 / 3)
    doubt = DOUBT + DOUBT_A_CARD * len(view.history) + rival_doubt
    options, chances = np.array(list(proposals)), np.array(list(proposals.values()))
    prior = POINTS_A_LOGIT * (chances - chances[0])
    # The policy knows nothing of the match, so near its end even the cards that it scorns are tried.
    tried = (prior > -UNLIKELY - 3 * rival_doubt) | match_point
    options, prior = options[tried], prior[tried]
    budget, best = MATCH_POINT_WORK if match_point else WORK, options[0]
    samples = np.empty((0, len(options), 2))
    while len(options) > 1 and search.work < budget and len(samples) < MOST_DEALS:
        samples = np.concatenate([samples, _gains(search, view, options.tolist(), rivals, match_point)])
        (margin, match), (noise, match_noise) = samples.mean(0).T, samples.var(0).T / len(samples)
        noise += DEALS_A_ROUND / len(samples) ** 2  # A rare disaster may not have been drawn yet.
        trust = doubt**2 / (doubt**2 + noise + LEAST_NOISE**2)
        for_hand = trust * margin + (1 - trust) * prior + CUSTOM * (options == custom)
        estimates = for_hand + match * np.maximum(0, 1 - CONVINCING**2 * match_noise / (match**2 + 1e-9))
        best = options[estimates.argmax()]
        hopes = for_hand + match + CLEARLY_WORSE * np.sqrt(trust * noise + match_noise)
        alive = (hopes >= estimates.max()) | (options == best)
        alive[0] |= alive.sum() > 1
        options, prior, samples = options[alive], prior[alive], samples[:, alive]
    return int(best)


def _gains(search: Search, view: HeartsView, options: list[int], rivals: Doubles, match_point: bool) -> Doubles:
    """One round: for each deal and option, the gain over the first option in the hand and in the match."""
    outcomes = search.outcomes(options, rivals, finish=match_point)
    points = outcomes[..., POINTS:]
    conceded = is_moon(points) & (points[..., view.seat] > 0)
    margin = outcomes[..., MARGIN] + SOONER * outcomes[..., BANKED] - MOON_FEAR * conceded
    match = MATCH_WORTH * winning_chance(view, points) if match_point else np.zeros_like(margin)
    worth = np.stack([margin, match], axis=-1)
    gains: Doubles = worth - worth[:, :1]
    return gains
