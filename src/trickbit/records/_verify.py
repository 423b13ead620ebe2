"""Plays a record's entries through a match, and refuses the first thing that does not agree."""

from collections.abc import Iterator
from typing import Any

from trickbit._base.errors import TrickbitError, as_data
from trickbit._base.message import phrase
from trickbit._core.cards import Card
from trickbit._game.game import Game
from trickbit._game.match import Match
from trickbit._game.record import Entry
from trickbit._game.rules import RulesBase, Start


def verified(
    game: Game, rules: RulesBase, start: Start, entries: list[Entry]
) -> tuple[Match, list[Any]]:
    """The match after the last entry, and the `deals` that make it."""
    match: Match | None = None
    fed: list[Any] = []

    def deals() -> Iterator[Any]:
        # A game may repeat earlier hands without asking, so the match says which entry is due.
        while (index := match._shuffle_count if match else len(fed)) < len(entries):
            fed.append(game.record.deal_of(entries[index]))
            yield fed[-1]

    match = game.Match(rules, seed=0, deals=deals(), start=start)
    for index, entry in enumerate(entries):
        is_last = index == len(entries) - 1
        with as_data(entry.place):
            _check_arrival(match, index, entry)
            game.record.check_dealt(match._shuffle(index), entry)
        made = _play(game, match, index, entry)
        with as_data(entry.place):
            game.record.check_played(match, index, entry, is_last=is_last)
        if made < len(entry.actions):
            template = "{action} comes after the deal has ended"
            if match.is_over:
                template = "{action} comes after the match has ended"
            with as_data(_place(game, entry, made, match.seats)):
                raise TrickbitError._of("after_the_end", template, action=entry.actions[made])
        with as_data(entry.place):
            _check_outcome(match, index, entry, is_last=is_last)
    return match, fed


def _check_arrival(match: Match, index: int, entry: Entry) -> None:
    if index >= match._shuffle_count:
        raise TrickbitError._of("after_the_end", "the match was over before this")
    if (number := match._shuffle(index).number) != entry.number:
        raise TrickbitError._of(
            "no_deal_stood", "no hands of deal {number} have stood", number=number
        )


def _is_in_play(match: Match, index: int) -> bool:
    return match._shuffle_count == index + 1 and not match.is_over


def _play(game: Game, match: Match, index: int, entry: Entry) -> int:
    """Makes the entry's actions while its shuffle is in play, and returns how many that was."""
    for made, action in enumerate(entry.actions):
        if not _is_in_play(match, index):
            return made
        try:
            match.play(action)
        except TrickbitError:
            with as_data(_place(game, entry, made, match.seats)):
                raise
    return len(entry.actions)


def _place(game: Game, entry: Entry, made: int, seats: int) -> str:
    place = phrase("{place}, action {number}", place=entry.place, number=made + 1)
    if not isinstance(entry.actions[made], Card):
        return place
    if trick := game.record.trick_after(entry.actions[:made], seats):
        return phrase("{place} (trick {trick})", place=place, trick=trick)
    return phrase("{place} (the exchange)", place=place)


def _check_outcome(match: Match, index: int, entry: Entry, *, is_last: bool) -> None:
    if not is_last and _is_in_play(match, index):
        raise TrickbitError._of(
            "unfinished",
            "it stops unfinished after {actions} actions, but another deal follows",
            actions=len(entry.actions),
        )
    if entry.score is not None:
        results, before = match.results, entry.number - match.start.deal
        totals = results[before].totals if before < len(results) else None
        if totals != entry.score:
            found = (
                phrase("the play gives {totals}", totals=list(totals))
                if totals
                else phrase("the deal is unfinished")
            )
            raise TrickbitError._of(
                "score_wrong",
                "score is given as {given}, but {found}",
                given=list(entry.score),
                found=found,
            )
