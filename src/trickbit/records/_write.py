"""From a match to the JSON value of its record."""

import dataclasses
from collections.abc import Sequence
from itertools import groupby
from typing import Any

from trickbit import duel, events, kozel
from trickbit._base import checks
from trickbit._base.errors import TrickbitError
from trickbit._base.suit import Suit
from trickbit._core.cards import Card
from trickbit._game.match import NO_TRUMP, STANDS, Shuffle
from trickbit._game.value import text_of
from trickbit.records._format import FORMAT, GAMES, VERSION, Action, Match, checked_players


def shuffle_of(match: Match, index: int) -> Shuffle:
    """One of the match's shuffles, counted from its start."""
    return Shuffle(*match._shuffle_fields(index))


def events_of(match: Match, shuffles: int) -> Sequence[events.Event]:
    """The events that the first so many shuffles account for."""
    if shuffles == match._shuffle_count:
        return match.events
    return match.events[: shuffle_of(match, shuffles).first_event]


def public_shuffles(match: Match) -> int:
    """How many shuffles come before the Kozel deal in play, whose hands are still secret."""
    count = match._shuffle_count
    if isinstance(match, kozel.Match) and not match.is_over:
        while count and shuffle_of(match, count - 1).number == match.number:
            count -= 1
    return count


def document(
    match: Match, shuffles: int, *, host: bool, players: object, resigned: object
) -> dict[str, Any]:
    """The record of the first so many shuffles."""
    head: dict[str, Any] = {"format": FORMAT, "version": VERSION, "game": match.game}
    head["rules"] = match.rules._fewest()
    if match.start != GAMES[match.game].Start():
        start = dataclasses.asdict(match.start).items()
        head["start"] = {k: list(v) if isinstance(v, tuple) else v for k, v in start}
    if players is not None:
        head["players"] = checked_players(players, match.seats)

    tail: dict[str, Any] = {}
    if match.is_over and shuffles == match._shuffle_count:
        tail["winner"] = match.winner
        if isinstance(match, duel.Match):
            tail["payout"] = match.payout
    if resigned is not None:
        tail["resigned"] = checks.integer(resigned, "resigned", 0, match.seats - 1)
        if "winner" in tail:
            raise TrickbitError("resigned is given, but the match was played to its end")
    return head | {"deals": _deals(match, shuffles, host)} | tail


def _deals(match: Match, shuffles: int, host: bool) -> list[dict[str, Any]]:
    actions = [action for _, action in match.actions]
    dealt = [shuffle_of(match, index) for index in range(match._shuffle_count)]
    ends = [shuffle.first_move for shuffle in dealt[1:]] + [len(actions)]
    played = [(s, actions[s.first_move : end]) for s, end in zip(dealt, ends, strict=True)]
    totals = {result.number: list(result.totals) for result in match.results}

    deals = []
    for number, group in groupby(played[:shuffles], lambda item: item[0].number):
        rejected = list(group)
        last = rejected.pop() if rejected[-1][0].fate == STANDS else None
        deal: dict[str, Any] = {}
        if rejected and host and all(shuffle.hands[0] for shuffle, _ in rejected):
            deal["rejected"] = [_shuffle(*item, match.seats) for item in rejected]
        elif redeals := sum(shuffle.fate != NO_TRUMP for shuffle, _ in rejected):
            deal["redeals"] = redeals
        if last:
            deal |= _shuffle(*last, match.seats)
        if last and number in totals:
            deal["score"] = totals[number]
        deals.append(deal)
    return deals


def _shuffle(shuffle: Shuffle, actions: list[Action], seats: int) -> dict[str, Any]:
    entry: dict[str, Any] = {"hands": [str(hand) for hand in shuffle.hands]}
    if shuffle.face_up:
        entry["face_up"] = text_of(shuffle.face_up)
    if shuffle.trump is not None:
        entry["trump"] = str(Suit(shuffle.trump))
    choices = " ".join(action for action in actions if not isinstance(action, Card))
    cards = [action for action in actions if isinstance(action, Card)]
    tricks = [text_of(cards[i : i + seats]) for i in range(0, len(cards), seats)]
    if actions:
        entry["actions"] = [choices, *tricks] if choices else tricks
    return entry
