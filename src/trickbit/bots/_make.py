"""A game's bots by name, and its advice."""

from typing import Any, SupportsIndex

from trickbit import _games
from trickbit._base import checks
from trickbit._base.errors import TrickbitError
from trickbit._base.message import phrase
from trickbit._game.advice import Advice, Adviser
from trickbit._game.bots import Bot, Budget, legal_on_turn
from trickbit._game.rules import Start
from trickbit._game.view import Action, MatchView


def names(game: str) -> tuple[str, ...]:
    """The built-in bots of the game with this name."""
    return tuple(_games.named(game).bots)


def make(
    game: str,
    name: str = "search",
    *,
    seed: SupportsIndex | None = None,
    think_ms: float | None = None,
    count: SupportsIndex | None = None,
) -> Bot:
    """A built-in bot. It can be pickled, and takes the view of a deal or of a match.

    Args:
        game: A game's name, such as "kozel".
        name: One of `names(game)`.
        seed: For the bot's own random choices. With none, the operating system gives one.
        think_ms: The time for a move; 20 if there is no `count` either.
        count: The work for a move. With a seed and no `think_ms`, play is the same on any machine.
    """
    found = _games.named(game)
    factory = found.bots[found.bot_named(name)]
    return factory(checks.seed(seed), *Budget.checked(think_ms, count, 20.0))


def advise(
    view: Any,
    *,
    start: Start | None = None,
    seed: SupportsIndex | None = None,
    think_ms: float | None = None,
    count: SupportsIndex | None = None,
) -> Advice:
    """Each legal card's expected result in this deal, for the view's seat, which is on turn.

    With the view of a match, the results are weighed by its score. With the view of a Kozel deal,
    `start` may give the penalties and eggs with which the deal began. The seed and the budget are
    as for `make`, but the usual time is 200 ms.
    """
    key, budget = checks.seed(seed), Budget.checked(think_ms, count, 200.0)
    legal_on_turn(view)
    if start is None:
        return adviser_of(view.game)(view, key, budget)
    game = _games.named(view.game)
    if isinstance(view, MatchView):
        raise TrickbitError("the view of a match has its own score, so it takes no start")
    if not isinstance(start, game.Start):
        raise TypeError(f"start must be a {game.name}.Start, not {checks.brief(start)}")
    advise_at = game.needed(game.advise_at, "advice from a start; give the view of its match")
    return advise_at(view, start, key, budget)


def hint_for(view: MatchView, think_ms: float) -> tuple[Action, Advice | None]:
    """The best action for the seat on turn, with the advice behind it if the game has any."""
    game = _games.named(view.game)
    if not game.values_cards(view):
        return make(game.name, game.usual_bot, think_ms=think_ms).choose(view), None
    advice = advise(view, think_ms=think_ms)
    return advice.best, advice


def adviser_of(game: str) -> Adviser:
    """The game's adviser, which it must have."""
    if (adviser := _games.named(game).advise) is None:
        raise TrickbitError(
            phrase("{game} gives no values for cards; a bot can choose one", game=game)
        )
    return adviser
