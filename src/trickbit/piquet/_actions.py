"""Piquet's actions: cards, and the choices that are not cards."""

import re
from collections.abc import Iterable, Set
from enum import StrEnum
from itertools import islice
from typing import TypeAlias

from trickbit._base import card_words, checks
from trickbit._base.arguments import CardLike, CardsLike
from trickbit._base.card_text import MAX_TEXT
from trickbit._base.errors import TrickbitError, located
from trickbit._core.cards import Card, Hand, as_cards
from trickbit.piquet._state_core import CHOICE_CODES, DECK, MOST_ACTIONS

UNSEEN = "?"


class Choice(StrEnum):
    """An action that is not a card.

    `DRAW` ends a seat's discard. `SHOW` and `LEAVE` are younger's choice about what is left of the
    talon. With `TAKE_1` to `TAKE_5`, an elder who has carte blanche names his count.
    """

    __module__ = "trickbit.piquet"

    DRAW = "draw"
    SHOW = "show"
    LEAVE = "leave"
    TAKE_1 = "take:1"
    TAKE_2 = "take:2"
    TAKE_3 = "take:3"
    TAKE_4 = "take:4"
    TAKE_5 = "take:5"

    def __repr__(self) -> str:
        return f"Choice.{self.name}"


Action: TypeAlias = Card | Choice

BY_CODE: dict[int, Action] = {int(card): card for card in DECK}
BY_CODE |= {CHOICE_CODES[choice]: choice for choice in Choice}
_NOT_CARDS = re.compile(f"({'|'.join(map(re.escape, [UNSEEN, *Choice]))})", re.IGNORECASE)


def code_of(action: Action) -> int:
    """An action's number in the C++."""
    return int(action) if isinstance(action, Card) else CHOICE_CODES[action]


def parse_action(action: CardLike) -> Action:
    """The action that `play` would take this for, legal or not. An integer is a card's index."""
    if isinstance(action, Card | Choice):
        return action
    if not isinstance(action, str):
        return Card(action)
    if (word := action.strip().lower()) in CHOICE_CODES:
        return Choice(word)
    try:
        return Card(action)
    except TrickbitError as error:
        template = "{given} is not a card, draw, show, leave or take:1 to take:5 ({cause})"
        raise TrickbitError(error._message.within(template, given=checks.brief(action))) from None


def _items_of(text: str) -> list[CardLike]:
    if len(text) > MAX_TEXT:
        raise TrickbitError(f"it is too long: the limit is {MAX_TEXT} characters")
    items: list[CardLike] = []
    for index, part in enumerate(_NOT_CARDS.split(text)):
        if index % 2:  # `split` puts each of them between two runs of cards
            items.append(part)
        elif any(card_words.words(part)):
            items += as_cards(part, repeats=True)
    return items


def read_actions(given: CardsLike | Iterable[CardLike | None], name: str) -> list[Action | None]:
    """Actions in order, from their text or one item for each. None or ? is an unseen card."""
    if isinstance(given, bytes) or not isinstance(given, Iterable):
        raise TypeError(f"{name} must be text or a sequence, not {checks.brief(given)}")
    if isinstance(given, Hand | Set) and len(given) > 1:
        raise TypeError(f"the order of the {name} matters, and a set has none")
    if isinstance(given, str):
        with located(f"the {name}"):
            given = _items_of(given)
    items = list(islice(given, MOST_ACTIONS + 1))
    if len(items) > MOST_ACTIONS:
        raise TrickbitError(f"{name} is too long: a deal has at most {MOST_ACTIONS} actions")
    actions: list[Action | None] = []
    for number, item in enumerate(items, 1):
        with located(f"item {number} of the {name}"):
            is_unseen = item is None or (isinstance(item, str) and item == UNSEEN)
            actions.append(None if item is None or is_unseen else parse_action(item))
    return actions


def text_of(actions: Iterable[Action | None]) -> str:
    """The reverse of `read_actions`."""
    return " ".join(UNSEEN if action is None else str(action) for action in actions)
