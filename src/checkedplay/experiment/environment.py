"""Any game that has an `Encoding`, as a PettingZoo environment in which agents take turns."""

import secrets
from typing import Any

import numpy as np

from checkedplay.counts import MAX_SEED, whole_number
from checkedplay.errors import InputError
from checkedplay.experiment.encoding import Encoding, Observation

try:
    from gymnasium import spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils import OrderEnforcingWrapper
except ModuleNotFoundError:
    raise ModuleNotFoundError(
        "an environment needs PettingZoo: install checkedplay with its extra, "
        "or pip install pettingzoo",
        name="pettingzoo",
    ) from None

RENDER_MODES = ["ansi", "human"]


def environment(encoding: Encoding, players: int, render_mode: str | None, max_steps: int) -> Any:
    """Make an environment that must be reset before it is used."""
    return OrderEnforcingWrapper(Environment(encoding, players, render_mode, max_steps))


class Environment(AECEnv):  # type: ignore[misc]
    """`moves` has the words of each action, and `parts` the slice of each part of an observation.

    `game` is the game itself, secrets and all.
    """

    def __init__(
        self, encoding: Encoding, players: int, render_mode: str | None, max_steps: int
    ) -> None:
        super().__init__()
        whole_number(players, "the number of players", encoding.SEATS[0], encoding.SEATS[-1])
        if render_mode not in (None, *RENDER_MODES):
            raise InputError(f"render_mode is {' or '.join(RENDER_MODES)}, not {render_mode!r}")
        self.metadata = {
            "name": encoding.NAME,
            "render_modes": RENDER_MODES,
            "is_parallelizable": False,
        }
        self.render_mode, self.max_steps = render_mode, whole_number(max_steps, "max_steps", 1)
        self.possible_agents = [f"player_{seat}" for seat in range(players)]
        self.moves = list(encoding.every_move().values())
        self._encoding, self._seed, self._dealt = encoding, secrets.randbelow(MAX_SEED), 0

        high: list[int] = []
        self.parts: dict[str, slice] = {}
        for name, (part, most) in encoding.parts(encoding.deal(players, 0, 0), 0).items():
            self.parts[name] = slice(len(high), len(high) + np.size(part))
            high += [most] * np.size(part)
        self.action_spaces = {a: spaces.Discrete(len(self.moves)) for a in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, np.array(high, np.float32), dtype=np.float32),
                action_mask=spaces.Box(0, 1, (len(self.moves),), np.int8),
            )
            for agent in self.possible_agents
        }

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: Any = None) -> None:
        """Deal the first game of a seed, or with no seed the next game."""
        if seed is not None:
            self._seed, self._dealt = whole_number(seed, "the seed", 0, MAX_SEED), 0
        self.agents = self.possible_agents.copy()
        self.game = self._encoding.deal(len(self.agents), self._seed, self._dealt)
        self._dealt, self._steps = self._dealt + 1, 0
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self._settle()

    def observe(self, agent: str) -> Observation:
        seat = self.possible_agents.index(agent)
        legal = self._view.legal if seat == self._view.seat else []
        return self._encoding.observe(self.game, seat, legal)

    def step(self, action: int) -> None:
        """Take an action. One that the rules refuse raises an `InputError`, and changes nothing."""
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        self.game.play(self._encoding.move(self._view, action))
        self._steps += 1
        self._settle()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """Give or print the mover's view, and at the end the whole table."""
        text = str(self.game if self.game.over else self._view)
        if self.render_mode == "human":
            print(text)
        return text if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""

    def _settle(self) -> None:
        over, agents = self.game.over, self.agents
        self._view = self.game.view()
        self.agent_selection = agents[self._view.seat]
        self.terminations = dict.fromkeys(agents, over)
        self.truncations = dict.fromkeys(agents, not over and self._steps >= self.max_steps)
        self.rewards = dict.fromkeys(agents, 0.0)
        self.infos: dict[str, dict[str, int]] = {agent: {} for agent in agents}
        if over:
            scores, first = self._encoding.results(self.game)
            for agent, score, won in zip(agents, scores, first, strict=True):
                self.rewards[agent], self.infos[agent] = won / sum(first), {"score": score}
            self._accumulate_rewards()
