"""The body of a Kozel record, in which a deal has a trump and may have had several shuffles."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from trickbit._base import checks
from trickbit._base.errors import TrickbitError, as_data, placed
from trickbit._base.json_values import members, typed
from trickbit._base.message import CardText, joined, phrase
from trickbit._base.suit import Suit, as_suit
from trickbit._core.cards import Card, as_cards
from trickbit._game import record
from trickbit._game.value import text_of
from trickbit.kozel._deals import GivenDeal, Shuffle
from trickbit.kozel._match import Match
from trickbit.kozel._rules_core import check_deal

MOST_REDEALS = 50_000
_SHUFFLE_KEYS = ("hands", "face_up", "trump", "actions")


@dataclass(frozen=True, kw_only=True)
class Entry(record.Entry):
    """A players' copy gives no hands for a rejected shuffle."""

    rejected: bool
    face_up: tuple[Card, ...] = ()
    trump: Suit | None = None


class RecordBody(record.RecordBody):
    """Only the host's record lists a deal's rejected shuffles. The players' copy counts them."""

    deal_keys = (*_SHUFFLE_KEYS, "score", "rejected", "redeals")

    def __init__(self) -> None:
        super().__init__(Match, choices=r"claim|waive|trump: ?[^\s,;+.]*")

    def read(self, deals: object, rules: Any, first_number: int) -> Iterator[record.Entry]:
        unseen = 0
        for entry in super().read(deals, rules, first_number):
            unseen += entry.packets is None
            if unseen > MOST_REDEALS:
                fault = TrickbitError._of(
                    "too_many_redeals",
                    "a record holds at most {limit:,} re-deals",
                    limit=MOST_REDEALS,
                )
                raise placed(entry.place, fault)
            yield entry

    def deal_of(self, entry: Entry) -> GivenDeal:
        return GivenDeal(entry.packets, entry.face_up, entry.trump)

    def check_dealt(self, shuffle: Shuffle, entry: Entry) -> None:
        if entry.packets is None or entry.face_up == shuffle.face_up:
            return
        if not shuffle.face_up:
            raise TrickbitError._of(
                "face_up_unused", "face_up is given, but no cards are turned up in this deal"
            )
        if not entry.face_up:
            raise TrickbitError._of(
                "face_up_missing",
                '"face_up" is missing: the leader turns up the trump in this deal',
            )
        raise TrickbitError._of(
            "face_up_wrong",
            "face_up is {given}, but it must be the leader's cards, up to the first that is "
            "not a permanent trump",
            given=CardText(text_of(entry.face_up)),
        )

    def check_played(self, match: Match, index: int, entry: Entry, *, is_last: bool) -> None:
        shuffle = match._shuffle(index)
        stands = shuffle.fate == "stands"
        if not stands and not entry.rejected:
            raise TrickbitError(_why_rejected(match, shuffle))
        if stands and entry.rejected:
            raise TrickbitError._of(
                "not_rejected",
                "it is listed as rejected, but neither the rules nor a claim reject it",
            )
        if entry.rejected and is_last and (not match.is_over or match._shuffle_count > index + 1):
            raise TrickbitError._of("hands_missing", '"hands" is missing')
        if entry.packets and entry.trump not in (None, shuffle.trump):
            found = (
                phrase("none is set")
                if shuffle.trump is None
                else phrase("it is {trump}", trump=shuffle.trump)
            )
            raise TrickbitError._of(
                "trump_wrong",
                "trump is given as {trump}, but {found}",
                trump=entry.trump,
                found=found,
            )

    def _write_deal(self, shuffles: list[record.Played], *, host: bool) -> dict[str, Any]:
        stood = [item for item in shuffles if item[0].fate == "stands"]
        rejected = shuffles[: len(shuffles) - len(stood)]
        deal: dict[str, Any] = {}
        if rejected and host and all(shuffle.hands[0] for shuffle, _ in rejected):
            deal["rejected"] = [self._write_shuffle(*item) for item in rejected]
        elif redeals := sum(shuffle.fate == "rejected" for shuffle, _ in rejected):
            deal["redeals"] = redeals
        return deal | self._write_shuffle(*stood[0]) if stood else deal

    def _beside_hands(self, shuffle: Shuffle) -> dict[str, Any]:
        face_up = {"face_up": text_of(shuffle.face_up)} if shuffle.face_up else {}
        return face_up if shuffle.trump is None else face_up | {"trump": str(shuffle.trump)}

    def _read_deal(self, deal: dict[str, Any], rules: Any, place: str, number: int) -> list[Entry]:
        with as_data(place):
            rejected = typed(deal.pop("rejected", []), list, "rejected")
            redeals = checks.integer(deal.pop("redeals", 0), "redeals", 0, MOST_REDEALS)
            if rejected and redeals:
                raise TrickbitError._of(
                    "redeals_twice", "give the rejected deals or their number, not both"
                )
            if redeals and rules.redeal is None:
                raise TrickbitError._of(
                    "no_redeals", "it has re-deals, but these rules never deal again"
                )
            # A penalty for re-deals can end a match before any hands stand.
            stands = bool(deal) or not (rejected or redeals)
            last = self._read_shuffle(deal, rules) if stands else {}
        entries = []
        for index, shuffle in enumerate(rejected, 1):
            with as_data(
                where := phrase("{place}, rejected deal {index}", place=place, index=index)
            ):
                fields = self._read_shuffle(members(shuffle, _SHUFFLE_KEYS, "it"), rules)
            entries.append(Entry(place=where, number=number, rejected=True, **fields))
        unseen = Entry(place=place, number=number, rejected=True, trump=last.get("trump"))
        entries += [unseen] * redeals
        if stands:
            entries.append(Entry(place=place, number=number, rejected=False, **last))
        return entries

    def _read_shuffle(self, deal: dict[str, Any], rules: Any) -> dict[str, Any]:
        if "hands" not in deal:
            raise TrickbitError._of("hands_missing", '"hands" is missing')
        fields = super()._read_shuffle(deal, rules)
        with as_data("face_up"):
            fields["face_up"] = as_cards(
                rules._for_deck(record.text(deal.get("face_up", ""), "it"))
            )
        if "trump" in deal:
            fields["trump"] = as_suit(typed(deal["trump"], str, "trump"))
        return fields


def _why_rejected(match: Match, shuffle: Shuffle) -> str:
    if shuffle.fate == "no trump" or shuffle.trump is None:
        return phrase("the face-up cards give no trump, so these hands are dealt again")
    reasons = check_deal(shuffle.hands, shuffle.trump, match.rules)
    causes = joined(
        ", ",
        (
            phrase("seat {seat}: {reason}", seat=seat, reason=found.name)
            for seat, found in enumerate(reasons)
            if found
        ),
    )
    return phrase("these hands are dealt again, not played ({causes})", causes=causes)
