"""A record's body: how a game's deals are written, and what they say when they are read."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any, ClassVar

from trickbit._base import card_words, checks
from trickbit._base.card_text import MAX_TEXT
from trickbit._base.errors import TrickbitError, as_data
from trickbit._base.json_values import members, typed
from trickbit._base.message import phrase
from trickbit._core.cards import Card, as_cards
from trickbit._game.deals import Shuffle, whole_deal
from trickbit._game.match import Match
from trickbit._game.rules import RulesBase
from trickbit._game.value import text_of
from trickbit._game.view import Action

_MOST_ACTIONS = 64  # more than any deal has

Played = tuple[Any, Sequence[Action]]
"""A shuffle, and the actions that were made on it."""


@dataclass(frozen=True, kw_only=True)
class Entry:
    """One shuffle as a record tells it, checked for form but not yet played."""

    place: str
    number: int
    packets: tuple[Any, ...] | None = None
    actions: tuple[Action, ...] = ()
    score: tuple[int, int] | None = None


class RecordBody:
    """The "deals" of a game with one shuffle to a deal. A game extends what it must.

    Args:
        match: The game's class of match.
        choices: A regular expression, without groups, for the actions that are not cards.
    """

    deal_keys: ClassVar[tuple[str, ...]] = ("hands", "talon", "actions", "score")
    secret_to_the_end: ClassVar[bool] = False  # the players' copy has no deal while play goes on

    def __init__(self, match: type[Match], choices: str = "(?!)") -> None:
        self._parse_action = match.parse_action
        self._choices = re.compile(f"({choices})", re.IGNORECASE)

    def public_shuffles(self, match: Match) -> int:
        """How many shuffles the players' copy has. The cards of the deal in play are secret."""
        count = match._shuffle_count
        while count and not match.is_over and match._shuffle(count - 1).number == match.number:
            count -= 1
        return count

    def write(self, match: Match, shuffles: int, *, host: bool) -> list[dict[str, Any]]:
        """The deals that the first so many shuffles make."""
        actions = [action for _, action in match.actions]
        dealt = [match._shuffle(index) for index in range(match._shuffle_count)]
        ends = [shuffle.first_move for shuffle in dealt[1:]] + [len(actions)]
        played = [(s, actions[s.first_move : end]) for s, end in zip(dealt, ends, strict=True)]
        totals = {result.number: list(result.totals) for result in match.results}
        deals = []
        for number, group in groupby(played[:shuffles], lambda item: item[0].number):
            deal = self._write_deal(list(group), host=host)
            deals.append(deal | {"score": totals[number]} if number in totals else deal)
        return deals

    def read(self, deals: object, rules: RulesBase, first_number: int) -> Iterator[Entry]:
        """An entry for each shuffle, in order."""
        for number, item in enumerate(typed(deals, list, "deals"), first_number):
            place = phrase("deal {number}", number=number)
            with as_data(place):
                deal = members(item, self.deal_keys, "it")
            yield from self._read_deal(deal, rules, place, number)

    def deal_of(self, entry: Any) -> Any:
        """The item of a match's `deals` that an entry stands for."""
        if entry.packets is None:
            raise TrickbitError._of(
                "hands_missing",
                '{place} is a fresh shuffle, so it needs "hands"',
                place=entry.place,
            )
        return entry.packets

    def check_dealt(self, shuffle: Any, entry: Any) -> None:
        """Refuses an entry that does not agree with what the match dealt for it."""
        if entry.packets is not None and entry.packets[: len(shuffle.hands)] != shuffle.hands:
            raise TrickbitError._of(
                "hands_differ",
                "this deal repeats an earlier one, so seat 0 must hold {hand}",
                hand=shuffle.hands[0],
            )

    def check_played(self, match: Any, index: int, entry: Any, *, is_last: bool) -> None:
        """Refuses an entry that does not agree with how its shuffle ended."""

    def trick_after(self, actions: Sequence[Action], seats: int) -> int:
        """The trick, from 1, of the card that follows these actions; 0 in an exchange."""
        return sum(isinstance(action, Card) for action in actions) // seats + 1

    def _write_deal(self, shuffles: list[Played], *, host: bool) -> dict[str, Any]:
        return self._write_shuffle(*shuffles[-1])

    def _write_shuffle(self, shuffle: Shuffle, actions: Sequence[Action]) -> dict[str, Any]:
        entry = {"hands": [str(hand) for hand in shuffle.hands], **self._beside_hands(shuffle)}
        return entry | {"actions": _by_trick(actions, len(shuffle.hands))} if actions else entry

    def _beside_hands(self, shuffle: Any) -> dict[str, Any]:
        return {"talon": text_of(shuffle.talon)} if shuffle.talon else {}

    def _read_deal(
        self, deal: dict[str, Any], rules: RulesBase, place: str, number: int
    ) -> Sequence[Entry]:
        with as_data(place):
            return [Entry(place=place, number=number, **self._read_shuffle(deal, rules))]

    def _read_shuffle(self, deal: dict[str, Any], rules: RulesBase) -> dict[str, Any]:
        """The fields of an `Entry` that a shuffle's own keys give."""
        fields: dict[str, Any] = {"actions": self._read_actions(deal.get("actions", []), rules)}
        if "hands" in deal:
            hands = typed(deal["hands"], list, "hands")[: rules.seats + 1]
            given = [rules._for_deck(text(hand, "a hand")) for hand in hands]
            if "talon" in deal or len(rules.packets) > rules.seats:
                given.append(text(deal.get("talon", ""), "talon"))
            fields["packets"] = whole_deal(rules, given)
        if "score" in deal:
            fields["score"] = checks.pair(deal["score"], "score", 2**63)
        return fields

    def _read_actions(self, value: object, rules: RulesBase) -> tuple[Action, ...]:
        actions: list[Action] = []
        for number, line in enumerate(_lines(value, "actions"), 1):
            with as_data(phrase("item {number} of actions", number=number)):
                typed_line = card_words.without_numbering(rules._for_deck(line))
                for index, part in enumerate(self._choices.split(typed_line)):
                    if index % 2:  # `split` puts each choice between two runs of cards
                        actions.append(self._parse_action(part))
                    elif any(card_words.words(part)):
                        actions += as_cards(part, repeats=True)
            if len(actions) > _MOST_ACTIONS:
                raise TrickbitError._of(
                    "too_many_actions", "there are more actions than a deal can have"
                )
        return tuple(actions)


