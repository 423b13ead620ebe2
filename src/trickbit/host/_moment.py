"""A table at one instant, which can be read without its lock."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from trickbit._base import checks
from trickbit._game.view import MatchView
from trickbit.host._updates import PublicSnapshot, PublicView, Series, Snapshot, Update


class Moment(NamedTuple):
    """It holds the views of several seats, so only its snapshots may leave the host."""

    version: int
    turn: int | None
    views: Mapping[int, MatchView]
    log: Sequence[Update]  # by version; the referee's own list, which only ever grows
    bots: Mapping[int, str]
    resigned: int | None
    series: Series
    match_began: int
    turn_began: int

    def updates(self, since: object) -> tuple[Update, ...]:
        """Those after a version. None gives all of the latest match."""
        first = self.match_began
        if since is not None:
            first = checks.integer(since, "since", 0, self.version) + 1
        return tuple(self.log[first : self.version + 1])

    def public_view(self) -> PublicView:
        return PublicView(self.views[0]._public())

    def snapshot(self, seat: int, since: object) -> Snapshot:
        view, updates = self.views[seat], self.updates(since)
        return Snapshot(self.version, view, updates, dict(self.bots), self.resigned, self.series)

    def spectate(self, since: object) -> PublicSnapshot:
        view, updates = self.public_view(), self.updates(since)
        return PublicSnapshot(
            self.version, view, updates, dict(self.bots), self.resigned, self.series
        )
