"""Plays a record's entries through a match, and refuses the first thing that does not agree."""

from collections.abc import Iterator
from typing import Any

from trickbit import duel, kozel
from trickbit._base.errors import TrickbitError
from trickbit._base.suit import Suit
from trickbit._core.cards import Card
from trickbit._game.match import NO_TRUMP, STANDS, Shuffle
from trickbit._game.value import text_of
from trickbit.kozel._match import Deal
from trickbit.records._format import GAMES, Match, Rules, at
from trickbit.records._read import Entry
from trickbit.records._write import shuffle_of


def verified(rules: Rules, start: Any, entries: list[Entry]) -> tuple[Match, list[Any]]:
    """The match after the last entry, and the `deals` that make it."""
    match: Match | None = None
    fed: list[Any] = []

    def deals() -> Iterator[Any]:
        # Duel asks only for its fresh shuffles, so the match says which entry is due.
        while (index := match._shuffle_count if match else len(fed)) < len(entries):
            fed.append(_deal(rules, entries[index]))
            yield fed[-1]

    match = GAMES[rules.game].Match(rules, seed=0, deals=deals(), start=start)
    assert match is not None
    for index, entry in enumerate(entries):
        with at(entry.place):
            _check_arrival(match, index, entry)
        _play(match, index, entry)
        with at(entry.place):
            _check_outcome(match, index, entry, is_last=index == len(entries) - 1)
    return match, fed


def _deal(rules: Rules, entry: Entry) -> Any:
    if isinstance(rules, duel.Rules):
        if entry.hands is None:
            raise TrickbitError(f'{entry.place} is a fresh shuffle, so it needs "hands"')
        return entry.hands
    return Deal(entry.hands, entry.face_up, entry.trump)


def _check_arrival(match: Match, index: int, entry: Entry) -> None:
    if index >= match._shuffle_count:
        raise TrickbitError("the match was over before this")
    shuffle = shuffle_of(match, index)
    if shuffle.number != entry.number:
        raise TrickbitError(f"no hands of deal {shuffle.number} have stood")
    if entry.hands is None:
        return
    if entry.hands != shuffle.hands:
        raise TrickbitError(
            f"this deal repeats an earlier one, so seat 0 must hold {shuffle.hands[0]}"
        )
    if entry.face_up == shuffle.face_up:
        return
    if not shuffle.face_up:
        raise TrickbitError("face_up is given, but no cards are turned up in this deal")
    if not entry.face_up:
        raise TrickbitError('"face_up" is missing: the leader turns up the trump in this deal')
    raise TrickbitError(
        f"face_up is {text_of(entry.face_up)}, but it must be the leader's cards, "
        "up to the first that is not a permanent trump"
    )


def _play(match: Match, index: int, entry: Entry) -> None:
    cards = 0
    for number, action in enumerate(entry.actions, 1):
        try:
            if match._shuffle_count > index + 1 or match.is_over:
                _refuse_if_rejected(match, shuffle_of(match, index), entry)
                over = "match" if match.is_over else "deal"
                raise TrickbitError(f"{action} comes after the {over} has ended")
            match.play(action)
        except TrickbitError as error:
            trick = f" (trick {cards // match.seats + 1})" if isinstance(action, Card) else ""
            raise TrickbitError(f"{entry.place}, action {number}{trick}: {error}") from None
        cards += isinstance(action, Card)


def _refuse_if_rejected(match: Match, shuffle: Shuffle, entry: Entry) -> None:
    if shuffle.fate == STANDS or entry.rejected:
        return
    assert isinstance(match, kozel.Match)
    if shuffle.fate == NO_TRUMP or shuffle.trump is None:
        raise TrickbitError("the face-up cards give no trump, so these hands are dealt again")
    reasons = kozel.check_deal(shuffle.hands, shuffle.trump, match.rules)
    causes = ", ".join(f"seat {seat}: {found.name}" for seat, found in enumerate(reasons) if found)
    raise TrickbitError(f"these hands are dealt again, not played ({causes})")


def _check_outcome(match: Match, index: int, entry: Entry, *, is_last: bool) -> None:
    shuffle = shuffle_of(match, index)
    _refuse_if_rejected(match, shuffle, entry)
    if entry.rejected and shuffle.fate == STANDS:
        raise TrickbitError("it is listed as rejected, but neither the rules nor a claim reject it")
    if entry.rejected and is_last and (not match.is_over or match._shuffle_count > index + 1):
        raise TrickbitError('"hands" is missing')
    if not is_last and match._shuffle_count == index + 1 and not match.is_over:
        raise TrickbitError(
            f"it stops unfinished after {len(entry.actions)} actions, but another deal follows"
        )
    if entry.hands and entry.trump is not None and entry.trump != shuffle.trump:
        found = "none is set" if shuffle.trump is None else f"it is {Suit(shuffle.trump)}"
        raise TrickbitError(f"trump is given as {entry.trump}, but {found}")
    if entry.score is not None:
        finished = entry.number - match.start.deal < match._result_count
        totals = match._result(entry.number - match.start.deal).totals if finished else None
        if totals != entry.score:
            found = f"the play gives {list(totals)}" if totals else "the deal is unfinished"
            raise TrickbitError(f"score is given as {list(entry.score)}, but {found}")
