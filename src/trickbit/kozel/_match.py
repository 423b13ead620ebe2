"""A whole Kozel match."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any, ClassVar, NamedTuple, SupportsIndex

from trickbit._base import checks
from trickbit._base.arguments import CardLike, HandLike
from trickbit._base.checks import pair
from trickbit._base.errors import IllegalMove, TrickbitError
from trickbit._base.suit import Suit
from trickbit._core.cards import Card, Hand, as_cards
from trickbit._game.match import CAUGHT, TRICK_TAKEN, Deals, MatchBase, Shuffle
from trickbit._game.rules import LAST_DEAL
from trickbit.kozel import _batch_core, _match_core
from trickbit.kozel._choice import Choice, action_of, code_of, parse_action
from trickbit.kozel._match_view import DealResult, MatchView
from trickbit.kozel._odds import redeal_odds
from trickbit.kozel._redeal import Reason
from trickbit.kozel._rules import FIXED_TRUMPS, LARGEST_PENALTY, PRESETS, Rules
from trickbit.kozel._rules_core import Setup

_RAREST = 1000  # a match keeps every rejected deal, so it asks more than `batch.deal` does


@dataclass(frozen=True, kw_only=True)
class Start:
    """Where a match resumes.

    Attributes:
        deal: The number of the next deal. The rules of deal 1 apply only to that number.
        penalties: By team.
        leader: Who leads that deal; None is seat 0. In deal 1 a card decides.
        eggs: The 60-60 deals in a row that will raise the next penalty.
    """

    __module__ = "trickbit.kozel"

    deal: int = 1
    penalties: tuple[int, int] = (0, 0)
    leader: int | None = None
    eggs: int = 0

    def __post_init__(self) -> None:
        object.__setattr__(self, "deal", checks.integer(self.deal, "deal", 1, LAST_DEAL))
        object.__setattr__(self, "penalties", pair(self.penalties, "penalties", LARGEST_PENALTY))
        object.__setattr__(self, "eggs", checks.integer(self.eggs, "eggs", 0, LAST_DEAL))
        if self.eggs >= self.deal:
            raise TrickbitError(f"{self.eggs} eggs cannot come before deal {self.deal}")
        if self.leader is not None:
            object.__setattr__(self, "leader", checks.integer(self.leader, "leader", 0, 3))
            if self.deal == 1:
                raise TrickbitError("a card decides who leads deal 1, so leader needs a later deal")


_NEW = Start()


class Deal(NamedTuple):
    """A checked item of `deals`. With no hands: a rejected deal that left `trump` in force."""

    hands: tuple[Hand, ...] | None
    order: tuple[Card, ...] = ()
    trump: Suit | None = None


def checked_deal(rules: Rules, item: Any) -> Deal:
    """Four whole hands, and the order in which their cards were written. Called by pickles."""
    if isinstance(item, Deal):
        return item
    given = checks.exactly(item, 4, "hands")
    hands = _match_core.whole_deal(Setup(rules, Suit.CLUBS), given)
    if not rules._turns_up:
        return Deal(hands)
    order = (card for hand in given if _has_order(hand) for card in as_cards(hand))
    return Deal(hands, tuple(order))


def _has_order(hand: object) -> bool:
    return isinstance(hand, Sequence) or bool(getattr(hand, "ndim", 0))


class Match(MatchBase, _match_core.Match):
    """A whole match. The next deal starts by itself.

    Args:
        rules: None is the preset `default`.
        seed: Fixes the shuffles. None takes one from the operating system.
        deals: Four hands for each shuffle, read only as needed. They face the re-deal check like
            any others, and when they run out, shuffling takes over. A hand given as text or a
            sequence is turned face up in that order.
        start: The score and deal to resume from.
    """

    __module__ = "trickbit.kozel"
    __slots__ = ()

    game: ClassVar[str] = Rules.game
    seats: ClassVar[int] = Rules.seats

    def __init__(
        self,
        rules: Rules | None = None,
        seed: SupportsIndex | None = None,
        deals: Iterable[Iterable[HandLike]] | None = None,
        *,
        start: Start | None = None,
    ) -> None:
        if not isinstance(rules, Rules | None):
            raise TypeError(f"rules must be a kozel.Rules or None, not {checks.brief(rules)}")
        if not isinstance(start, Start | None):
            raise TypeError(f"start must be a kozel.Start or None, not {checks.brief(start)}")
        rules, start = rules or PRESETS["default"], start or _NEW
        if max(start.penalties) >= rules.target:
            raise TrickbitError(f"start: with penalties {start.penalties}, the match is over")
        if start.eggs and rules.eggs == "nothing":
            raise TrickbitError("start: under these rules, eggs do not wait for the next penalty")
        _require_playable(rules)
        source = None if deals is None else Deals(deals, partial(checked_deal, rules))
        self._begin(rules, start, checks.seed(seed), source, b"")

    parse_action = staticmethod(parse_action)
    _action = staticmethod(action_of)

    @property
    def results(self) -> tuple[DealResult, ...]:
        """One for each finished deal."""
        return tuple(map(self._result, range(self._result_count)))

    @property
    def actions(self) -> tuple[tuple[int, Card | Choice], ...]:
        """Every action so far, with its seat. It tells who claimed a re-deal; no view does."""
        return tuple((seat, action_of(code)) for seat, code in self._moves)

    def view(self, seat: SupportsIndex) -> MatchView:
        """All that `seat` may know, and nothing else."""
        seat = checks.integer(seat, "seat", 0, 3)
        phase, state = self.phase, self.state
        eggs, redeals, leader, dealer = self._progress
        deal = state.view(seat) if state and phase in ("play", "over") else None
        # In deal 1 a card picks the leader, who stays unknown until he has to act or show cards.
        first_trump = self.rules.first_trump or self.rules.trump
        told = first_trump.startswith("face_up") or (first_trump == "leader" and not redeals)
        known = deal is not None or self.number > 1 or told
        shuffle = Shuffle(*self._shuffle_fields(self._shuffle_count - 1))
        return MatchView(
            rules=self.rules,
            seat=seat,
            turn=self.turn,
            phase=phase,
            number=self.number,
            winner=self.winner,
            results=self.results,
            penalties=self.penalties,
            eggs=eggs,
            redeals=redeals,
            trump=state.trump if state else None,
            face_up=shuffle.face_up if state else (),
            leader=leader if known else None,
            dealer=dealer if known else None,
            hand=self.hands[seat],
            reasons=Reason(self._reasons(seat)),
            last_trick=self._last_event((TRICK_TAKEN, CAUGHT)),
            deal=deal,
            _legal=self.legal_actions() if seat == self.turn else (),
        )

    def __repr__(self) -> str:
        status = f"team {self.winner} won" if self.is_over else f"seat {self.turn} to act"
        return f"<kozel.Match: deal {self.number}, penalties {self.penalties}, {status}>"

    def _code(self, action: CardLike) -> int:
        return code_of(parse_action(action))

    def _refusal(self, code: int) -> IllegalMove:
        action, phase, state = action_of(code), self.phase, self.state
        if phase == "over":
            return IllegalMove(f"{action} cannot be played: the match is over")
        if state and phase == "play" and isinstance(action, Card):
            return state._refusal(action)
        if phase == "trump":
            rule = "it must name the trump"
        elif phase == "redeal":
            claims = action is Choice.CLAIM
            rule = "its hand gives no reason" if claims else "it must answer about a re-deal"
        elif action not in (Choice.CLAIM, Choice.WAIVE):
            rule = "the trump is set"
        elif state and state.history:
            rule = "after the first card, no reason can undo the deal"
        else:
            rule = "the deal has been checked, and stands"
        legal = " ".join(map(str, self.legal_actions()))
        return IllegalMove(f"seat {self.turn} cannot play {action}: {rule}. Legal: {legal}")

    def _result(self, index: int) -> DealResult:
        number, leader, trump, *rest = self._result_fields(index)
        return DealResult(number, leader, Suit(trump), *rest)

    def _deal_rules(self, catch_penalty: int) -> Rules:
        """The match's rules, with the price of a catch in the deal in play."""
        same = catch_penalty == self.rules.catch_penalty
        return self.rules if same else _with_catch(self.rules, catch_penalty)


@lru_cache(maxsize=64)
def _with_catch(rules: Rules, catch_penalty: int) -> Rules:
    return rules.replace(catch_penalty=catch_penalty)


@lru_cache(maxsize=64)
def _require_playable(rules: Rules) -> None:
    """Refuses a policy under which the match would do little but deal."""
    if rules.redeal is None or rules.redeal_limit is not None or rules.redeal_on_request:
        return
    ways = {rules.trump, rules.first_trump or rules.trump}
    for trump in sorted(ways) if ways <= set(FIXED_TRUMPS) else FIXED_TRUMPS:
        if _batch_core.stands_often(Setup(rules, trump)):
            continue
        chance = 1 - redeal_odds(trump, rules).deal
        if chance * _RAREST < 1:
            few = f"only one deal in {round(1 / chance):,}" if chance else "no deal"
            raise TrickbitError(
                f"{few} can satisfy the re-deal policy {rules.redeal}; a match needs one in "
                f"{_RAREST:,}, or a redeal_limit"
            )
