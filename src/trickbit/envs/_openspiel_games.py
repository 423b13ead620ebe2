"""One deal of each game, as OpenSpiel's Python games. The rules stay in trickbit's states."""

from collections.abc import Callable
from itertools import islice
from typing import Any, ClassVar

import numpy as np
import pyspiel

from trickbit import _games
from trickbit._base import checks
from trickbit._base.errors import IllegalMove, TrickbitError
from trickbit._core.cards import Card, Hand
from trickbit._game import game as listed
from trickbit._game.learning import Encoding, Tree
from trickbit.envs._observation import observe

_CHANCE, _TERMINAL = int(pyspiel.PlayerId.CHANCE), int(pyspiel.PlayerId.TERMINAL)


def _game_type(game: str, tree: type[Tree]) -> Any:
    seats, kinds = tree(**tree.parameters).rules.seats, pyspiel.GameType.Information
    return pyspiel.GameType(
        short_name=f"trickbit_{game}",
        long_name=f"One deal of {game.title()}",
        dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
        chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
        information=kinds.IMPERFECT_INFORMATION if tree.hides_cards else kinds.PERFECT_INFORMATION,
        utility=pyspiel.GameType.Utility.ZERO_SUM,
        reward_model=pyspiel.GameType.RewardModel.TERMINAL,
        max_num_players=seats,
        min_num_players=seats,
        provides_information_state_string=True,
        provides_information_state_tensor=True,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=dict(tree.parameters),
    )


class Game(pyspiel.Game):  # type: ignore[misc]
    """Each game has a subclass. Chance deals the cards one at a time, a packet after another."""

    TYPE: ClassVar[Any]
    TREE: ClassVar[type[Tree]]
    ENCODING: ClassVar[Encoding]

    def __init__(self, params: dict[str, Any] | None = None) -> None:
        params = dict(self.TREE.parameters) | (params or {})
        self.tree = self.TREE(**params)
        self.rules = self.tree.rules
        self.deck = [int(card) for card in self.rules.deck]
        info = pyspiel.GameInfo(
            num_distinct_actions=self.ENCODING.actions,
            max_chance_outcomes=self.ENCODING.shape[1],
            num_players=self.rules.seats,
            min_utility=-self.tree.largest_return,
            max_utility=self.tree.largest_return,
            utility_sum=0.0,
            max_game_length=len(self.deck),
        )
        super().__init__(self.TYPE, info, params)

    def max_chance_nodes_in_history(self) -> int:
        return len(self.deck) * (self.tree.most_redeals + 1)

    def new_initial_state(self) -> "State":
        return State(self)

    def state_from(self, position: Any) -> "State":
        """An OpenSpiel state that goes on from a copy of yours. Its `history()` starts there."""
        if not isinstance(position, self.TREE.kind):
            wanted = f"{self.rules.game}.State"
            raise TypeError(f"position must be a {wanted}, not {checks.brief(position)}")
        state = State(self)
        state.position = position.copy()
        return state

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> "Observer":
        if params or (isinstance(iig_obs_type, dict) and iig_obs_type):
            raise TrickbitError("this game's observer takes no parameters")
        return Observer(self.tree, self.ENCODING, iig_obs_type or None)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.get_parameters(),)


def _subclass(game: listed.Game, tree: type[Tree]) -> type[Game]:
    members = {
        "__module__": __name__,
        "__doc__": tree.__doc__,
        "TYPE": _game_type(game.name, tree),
        "TREE": tree,
        "ENCODING": game.needed(game.encoding, "observations"),
    }
    return type(f"{game.name.title()}Game", (Game,), members)


GAMES = {game.name: _subclass(game, game.tree) for game in _games.GAMES.values() if game.tree}
globals().update({kind.__name__: kind for kind in GAMES.values()})  # where pickles look for them


class State(pyspiel.State):  # type: ignore[misc]
    """`position` is trickbit's state, or None while the cards are being dealt."""

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.position: Any = None
        self._dealt = b""
        self._redeals = 0

    def current_player(self) -> int:
        position = self.position
        return _CHANCE if position is None else _TERMINAL if position.is_over else position.turn

    def is_terminal(self) -> bool:
        return self.position is not None and self.position.is_over

    def chance_outcomes(self) -> list[tuple[int, float]]:
        left = [card for card in self.get_game().deck if card not in self._dealt]
        return [(card, 1 / len(left)) for card in left] if self.position is None else []

    def returns(self) -> list[float]:
        if self.position is None:
            return [0.0] * int(self.num_players())
        return list(map(float, self.position.returns()))

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> "State":
        """A state drawn uniformly from those that `player` cannot tell from this one."""
        game = self.get_game()
        if self.position is None:
            raise TrickbitError("the cards are still being dealt")
        if not game.tree.hides_cards:
            return self.clone()  # type: ignore[no-any-return]
        view = self.position.view(player)
        position = view.with_hands(game.tree.sample(view, 1, int(sampler() * 2**53))[0])
        # Only hands that pass the check for a re-deal can be dealt again by chance.
        if not self._dealt or self._redeals == game.tree.most_redeals:
            return game.state_from(position)  # type: ignore[no-any-return]
        state, played = State(game), position.history
        for _ in played:
            position.undo()
        for card in (*(card for hand in position.hands for card in hand), *played):
            state.apply_action(int(card))
        return state

    def _legal_actions(self, player: int) -> list[int]:
        return [int(card) for card in self.position.legal()]

    def _apply_action(self, action: int) -> None:
        if self.position is not None:
            self.position.play(action)
            return
        game = self.get_game()
        if action not in game.deck or action in self._dealt:
            raise IllegalMove(f"{action} is not the index of a card that is still to be dealt")
        self._dealt += bytes([action])
        if len(self._dealt) == len(game.deck):
            cards = iter(self._dealt)
            packets = [Hand(list(islice(cards, size))) for size in game.rules.packets]
            self.position = game.tree.begin(packets, self._redeals)
            if self.position is None:
                self._dealt, self._redeals = b"", self._redeals + 1

    def _action_to_string(self, player: int, action: int) -> str:
        return f"Deal {Card(action)}" if player == _CHANCE else str(Card(action))

    def __str__(self) -> str:
        if self.position is None:
            return " ".join(["Dealt:", *(str(Card(card)) for card in self._dealt)])
        hands = " | ".join(map(str, self.position.hands))
        return f"{hands}; played: {' '.join(map(str, self.position.history))}"


class Observer:
    """A seat's view. It has perfect recall, so it is also the information state."""

    def __init__(self, tree: Tree, encoding: Encoding, wanted: Any) -> None:
        one_seat = pyspiel.PrivateInfoType.SINGLE_PLAYER
        if wanted and (
            not wanted.public_info or (tree.hides_cards and wanted.private_info != one_seat)
        ):
            raise TrickbitError("this game is observed from one seat, with what is public")
        self.dict = {"planes": np.zeros(encoding.shape, np.float32)}
        self.tensor = self.dict["planes"].reshape(-1)
        self._tree = tree

    def set_from(self, state: State, player: int) -> None:
        self.dict["planes"][:] = (
            0 if state.position is None else observe(state.position.view(player))
        )

    def string_from(self, state: State, player: int) -> str:
        position = state.position
        if not self._tree.hides_cards:
            return f"Seat {player}: {state}"
        if position is None:
            return f"Seat {player}: dealing"
        known = self._tree.known(position, player)
        played = " ".join(map(str, position.history))
        return f"Seat {player}: {' | '.join(map(str, known))}; played: {played}"
