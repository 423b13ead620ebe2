"""Importing this registers the games with OpenSpiel, an extra, as `trickbit_kozel` and so on."""

import contextlib
import time
from collections.abc import Iterator
from typing import Any, SupportsIndex

import numpy as np
import pyspiel
from open_spiel.python.algorithms import ismcts, mcts

from trickbit import _games
from trickbit._base import checks
from trickbit._base.errors import TrickbitError
from trickbit._core.cards import Card
from trickbit.bots import make
from trickbit.envs._openspiel_games import GAMES

__all__ = ["PlayoutEvaluator", "SearchBot"]

for _game in GAMES.values():
    pyspiel.register_game(_game.TYPE, _game)


class PlayoutEvaluator(mcts.Evaluator):  # type: ignore[misc]
    """Values a state by the mean of trickbit's vector playouts, for OpenSpiel's Python searches."""

    def __init__(self, playouts: SupportsIndex = 64, *, seed: SupportsIndex | None = None) -> None:
        self._playouts = checks.integer(playouts, "playouts", 1, 2**31)
        self._seed = checks.seed(seed)

    def evaluate(self, state: Any) -> list[float]:
        """Each seat's mean return."""
        position, n = state.position, self._playouts
        if position is None:
            return [0.0] * int(state.num_players())
        self._seed = (self._seed + 1) % 2**64
        means: list[float] = state.get_game().tree.mean_returns(position, n, self._seed)
        return means

    def prior(self, state: Any) -> list[tuple[int, float]]:
        """The same chance for each action."""
        actions = state.legal_actions()
        return [(action, 1 / len(actions)) for action in actions]


class SearchBot:
    """OpenSpiel's IS-MCTS, or its MCTS for a game that hides no card, as a trickbit bot.

    It plays each deal for that deal's own result. The `rules` bot makes the choices that are not
    cards. In the arena it is `trickbit.envs.openspiel:SearchBot`.

    Args:
        game: Its name, such as "kozel" or "duel".
        seed: None takes one from the operating system.
        think_ms: The time for a move; 20 if neither budget is given.
        count: The simulations for a move, for repeatable runs. With both, the first to end counts.
        uct_c: The weight of exploration, in the units of the game's returns.
    """

    def __init__(
        self,
        game: str,
        *,
        seed: SupportsIndex | None = None,
        think_ms: float | None = None,
        count: SupportsIndex | None = None,
        uct_c: float | None = None,
    ) -> None:
        found = _games.named(game)
        tree = found.needed(found.tree, "OpenSpiel game")
        self._name = found.name
        self._random = np.random.RandomState(divmod(checks.seed(seed), 2**32))
        if think_ms is None:
            think_ms = 20 if count is None else float("inf")
        self._seconds = checks.positive(think_ms, "think_ms") / 1000
        self._count = 2**62 if count is None else checks.integer(count, "count", 1, 2**62)
        self._uct_c = tree.exploration if uct_c is None else checks.positive(uct_c, "uct_c")

    def choose(self, view: Any) -> Any:
        """An action for a view of a deal or of a match."""
        deadline, legal = time.perf_counter() + self._seconds, list(view.legal())
        if not legal:
            raise TrickbitError(f"seat {view.seat} is not on turn")
        deal = getattr(view, "deal", view)
        if deal is None or len(legal) == 1:
            return make(self._name, "rules").choose(view)
        evaluator = PlayoutEvaluator(seed=self._random.randint(2**31))
        game = GAMES[self._name]()
        search = self._sampled_search if game.tree.hides_cards else self._open_search
        return Card(search(game, deal, evaluator, deadline))

    def _open_search(
        self, game: Any, view: Any, evaluator: PlayoutEvaluator, deadline: float
    ) -> int:
        # The first simulation only values the root.
        bot = _TimedMCTS(game, self._uct_c, self._count + 1, evaluator, random_state=self._random)
        bot.deadline = deadline
        with contextlib.suppress(_TimeUp):
            bot.mcts_search(game.state_from(view.with_hands(view.hands)))
        return int(bot.root.best_child().action)

    def _sampled_search(
        self, game: Any, view: Any, evaluator: PlayoutEvaluator, deadline: float
    ) -> int:
        bot = ismcts.ISMCTSBot(
            game, evaluator, self._uct_c, self._count + 1, random_state=self._random
        )

        def worlds() -> Iterator[Any]:
            while True:
                for hands in game.tree.sample(view, 64, self._random.randint(2**31)):
                    yield game.state_from(view.with_hands(hands))

        def resample(state: Any, player: int) -> Any:
            if time.perf_counter() > deadline and bot.lookup_node(state).total_visits > 0:
                raise _TimeUp
            return next(drawn)

        root = next(drawn := worlds())
        bot.set_resampler(resample)
        with contextlib.suppress(_TimeUp):
            bot.run_search(root)
        children = bot.lookup_node(root).child_info
        return int(max(children, key=lambda card: (children[card].visits, children[card].value())))


class _TimeUp(Exception):
    """Ends a search between two simulations: OpenSpiel's Python searches only count them."""


class _TimedMCTS(mcts.MCTSBot):  # type: ignore[misc]
    deadline: float
    root: Any

    def _apply_tree_policy(self, root: Any, state: Any) -> Any:
        self.root = root
        if root.children and time.perf_counter() > self.deadline:
            raise _TimeUp
        return super()._apply_tree_policy(root, state)
