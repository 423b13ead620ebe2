"""What the layers above a game may ask of its matches."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial, wraps
from typing import TYPE_CHECKING, Any, ClassVar, Self, SupportsIndex, TypeVar, cast

from trickbit._base import checks
from trickbit._base.once import made_twice
from trickbit._core.cards import Card, Hand
from trickbit._game.deals import Deals, Shuffle, whole_deal
from trickbit._game.events import Event
from trickbit._game.rules import RulesBase, Start
from trickbit._game.view import Action, MatchView

_GIVEN_BY_A_GAME = ("turn", "hands", "standing", "legal_actions", "view")

_Viewer = TypeVar("_Viewer", bound=Callable[..., MatchView])


class Match:
    """A whole match. `PlainMatch` or `CompiledMatch` drives it, and a game gives the rest.

    A game's class names its rules and its start: `class Match(PlainMatch, rules=Rules)`.
    """

    __slots__ = ()

    game: ClassVar[str]
    seats: ClassVar[int]
    _Rules: ClassVar[type[RulesBase]]
    _Start: ClassVar[type[Start]]

    def __init_subclass__(
        cls, rules: type[RulesBase] | None = None, start: type[Start] = Start, **others: Any
    ) -> None:
        super().__init_subclass__(**others)
        if rules is not None:
            if missing := [name for name in _GIVEN_BY_A_GAME if not hasattr(cls, name)]:
                raise TypeError(f"the match of {rules.game} lacks {', '.join(missing)}")
            cls._Rules, cls._Start = rules, start
            cls.game, cls.seats = rules.game, rules.seats
            cls._defaults = rules(), start()

    def __init__(
        self,
        rules: RulesBase | None = None,
        seed: SupportsIndex | None = None,
        deals: Iterable[Any] | None = None,
        *,
        start: Start | None = None,
    ) -> None:
        if self.rules is not None:
            raise made_twice(self)
        for name, given, kind in (("rules", rules, self._Rules), ("start", start, self._Start)):
            # Every game's start derives from the plain one, so that takes no subclass.
            fits = type(given) is Start if kind is Start else isinstance(given, kind)
            if given is not None and not fits:
                wanted = f"{self.game}.{kind.__name__}"
                raise TypeError(f"{name} must be a {wanted} or None, not {checks.brief(given)}")
        rules = rules or self._defaults[0]
        start = start or self._defaults[1]
        self._require_playable(rules, start)
        source = None if deals is None else Deals(deals, partial(self._checked_deal, rules))
        self._begin(rules, start, checks.seed(seed), source, b"")

    if TYPE_CHECKING:
        _defaults: ClassVar[tuple[RulesBase, Start]]

        # The driver gives these.
        @property
        def rules(self) -> RulesBase: ...
        @property
        def start(self) -> Start: ...
        @property
        def number(self) -> int: ...
        @property
        def is_over(self) -> bool: ...
        @property
        def winner(self) -> int | None: ...
        @property
        def events(self) -> Sequence[Event]: ...
        @property
        def actions(self) -> tuple[tuple[int, Any], ...]: ...
        @property
        def results(self) -> tuple[Any, ...]: ...
        def play(self, action: Any, /) -> Sequence[Event]: ...
        def copy(self) -> Self: ...
        def _begin(self, rules: Any, start: Any, seed: int, deals: Any, actions: Any) -> None: ...
        @property
        def _arguments(self) -> tuple[Any, ...]: ...
        @property
        def _action_count(self) -> int: ...
        @property
        def _shuffle_count(self) -> int: ...
        def _shuffle(self, index: int) -> Shuffle: ...

        # The game gives these.
        @property
        def turn(self) -> int | None: ...
        @property
        def hands(self) -> tuple[Hand, ...]: ...
        @property
        def standing(self) -> tuple[int, int]: ...
        def legal_actions(self) -> tuple[Any, ...]: ...
        def view(self, seat: SupportsIndex) -> MatchView: ...

    @staticmethod
    def parse_action(action: Any) -> Action:
        """The action that `play` would take this for, legal or not."""
        return Card(action)

    _checked_deal = staticmethod(whole_deal)

    @staticmethod
    def _require_playable(rules: Any, start: Any) -> None:
        """Refuses a start that these rules cannot go on from."""

    def __repr__(self) -> str:
        status = "over" if self.is_over else f"seat {self.turn} to act"
        return f"<{self.game}.Match: deal {self.number}, {status}>"

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        return restore, (type(self), self._arguments)


def at_one_moment(view: _Viewer) -> _Viewer:
    """Makes a match's `view` again if another thread acted meanwhile.

    A view of two moments could give a seat the legal cards of the next one.
    """

    @wraps(view)
    def steady(match: Match, seat: SupportsIndex) -> MatchView:
        while True:
            made = match._action_count
            seen = view(match, seat)
            if match._action_count == made:
                return seen

    return cast(_Viewer, steady)


def restore(kind: type[Match], arguments: tuple[Any, ...]) -> Match:
    """A match from what `_begin` takes. Pickles name this."""
    restored = kind.__new__(kind)
    restored._begin(*arguments)
    return restored
