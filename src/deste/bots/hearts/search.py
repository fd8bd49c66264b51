"""The policy proposes, and rollouts over sampled deals may overrule it."""

from collections.abc import Mapping

import numpy as np

from deste.bots.compiled import Floats, Ints, new_stream
from deste.bots.hearts import rollout, simulator
from deste.bots.hearts.belief import Doubles, count_deals, weigh_places
from deste.bots.hearts.knowledge import Knowledge
from deste.bots.hearts.policy import new_scratch, score_cards

BEAM = 8  # passes kept after each of the three picks


def members(mask: int) -> list[int]:
    return [index for index in range(mask.bit_length()) if mask >> index & 1]


class Search:
    """One choice's working memory. An option is a mask of cards: one to play, or three to pass."""

    def __init__(self, networks: Mapping[str, Floats], knowledge: Knowledge, seed: int) -> None:
        self.networks, self.knowledge = networks, knowledge
        self.stream, self.scratch = new_stream(seed), new_scratch()
        self.work = 0
        self._deals: tuple[Doubles, Doubles] | None = None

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

    def outcomes(self, options: list[int], deals: int, tricks: int, finish: bool = False) -> Doubles:
        """Try the options on fresh deals: `[deal, option, column]`, with the columns of `rollout`."""
        known, clues = self.knowledge
        if self._deals is None:
            self._deals = odds, totals = np.zeros((64, 3)), np.zeros((40, 15, 15))
            weigh_places(self.networks["belief"], known, clues, self.scratch, odds)
            count_deals(known, odds, totals)
        results = np.empty((deals, len(options), rollout.OUTCOME_SIZE))
        self.work += rollout.try_options(
            self.networks["policy"],
            self.networks["critic"],
            known,
            *self._deals,
            np.array(options, np.int64),
            tricks,
            finish,
            self.stream,
            np.empty((2, simulator.STATE_SIZE), np.int64),
            self.scratch,
            results,
        )
        return results
