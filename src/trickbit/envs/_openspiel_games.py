"""One deal of each game, as OpenSpiel's Python games. The rules stay in trickbit's states."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pyspiel

from trickbit import duel, kozel
from trickbit._base import checks
from trickbit._base.errors import IllegalMove, TrickbitError
from trickbit._base.suit import as_suit
from trickbit._core.cards import Card, Hand
from trickbit._game.rules import RulesBase
from trickbit.envs._observation import ACTIONS, observation_shape, observe

MOST_REDEALS = 100  # OpenSpiel wants a longest game. After so many, the deal stands unchecked.
_CHANCE, _TERMINAL = int(pyspiel.PlayerId.CHANCE), int(pyspiel.PlayerId.TERMINAL)


def _game_type(game: str, seats: int, information: Any, parameters: dict[str, str]) -> Any:
    return pyspiel.GameType(
        short_name=f"trickbit_{game}",
        long_name=f"One deal of {game.title()}",
        dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
        chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
        information=information,
        utility=pyspiel.GameType.Utility.ZERO_SUM,
        reward_model=pyspiel.GameType.RewardModel.TERMINAL,
        max_num_players=seats,
        min_num_players=seats,
        provides_information_state_string=True,
        provides_information_state_tensor=True,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=parameters,
    )


class Game(pyspiel.Game):  # type: ignore[misc]
    """What both games share. Chance deals the cards one at a time, a hand after another."""

    TYPE: Any
    STATE: type

    def __init__(self, rules: RulesBase, largest: int, params: dict[str, Any]) -> None:
        self.rules, self.deck = rules, [int(card) for card in rules.deck]
        info = pyspiel.GameInfo(
            num_distinct_actions=ACTIONS,
            max_chance_outcomes=ACTIONS,
            num_players=rules.seats,
            min_utility=-largest,
            max_utility=largest,
            utility_sum=0.0,
            max_game_length=len(self.deck),
        )
        super().__init__(self.TYPE, info, params)

    def new_initial_state(self) -> "State":
        return State(self)

    def state_from(self, position: kozel.State | duel.State) -> "State":
        """An OpenSpiel state that goes on from a copy of yours. Its `history()` starts there."""
        if not isinstance(position, self.STATE):
            wanted = f"{self.rules.game}.State"
            raise TypeError(f"position must be a {wanted}, not {checks.brief(position)}")
        state = State(self)
        state.position = position.copy()
        return state

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> "Observer":
        if params or (isinstance(iig_obs_type, dict) and iig_obs_type):
            raise TrickbitError("this game's observer takes no parameters")
        return Observer(self.rules.game, iig_obs_type or None)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.get_parameters(),)


class KozelGame(Game):
    """An ordinary deal: seat 0 leads, and the dealer's team may not lead trumps."""

    TYPE = _game_type(
        "kozel",
        4,
        pyspiel.GameType.Information.IMPERFECT_INFORMATION,
        {"preset": "default", "trump": "C"},
    )
    STATE = kozel.State

    def __init__(self, params: dict[str, Any] | None = None) -> None:
        params = self.TYPE.parameter_specification | (params or {})
        self._rules = kozel.Rules.preset(params["preset"])
        self._trump = as_suit(params["trump"])
        super().__init__(self._rules, max(6, self._rules.catch_penalty), params)

    def max_chance_nodes_in_history(self) -> int:
        return len(self.deck) * (MOST_REDEALS + 1)

    def begin(self, hands: list[Hand], redeals: int) -> kozel.State | None:
        screened = redeals < MOST_REDEALS
        if screened and any(kozel.check_deal(hands, self._trump, self._rules)):
            return None
        return kozel.State(hands, 0, self._trump, self._rules, (1,), screened=screened)


class DuelGame(Game):
    """A whole deal, which the holder of the red joker leads."""

    TYPE = _game_type("duel", 2, pyspiel.GameType.Information.PERFECT_INFORMATION, {})
    STATE = duel.State

    def __init__(self, params: dict[str, Any] | None = None) -> None:
        super().__init__(duel.Rules(), 260, params or {})

    def max_chance_nodes_in_history(self) -> int:
        return len(self.deck)

    def begin(self, hands: list[Hand], redeals: int) -> duel.State:
        return duel.State(hands)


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
        """Kozel: the other team's penalty less one's own. Duel: one's points less the other's."""
        lead = 0
        if self.is_terminal():
            is_kozel = isinstance(self.position, kozel.State)
            ours, theirs = self.position.penalties[::-1] if is_kozel else self.position.points
            lead = ours - theirs
        return [float(lead), float(-lead)] * (self.num_players() // 2)

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> "State":
        """A state drawn uniformly from those that `player` cannot tell from this one."""
        if not isinstance(self.position, kozel.State):
            if self.position is None:
                raise TrickbitError("the cards are still being dealt")
            return self.clone()  # type: ignore[no-any-return]
        view, game = self.position.view(player), self.get_game()
        position = view.with_hands(kozel.batch.sample(view, 1, seed=int(sampler() * 2**53))[0])
        if not self._dealt or not view.screened:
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
            size, cards = len(game.deck) // game.rules.seats, list(self._dealt)
            hands = [Hand(cards[at : at + size]) for at in range(0, len(cards), size)]
            self.position = game.begin(hands, self._redeals)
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

    def __init__(self, game: str, wanted: Any) -> None:
        one_seat = pyspiel.PrivateInfoType.SINGLE_PLAYER
        if wanted and (
            not wanted.public_info or (game == "kozel" and wanted.private_info != one_seat)
        ):
            raise TrickbitError("this game is observed from one seat, with what is public")
        self.dict = {"planes": np.zeros(observation_shape(game), np.float32)}
        self.tensor = self.dict["planes"].reshape(-1)
        self._is_open = game == "duel"

    def set_from(self, state: State, player: int) -> None:
        self.dict["planes"][:] = (
            0 if state.position is None else observe(state.position.view(player))
        )

    def string_from(self, state: State, player: int) -> str:
        position = state.position
        if self._is_open:
            return f"Seat {player}: {state}"
        if position is None:
            return f"Seat {player}: dealing"
        known = position.view(player).known if position.shown else [position.hands[player]]
        played = " ".join(map(str, position.history))
        return f"Seat {player}: {' | '.join(map(str, known))}; played: {played}"
