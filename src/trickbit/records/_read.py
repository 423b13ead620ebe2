"""From the JSON value of a record to its entries, checked for form but not yet played."""

import re
from dataclasses import dataclass
from typing import Any

from trickbit import kozel
from trickbit._base import checks
from trickbit._base.card_text import MAX_TEXT
from trickbit._base.checks import one_of, pair
from trickbit._base.errors import TrickbitError
from trickbit._base.suit import Suit, as_suit
from trickbit._core.cards import Card, Hand, as_cards
from trickbit._game.rules import field_names
from trickbit.duel import _match_core
from trickbit.kozel._match import checked_deal
from trickbit.records._format import (
    FORMAT,
    GAMES,
    VERSION,
    Action,
    Rules,
    at,
    members,
    typed,
)

MOST_REDEALS = 50_000
_MOST_ACTIONS = 64  # more than any deal has

_KEYS = ("format", "version", "game", "rules", "start", "players", "deals")
_END_KEYS = {"kozel": ("winner", "resigned"), "duel": ("winner", "resigned", "payout")}
_SHUFFLE_KEYS = ("hands", "face_up", "trump", "actions")
_DEAL_KEYS = {
    "kozel": (*_SHUFFLE_KEYS, "score", "rejected", "redeals"),
    "duel": ("hands", "actions", "score"),
}
_CHOICE = re.compile(r"(claim|waive|trump: ?[^\s,;+]*)", re.IGNORECASE)


@dataclass(frozen=True, kw_only=True)
class Entry:
    """One shuffle as the record tells it. A player's copy gives no hands for a rejected one."""

    place: str
    number: int
    rejected: bool = False
    hands: tuple[Hand, ...] | None = None
    face_up: tuple[Card, ...] = ()
    trump: Suit | None = None
    actions: tuple[Action, ...] = ()
    score: tuple[int, int] | None = None


def header(document: object) -> dict[str, Any]:
    """The record's members, with `rules` and `start` as objects."""
    top = typed(document, dict, "a record")
    if top.get("format") != FORMAT:
        raise TrickbitError(f'this is not a record of a match: it lacks "format": "{FORMAT}"')
    for key in ("version", "game", "deals"):
        if top.get(key) is None:
            raise TrickbitError(f'"{key}" is missing')
        # A newer format may differ in anything else.
        if key == "version" and (version := checks.integer(top[key], key, 1)) > VERSION:
            raise TrickbitError(
                f"this record has version {version}, and this trickbit reads up to {VERSION}"
            )
    name = one_of(top["game"], "game", GAMES)
    top, game = members(top, (*_KEYS, *_END_KEYS[name]), "a record"), GAMES[name]
    with at("rules"):
        rules = game.Rules.from_dict(top.get("rules", {}))
    with at("start"):
        start = game.Start(**members(top.get("start", {}), field_names(game.Start), "it"))
    return top | {"rules": rules, "start": start}


def entries(deals: object, rules: Rules, first_number: int) -> list[Entry]:
    """An entry for each shuffle, in order."""
    found: list[Entry] = []
    unseen = 0
    for number, item in enumerate(typed(deals, list, "deals"), first_number):
        place = f"deal {number}"
        with at(place):
            deal = members(item, _DEAL_KEYS[rules.game], "it")
            rejected = typed(deal.pop("rejected", []), list, "rejected")
            redeals = checks.integer(deal.pop("redeals", 0), "redeals", 0, MOST_REDEALS)
            if (unseen := unseen + redeals) > MOST_REDEALS:
                raise TrickbitError(f"a record holds at most {MOST_REDEALS:,} re-deals")
            if rejected and redeals:
                raise TrickbitError("give the rejected deals or their number, not both")
            if redeals and isinstance(rules, kozel.Rules) and rules.redeal is None:
                raise TrickbitError("it has re-deals, but these rules never deal again")
            # A penalty for re-deals can end a match before any hands stand.
            stands = bool(deal) or not (rejected or redeals)
            last = _entry(deal, rules, place, number, False) if stands else None
        for index, shuffle in enumerate(rejected, 1):
            with at(where := f"{place}, rejected deal {index}"):
                found.append(
                    _entry(members(shuffle, _SHUFFLE_KEYS, "it"), rules, where, number, True)
                )
        trump = last.trump if last else None
        found += [Entry(place=place, number=number, rejected=True, trump=trump)] * redeals
        found += [last] if last else []
    return found


def _entry(deal: dict[str, Any], rules: Rules, place: str, number: int, rejected: bool) -> Entry:
    hands = None
    if "hands" in deal:
        given = [_cards(hand, "a hand") for hand in typed(deal["hands"], list, "hands")[:5]]
        if isinstance(rules, kozel.Rules):
            hands = checked_deal(rules, given).hands
        else:
            hands = _match_core.whole_deal(given)
    elif isinstance(rules, kozel.Rules):
        raise TrickbitError('"hands" is missing')
    with at("face_up"):
        face_up = as_cards(_cards(deal.get("face_up", ""), "it"))
    return Entry(
        place=place,
        number=number,
        rejected=rejected,
        hands=hands,
        face_up=face_up,
        trump=as_suit(typed(deal["trump"], str, "trump")) if "trump" in deal else None,
        actions=_actions(deal.get("actions", [])),
        score=pair(deal["score"], "score", 2**63) if "score" in deal else None,
    )


def _lines(value: object, name: str) -> list[str]:
    """Text, or a list of texts. Numbers are refused, since 10 would be read as a card's index."""
    lines = [value] if isinstance(value, str) else value
    if not isinstance(lines, list) or not all(isinstance(line, str) for line in lines):
        raise TrickbitError(f"{name} must be text or a list of texts, not {checks.brief(value)}")
    if len(lines) > MAX_TEXT or sum(map(len, lines)) > MAX_TEXT:
        raise TrickbitError(f"{name} must be at most {MAX_TEXT} characters long")
    return lines


def _cards(value: object, name: str) -> str:
    return " ".join(_lines(value, name))


def _actions(value: object) -> tuple[Action, ...]:
    actions: list[Action] = []
    for number, line in enumerate(_lines(value, "actions"), 1):
        with at(f"item {number} of actions"):
            for index, part in enumerate(_CHOICE.split(line)):
                is_choice = index % 2
                actions += (
                    [kozel.Match.parse_action(part)] if is_choice else as_cards(part, repeats=True)
                )
        if len(actions) > _MOST_ACTIONS:
            raise TrickbitError("there are more actions than a deal can have")
    return tuple(actions)
