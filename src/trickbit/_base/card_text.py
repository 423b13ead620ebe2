"""Cards as people type and read them. Here a card is its index."""

import re
from collections.abc import Iterable

from trickbit._base.errors import TrickbitError

MAX_TEXT = 4096
"""The longest text, in characters, that is read as cards."""

SUIT_LETTERS = "CSHD"
SUIT_SIGNS = "♣♠♥♦"
RANK_LETTERS = "23456789TJQKA"
JOKERS = {"BJ": 16, "RJ": 32}


def _both_cases(table: dict[str, int]) -> dict[str, int]:
    return table | {text.lower(): number for text, number in table.items()}


def _numbered(letters: str, first: int = 0) -> dict[str, int]:
    return _both_cases({letter: first + i for i, letter in enumerate(letters)})


_SIGNS = _numbered(SUIT_SIGNS) | _numbered("♧♤♡♢")
_RUSSIAN_SUITS = _numbered("ТПЧБ")
_RUSSIAN_RANKS = _numbered("ВДКТ", 11)
SUITS = _numbered(SUIT_LETTERS) | _SIGNS | _RUSSIAN_SUITS
_RANKS = _numbered(RANK_LETTERS, 2) | {"10": 10} | _RUSSIAN_RANKS

NAMES = {
    16 * suit + value: rank + letter
    for suit, letter in enumerate(SUIT_LETTERS)
    for value, rank in enumerate(RANK_LETTERS, 2)
} | {card: name for name, card in JOKERS.items()}
BY_NAME = {name: card for card, name in NAMES.items()}

_RANK = "|".join(_RANKS)
_EMOJI = "[\ufe0e\ufe0f]?"
_GAP = r"\s,;+\u200b\ufeff"
_TOKEN = (
    f"[{_GAP}]+|(?P<joker>[BbRr][Jj])"
    f"|(?P<rank>{_RANK})(?P<suit>[{''.join(SUITS)}]){_EMOJI}"
    f"|(?P<sign>[{''.join(_SIGNS)}]){_EMOJI}(?P<rank_after>{_RANK})"
    f"|(?P<unknown>[^{_GAP}]+)"
)


def parse(text: str) -> list[int]:
    """The cards of a text, in order. Repeats are for the caller to judge."""
    if len(text) > MAX_TEXT:
        raise TrickbitError(f"text of {len(text)} characters is past the limit of {MAX_TEXT}")
    words = text.split()
    if all(word in BY_NAME for word in words):
        return [BY_NAME[word] for word in words]
    cards = [_card(token) for token in re.finditer(_TOKEN, text) if token.lastgroup]
    refuse_mixed_tens([text])
    return cards


def _card(token: re.Match[str]) -> int:
    if token["joker"]:
        return JOKERS[token["joker"].upper()]
    place = f"at character {token.start() + 1}"
    if token["unknown"]:
        raise TrickbitError(
            f"unknown card {token[0][:24]!r} {place}: write a rank and a suit, as in QC, 10h or Дт"
        )
    rank, suit = token["rank"] or token["rank_after"], token["suit"] or token["sign"]
    if rank in _RUSSIAN_RANKS and suit.isascii():
        raise TrickbitError(f"{token[0]!r} {place} mixes a Cyrillic rank with a Latin suit")
    return 16 * SUITS[suit] + _RANKS[rank]


def refuse_mixed_tens(texts: Iterable[str]) -> None:
    """Refuses a Latin T, the ten, among Cyrillic cards, whose Т is the ace."""
    text = " ".join(texts)
    if text.isascii() or (_RUSSIAN_RANKS | _RUSSIAN_SUITS).keys().isdisjoint(text):
        return
    if ten := re.search(f"[^{_GAP}]?[Tt][^{_GAP}]?", text):
        raise TrickbitError(
            f"{ten[0]!r} at character {ten.start() + 1} is ambiguous: a Latin T among Cyrillic "
            "cards. Write 10 for the ten, or the Cyrillic letter for the ace"
        )


def show(card: int, ascii: bool) -> str:
    """A card for people: the ten is 10, and the suit a sign unless `ascii`."""
    name = NAMES[card]
    if name in JOKERS:
        return name
    return name[0].replace("T", "10") + (name[1] if ascii else SUIT_SIGNS[card >> 4])
