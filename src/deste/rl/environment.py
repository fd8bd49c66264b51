"""A match as a PettingZoo AEC environment."""

from collections.abc import Mapping
from random import Random
from statistics import fmean
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from deste.bots.games import GAME_BOTS
from deste.bots.single_hands import rules_of_deal, single_hand_by_default
from deste.cards import CARDS, Card, Cards
from deste.errors import IllegalAction, InvalidInput, quote
from deste.games import game_named
from deste.games.base import View
from deste.match import Match
from deste.rl.observations import LIMIT, observe

RENDER_MODES = ("ansi", "human")


def env(game: str, rules: Mapping[str, Any] | None = None, render_mode: str | None = None) -> Any:
    """An episode is one hand, unless `rules` has a `target` or `hands`.

    An action is a card's number, and a pass takes three. The calls that the rules allow are numbered from 52.
    """
    return OrderEnforcingWrapper(Environment(game, rules, render_mode))


class Environment(AECEnv):  # type: ignore[misc]  # PettingZoo ships no types.
    def __init__(self, game: str, rules: Mapping[str, Any] | None, render_mode: str | None) -> None:
        super().__init__()
        if render_mode not in (None, *RENDER_MODES):
            raise InvalidInput("invalid_mode", "render_mode is ansi or human, not {mode}.", mode=quote(render_mode))
        self._game, self._rules = game_named(game), single_hand_by_default(game, rules)
        self._sides = self._game.parse_rules(rules).sides
        self._random = Random()
        self.render_mode = render_mode
        self.metadata = {"name": f"deste_{game}_v0", "render_modes": list(RENDER_MODES), "is_parallelizable": False}
        self.match = Match(game, rules)
        self.possible_agents = [f"player_{seat}" for seat in range(len(self.match.scores))]
        shape = observe(self.match.view(0))["observation"].shape
        self._calls = GAME_BOTS[game].calls(self._game.parse_rules(rules))
        size = len(CARDS) + len(self._calls)
        self.action_spaces: dict[str, Any] = {agent: spaces.Discrete(size) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(-LIMIT, LIMIT, shape, np.float32), action_mask=spaces.Box(0, 1, (size,), np.int8)
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: object = None) -> None:
        if seed is not None:
            self._random.seed(int(seed))
        number = self._random.getrandbits(128)
        self.match = Match(self._game.name, rules_of_deal(self._game.name, self._rules, number), seed=number)
        self._picked: Cards = ()
        self._paid = self.match.scores
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.possible_agents[self.match.to_act[0]]

    def view(self, agent: str) -> View:
        """For a `deste.bot` that plays this agent."""
        return self.match.view(self.possible_agents.index(agent))

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        acting = agent == self.agent_selection
        observation = observe(self.view(agent), self._picked if acting else ())
        observation["action_mask"] *= acting
        return observation

    def step(self, action: int | None) -> None:
        agent = self.agent_selection
        if self.terminations[agent]:
            self._was_dead_step(action)
            return
        if action is None or not self.action_spaces[agent].contains(action):
            last = len(CARDS) + len(self._calls) - 1
            raise InvalidInput(
                "unknown_card", "An action is a number from 0 to {last}, not {card}.", last=last, card=quote(action)
            )
        if action < len(CARDS):
            self._pick(self.possible_agents.index(agent), CARDS[int(action)])
        else:
            self.match.act(self.possible_agents.index(agent), self._calls[int(action) - len(CARDS)])
        self._cumulative_rewards[agent] = 0.0
        self._reward()
        if self.match.over:
            self.terminations = dict.fromkeys(self.agents, True)
        else:
            self.agent_selection = self.possible_agents[self.match.to_act[0]]
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """What the agent to act can see."""
        fields = self.view(self.agent_selection).to_dict()
        text = "\n".join([self.agent_selection, *(f"  {key}: {value}" for key, value in fields.items())])
        if self.render_mode == "human":
            print(text)
            return None
        return text

    def close(self) -> None:
        """There is nothing to release."""

    def _pick(self, seat: int, card: Card) -> None:
        view = self.match.view(seat)
        if card in self._picked or (view.pick > 1 and card not in view.legal):
            raise IllegalAction("card_not_held", "You do not hold that card.")
        picked = (*self._picked, card)
        if len(picked) >= view.pick:
            self.match.act(seat, " ".join(picked))
            picked = ()
        self._picked = picked

    def _reward(self) -> None:
        """Each side gets the points that it has just scored, less the mean of the other sides'."""
        scores = self.match.scores
        sign = -1 if self._game.lowest_wins else 1
        gains = [sign * (now - before) for now, before in zip(scores, self._paid, strict=True)]
        self._paid = scores
        self.rewards = {
            agent: gains[seat] - fmean(gains[side[0]] for side in self._sides if seat not in side)
            for seat, agent in enumerate(self.possible_agents)
        }
        self._accumulate_rewards()
