"""A claim and its answer as a small game of their own, solved exactly. docs/expert-pisti.md works it through.

A seat that can match always claims, since a challenge only doubles its pişti. That leaves two things to mix: how
often a seat that cannot match bluffs, and how often the answer is a challenge. The answerer's own cards of the rank
tell it how likely the claim is, so the more of them it has, the sooner it challenges.
"""

from math import comb
from typing import NamedTuple

from deste.games.pisti import PistiRules

#: What taking the two cards is worth over leaving them, as a share of the pişti.
PILE_SHARE = 0.3


class Stakes(NamedTuple):
    """Changes in a side's margin over the mean of the other sides, where the pişti that is claimed counts as 1."""

    #: To the bluffer, compared with a plain card.
    gain_if_believed: float
    loss_if_caught: float
    #: To the challenger, compared with believing.
    gain_if_false: float
    loss_if_true: float

    @classmethod
    def of(cls, rules: PistiRules) -> "Stakes":
        rivals = len(rules.sides) - 1
        return cls(1 + PILE_SHARE, 2 / rivals, 2 + (1 + PILE_SHARE) / rivals, 1 / rivals)

    @property
    def challenge_rate(self) -> float:
        """The share of bluffs that must be challenged for bluffing to gain nothing."""
        return self.gain_if_believed / (self.gain_if_believed + self.loss_if_caught)

    def bluff_rate(self, holds: float) -> float:
        """How often to bluff for a challenge to gain nothing, if `holds` is the chance of having a match."""
        false, true = (1 - holds) * self.gain_if_false, holds * self.loss_if_true
        return true / false if false > true else 1.0


class Reading(NamedTuple):
    """What the answerer makes of the claimer, given its own cards."""

    #: How likely the answerer is to have such cards, give or take a common factor.
    weight: float
    #: The chance, as it sees it, that the claimer has a match.
    holds: float


class Mix(NamedTuple):
    #: How often a seat with no match bluffs.
    bluff: float
    #: How often the answer is a challenge, for each reading.
    challenge: tuple[float, ...]


def chance_to_hold(pool: int, matches: int, held: int) -> float:
    """The chance that `held` cards out of `pool` include one of the `matches`."""
    held = min(held, pool)
    return 1 - comb(max(pool - matches, 0), held) / comb(pool, held)


def solve(stakes: Stakes, readings: list[Reading]) -> Mix:
    """The most doubtful readings challenge, until bluffing gains nothing. The last of them is made indifferent."""
    # What a bluffer expects to meet: its having no match is itself a clue to the answerer's cards.
    met = [weight * (1 - holds) for weight, holds in readings]
    wanted, challenge = stakes.challenge_rate * sum(met), [0.0] * len(readings)
    for at in sorted(range(len(readings)), key=lambda at: readings[at].holds):
        bluff = stakes.bluff_rate(readings[at].holds)
        if bluff == 1:
            break
        challenge[at] = wanted / met[at] if bluff and met[at] > wanted else 1.0
        wanted -= met[at]
        if wanted < 0:
            return Mix(bluff, tuple(challenge))
    return Mix(1.0, tuple(challenge))
