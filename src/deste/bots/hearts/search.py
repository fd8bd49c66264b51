"""The policy proposes, and rollouts over sampled deals may overrule it."""

from collections.abc import Mapping
from functools import cached_property

import numpy as np

from deste.bots.compiled import Doubles, Floats, Ints, new_stream
from deste.bots.hearts import rollouts, simulator
from deste.bots.hearts.dealer import Dealer, count_deals, new_dealer, weigh_places
from deste.bots.hearts.knowledge import Knowledge
from deste.bots.hearts.policy import new_scratch, score_cards

BEAM = 8  # passes kept after each of the three picks
DEALS_A_ROUND, MOST_DEALS = 16, 400
TRICKS = 5  # how far a rollout looks beyond this trick


def members(mask: int) -> list[int]:
    return [index for index in range(mask.bit_length()) if mask >> index & 1]


class Search:
    """One choice's working memory. An option is a mask of cards: one to play, or three to pass."""

    def __init__(self, networks: Mapping[str, Floats], knowledge: Knowledge, seed: int) -> None:
        self.networks, self.knowledge = networks, knowledge
        self.stream, self.scratch = new_stream(seed), new_scratch()
        self.work = 0

    def proposals(self) -> dict[int, float]:
        """Each distinct card, or the likeliest passes, with the policy's log probability, best first."""
        known = self.knowledge.state
        beam = {0: 0.0}
        for _ in range(3 if known[simulator.PICKS] < simulator.ALL_PICKS else 1):
            grown: dict[int, float] = {}
            for picked, before in list(beam.items())[:BEAM]:
                state = known.copy()
                for card in members(picked):
                    simulator.act(state, card)
                for card, chance in self._log_chances(state).items():
                    option = picked | 1 << card
                    grown[option] = float(np.logaddexp(grown.get(option, -np.inf), before + chance))
            beam = dict(sorted(grown.items(), key=lambda item: -item[1]))
        return beam

    def _log_chances(self, state: Ints) -> dict[int, float]:
        mask = simulator.distinct(state)
        score_cards(self.networks["policy"], state, mask, self.scratch)
        cards = members(mask)
        scores = self.scratch.scores[cards].astype(np.float64)
        return dict(zip(cards, (scores - np.logaddexp.reduce(scores)).tolist(), strict=True))

    @cached_property
    def dealer(self) -> Dealer:
        dealer = new_dealer()
        weigh_places(self.networks["belief"], *self.knowledge, dealer)
        count_deals(self.knowledge.state, dealer)
        return dealer

    def outcomes(self, options: list[int], rivals: Doubles | None = None, finish: bool = False) -> Doubles:
        """Try the options on a round of fresh deals: `[deal, option, column]`, with the columns of `rollouts`.

        The margin is over the other seats in the shares that `rivals` gives them, or in equal ones.
        """
        own = np.arange(4) == self.knowledge.state[simulator.TURN]
        # A point that a seat takes beyond the mean of all four lowers its margin by four thirds.
        stakes = 0.75 * (own - (~own / 3 if rivals is None else rivals))
        results = np.empty((DEALS_A_ROUND, len(options), rollouts.OUTCOME_SIZE))
        self.work += rollouts.try_options(
            self.networks["policy"],
            self.networks["critic"],
            self.networks["company"],
            self.knowledge.state,
            self.dealer,
            np.array(options, np.int64),
            stakes,
            TRICKS,
            finish,
            self.stream,
            np.empty((2, simulator.STATE_SIZE), np.int64),
            self.scratch,
            results,
        )
        return results
