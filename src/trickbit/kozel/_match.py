"""A whole Kozel match."""

from functools import lru_cache
from typing import SupportsIndex

from trickbit._base.message import phrase
from trickbit._game import match
from trickbit._game.match import at_one_moment
from trickbit.kozel import _match_core
from trickbit.kozel._choice import parse_action
from trickbit.kozel._deals import GivenDeal, checked_deal
from trickbit.kozel._match_view import MatchView
from trickbit.kozel._odds import require_dealable
from trickbit.kozel._rules import FIXED_TRUMPS, Rules, Start, require_open
from trickbit.kozel._rules_core import Reason, Setup

_RAREST = 1000  # a match keeps every rejected deal, so it asks more than `batch.deal` does

Deal = GivenDeal  # released pickles name it here, and `checked_deal` too


class Match(_match_core.Match, match.Match, rules=Rules, start=Start):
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

    parse_action = staticmethod(parse_action)
    _checked_deal = staticmethod(checked_deal)  # type: ignore[assignment]

    @property
    def standing(self) -> tuple[int, int]:
        """By team, the penalties as negative numbers, so that the higher is the better."""
        first, second = self.penalties
        return -first, -second

    @at_one_moment
    def view(self, seat: SupportsIndex) -> MatchView:
        """All that `seat` may know, and nothing else."""
        phase, state = self.phase, self.state
        seat = self.rules._seat(seat)
        return MatchView(
            rules=self.rules,
            seat=seat,
            turn=self.turn,
            phase=phase,
            number=self.number,
            winner=self.winner,
            results=self.results,
            penalties=self.penalties,
            trump=state.trump if state else None,
            hand=self.hands[seat],
            reasons=Reason(self._reasons(seat)),
            last_trick=self._last_trick,
            deal=state.view(seat) if state and phase in ("play", "over") else None,
            _legal=self.legal_actions() if seat == self.turn else (),
            **self._public(),
        )

    def __repr__(self) -> str:
        status = f"team {self.winner} won" if self.is_over else f"seat {self.turn} to act"
        return f"<kozel.Match: deal {self.number}, penalties {self.penalties}, {status}>"

    @staticmethod
    def _require_playable(rules: Rules, start: Start) -> None:
        require_open(rules, start)
        _require_standing_deals(rules)


@lru_cache(maxsize=64)
def _require_standing_deals(rules: Rules) -> None:
    """Refuses a policy under which the match would do little but deal."""
    if rules.redeal is None or rules.redeal_limit is not None or rules.redeal_on_request:
        return
    ways = {rules.trump, rules.first_trump or rules.trump}
    for trump in sorted(ways) if ways <= set(FIXED_TRUMPS) else FIXED_TRUMPS:
        require_dealable(
            Setup(rules, trump), _RAREST, phrase("; a match with a redeal_limit may use it")
        )
