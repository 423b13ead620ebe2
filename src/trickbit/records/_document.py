"""The JSON value of a record: what stands around the body that its game writes and reads."""

import dataclasses
from typing import Any

from trickbit import _games
from trickbit._base import checks
from trickbit._base.errors import TrickbitError, as_data
from trickbit._base.json_values import members, plain, typed
from trickbit._base.message import phrase
from trickbit._game.match import Match
from trickbit._game.rules import field_names
from trickbit.records._format import FORMAT, VERSION, checked_date, checked_players, checked_text

_KEYS = ("format", "version", "game", "rules", "start", "players", "deals", "winner", "resigned")
_NOTES = ("date", "comment")


def header(document: object) -> dict[str, Any]:
    """The record's members, with `game`, `rules` and `start` as objects."""
    top = typed(document, dict, phrase("a record"))
    if top.get("format") != FORMAT:
        raise TrickbitError._of(
            "wrong_format",
            'this is not a record of a match: it lacks "format": "{format}"',
            format=FORMAT,
        )
    for key in ("version", "game", "deals"):
        if top.get(key) is None:
            raise TrickbitError._of("key_missing", '"{key}" is missing', key=key)
        if key == "version":  # at once, since a newer format may differ in anything else
            checks.format_version(top[key], VERSION, phrase("this record"))
    game = _games.named(top["game"])
    pays = ("payout",) if game.payout else ()
    top = members(top, (*_KEYS, *_NOTES, *pays), phrase("a record"))
    with as_data("rules"):
        rules = game.Rules.from_dict(top.get("rules", {}))
    with as_data("start"):
        start = game.Start(**members(top.get("start", {}), field_names(game.Start), "it"))
    return top | {"game": game, "rules": rules, "start": start}


def without_comments(deals: object) -> list[Any]:
    """The deals as their game reads them."""
    return [
        {key: value for key, value in deal.items() if key != "comment"}
        if isinstance(deal, dict)
        else deal
        for deal in typed(deals, list, "deals")
    ]


def with_notes(bare: dict[str, Any], given: dict[str, Any], first_deal: int) -> dict[str, Any]:
    """A document with the date and the comments of the `given` one.

    Only these need version 2. A record without them stays at 1, which every release reads.
    """
    notes = {}
    if "date" in given:
        notes["date"] = checked_date(given["date"]).isoformat()
    if "comment" in given:
        notes["comment"] = checked_text(given["comment"], "comment")
    deals = []
    pairs = zip(bare["deals"], given["deals"], strict=False)
    for number, (deal, source) in enumerate(pairs, first_deal):
        if (comment := source.get("comment")) is not None:
            deal = {"comment": checked_text(comment, f"deal {number}: comment")} | deal
        deals.append(deal)
    if not notes and deals == bare["deals"]:
        return bare
    head = {"format": FORMAT, "version": VERSION, "game": bare["game"]}
    return head | notes | bare | {"version": VERSION, "deals": deals}


def document(
    match: Match, shuffles: int, *, host: bool, players: object, resigned: object
) -> dict[str, Any]:
    """The record of the first so many shuffles."""
    game = _games.named(match.game)
    _games.require_storable(match.rules, match.start)
    head: dict[str, Any] = {"format": FORMAT, "version": 1, "game": game.name}
    head["rules"] = match.rules._fewest()
    if match.start != game.Start():
        head["start"] = plain(dataclasses.asdict(match.start))
    if players is not None:
        head["players"] = checked_players(players, match.seats)

    is_whole = match.is_over and shuffles == match._shuffle_count
    tail: dict[str, Any] = {}
    if is_whole and match.winner is not None:
        tail["winner"] = match.winner
        if game.payout:
            tail["payout"] = game.payout(match)
    if resigned is not None:
        tail["resigned"] = checks.integer(resigned, "resigned", 0, match.seats - 1)
        if is_whole:
            raise TrickbitError._of(
                "resigned_late", "resigned is given, but the match was played to its end"
            )
    return head | {"deals": game.record.write(match, shuffles, host=host)} | tail
