"""What typed text may say beside its cards, in any game: a hand's seat, and the trump."""

import re

from trickbit import Suit, TrickbitError
from trickbit._base import card_words
from trickbit._base.message import Message

_COMPASS = ("north|север", "east|восток", "south|юг", "west|запад")
_COMPASS_LETTERS = ("nс", "eв", "sю", "wз")
SEAT_WORD = r"(?:seat|player|p|hand|место|игрок|рука)[ _№#]*"
SEAT = rf"(?:{SEAT_WORD}\d+|{'|'.join(_COMPASS)}|[{''.join(_COMPASS_LETTERS)}])"

TRUMP = re.compile(r"(?i)trump|козыр(?!ев)|kozyr(?!ev)|\bкоз\b")  # Козырев is a surname
_TRUMP_WORDS = r"(?:trumps?(?:[ _]suit)?|козыр(?:ь|и|я|ная\s+масть))"
_SUIT = r"(?P<suit>[^\W\d]+|[♠-♧❤][\ufe0e\ufe0f]?)(?![\w♠-♧❤])"
_JOIN = rf"""[\s:=,;|"«{re.escape(card_words.DASHES)}]*+(?:(?:is|are)\s+)?"""
_STATEMENTS = (
    re.compile(rf"\b{_TRUMP_WORDS}\b{_JOIN}{_SUIT}[»]?", re.IGNORECASE),
    re.compile(
        rf"(?<![^\s,;(|]){_SUIT}{_JOIN}{_TRUMP_WORDS}\b(?![\s:=]*[^\s,;.)|])", re.IGNORECASE
    ),
)


def stated_trump(text: str) -> tuple[Suit | None, str]:
    """The suit of "trump: H" or "черви козыри" in a text, and the text with that blanked."""
    suits = set()

    def blank(found: re.Match[str]) -> str:
        suit = card_words.suit_named(found["suit"])
        if suit is None:
            return found[0]
        suits.add(Suit(suit))
        return card_words.blank(found)

    if TRUMP.search(text):
        for statement in _STATEMENTS:
            text = statement.sub(blank, text)
    if len(suits) > 1:
        raise TrickbitError(Message("two_trumps", "this names more than one trump"))
    return next(iter(suits), None), text


def compass_seats(label: str) -> list[int]:
    """The seats that a label names as North, East, South or West."""
    return [
        seat for seat, names in enumerate(_COMPASS) if re.search(rf"(?i)\b(?:{names})\b", label)
    ]


def seat_named(label: str) -> int | None:
    """The number in "seat 2" or "Рука 2", or 0 to 3 for North, "E", "Anna (S)" and West."""
    bracketed = re.search(r"[(\[](\w)[)\]]", label)
    letter = (bracketed[1] if bracketed else label.strip(" .\"'*_([{")).lower()
    for seat, letters in enumerate(_COMPASS_LETTERS):
        if len(letter) == 1 and letter in letters:
            return seat
    if len(seats := compass_seats(label)) == 1:
        return seats[0]
    number = re.search(rf"(?i)\b{SEAT_WORD}(\d{{1,9}})\b", label)
    return int(number[1]) if number else None