def text(value: object, name: str) -> str:
    """The text of some cards, which a record may give in several parts."""
    return " ".join(_lines(value, name))


def _lines(value: object, name: str) -> list[str]:
    """Text, or a list of texts. Numbers are refused, since 10 would be read as a card's index."""
    lines = [value] if isinstance(value, str) else value
    if not isinstance(lines, list) or not all(isinstance(line, str) for line in lines):
        raise TrickbitError._of(
            "not_text",
            "{name} must be text or a list of texts, not {given}",
            name=name,
            given=checks.brief(value),
        )
    if len(lines) > MAX_TEXT or sum(map(len, lines)) > MAX_TEXT:
        raise TrickbitError._of(
            "too_long", "{name} must be at most {limit} characters long", name=name, limit=MAX_TEXT
        )
    return lines


def _by_trick(actions: Sequence[Action], seats: int) -> list[str]:
    """A line for each trick, and one for each run of choices."""
    lines = []
    cards = 0
    for are_cards, run in groupby(actions, lambda action: isinstance(action, Card)):
        words: list[str] = []
        for action in run:
            words.append(str(action))
            cards += are_cards
            if are_cards and cards % seats == 0:
                lines.append(" ".join(words))
                words = []
        if words:
            lines.append(" ".join(words))
    return lines
