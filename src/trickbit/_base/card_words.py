"""How ranks, suits and cards are spelt, and how a text falls into words made of them."""

import re
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from trickbit._base.errors import TrickbitError
from trickbit._base.message import Message

SUIT_LETTERS = "CSHD"
SUIT_SIGNS = "♣♠♥♦"
RANK_LETTERS = "23456789TJQKA"
JOKERS = {"BJ": 16, "RJ": 32}
ACE = 14
CLUBS = 0

INITIALS = r"(?:[A-ZА-ЯЁ]\. ?){1,2}[A-ZА-ЯЁ]\b\.?"
DASHES = "-‐‑‒–—―−"


class Kind(Enum):
    """What a symbol names."""

    RANK = auto()
    SUIT = auto()
    ACE_OR_CLUBS = auto()  # the Cyrillic Т: туз or трефы
    CARD = auto()


class Script(Enum):
    """How a symbol is written. A look-alike belongs to the alphabet that it imitates."""

    LATIN = auto()
    RUSSIAN = auto()
    SIGN = auto()  # a digit too


class Symbol(NamedTuple):
    """A letter, sign or name, and the value, suit or card's index that it stands for."""

    kind: Kind
    number: int
    script: Script
    text: str


class Written(NamedTuple):
    """A card as it was written. One that has a name of its own is its `rank` and its `suit` too."""

    rank: Symbol
    suit: Symbol

    @property
    def card(self) -> int:
        """The card's index."""
        if self.rank.kind is Kind.CARD:
            return self.rank.number
        return 16 * (self.suit.number if self.suit.kind is Kind.SUIT else CLUBS) + self.rank.number


class Word(NamedTuple):
    """Symbols with no gap among them, and the gaps on either side.

    `cards` is the word read card by card, as in "QC", "♣Q" or "ДтВп". It is empty for any other.
    """

    text: str
    start: int
    before: str
    after: str
    symbols: tuple[Symbol, ...]
    cards: tuple[Written, ...]

    def spells_out(self, kind: Kind) -> bool:
        """Whether this is the name of a rank or of a suit, such as «туз» or "hearts"."""
        is_name = len(self.symbols) == 1 and len(self.text) > 1 and self.text.isalpha()
        return is_name and self.symbols[0].kind is kind

    def refusal(self, code: str, template: str) -> TrickbitError:
        """An error about this word, whose template may use its `text` and `position`."""
        return TrickbitError(Message(code, template, text=self.text[:24], position=self.start + 1))


def _spelt(kind: Kind, script: Script, first: int, *spellings: str) -> dict[str, Symbol]:
    """The symbols of the numbers from `first` on. Spaces part the spellings of one number."""
    return {
        text: Symbol(kind, number, script, text)
        for number, texts in enumerate(spellings, first)
        for spelling in texts.split()
        for text in (spelling, spelling.upper())
    }


def _declined(stems: str, endings: str) -> str:
    return " ".join(stem + ending for stem in stems.split() for ending in endings.split())


_ADJECTIVE = "ый ой ая ое ые ую ого ых"
_SUIT_NAMES = (
    "трефы треф трефа трефей трефи трефах тр крести крестей кресты крестях кр желуди желудей",
    "пики пик пика пикей пиках вини виней вины винях",
    "червы черви червей черв черва червах червях",
    "бубны бубни буб буби бубей бубен бубн бубна бубнах бубях",
)
_SUIT_STEMS = ("трефов крестов", "пиков винов виннов", "червов червонн", "бубнов")
_NUMBER_NAMES = ("два", "три", "четыре", "пять", "шесть", "семь", "восемь", "девять", "десять")
_NUMBER_STEMS = ("двой", "трой", "четвер", "пятер", "шестер", "семер", "восьмер", "девят", "десят")

# The Cyrillic а с н and the Greek α η are look-alikes of A C H, and the Latin b of В.
_LETTERS = (
    _spelt(Kind.RANK, Script.SIGN, 2, *"23456789", "10 🔟")
    | _spelt(Kind.RANK, Script.LATIN, 10, "t", "j", "q", "k κ", "a а α")
    | _spelt(Kind.RANK, Script.RUSSIAN, 11, "в b", "д", "к")
    | _spelt(Kind.ACE_OR_CLUBS, Script.RUSSIAN, ACE, "т")
    | _spelt(Kind.SUIT, Script.LATIN, 0, "c с", "s", "h н η", "d")
    | _spelt(Kind.SUIT, Script.RUSSIAN, 1, "п", "ч", "б")
    | _spelt(Kind.SUIT, Script.SIGN, 0, "♣ ♧", "♠ ♤", "♥ ♡ ❤", "♦ ♢ ◆")
    | {
        text: Symbol(Kind.CARD, card, Script.LATIN, text)
        for name, card in JOKERS.items()
        for text in (name, name.lower(), name.title(), name.title().swapcase())
    }
    # Unicode's playing cards run ♠ ♥ ♦ ♣ from the ace, with a knight between the jack and queen.
    | {
        (text := chr(0x1F0A1 + 16 * row + column)): Symbol(
            Kind.CARD, 16 * suit + value, Script.SIGN, text
        )
        for row, suit in enumerate((1, 2, 3, 0))
        for column, value in enumerate((ACE, *range(2, 12), None, 12, 13))
        if value
    }
)
_NAMES = (
    _spelt(Kind.RANK, Script.LATIN, 2, "two deuce", "three", "four", "five", "six", "seven")
    | _spelt(Kind.RANK, Script.LATIN, 8, "eight", "nine", "ten", "jack knave", "queen", "king")
    | _spelt(Kind.RANK, Script.LATIN, ACE, "ace")
    | _spelt(Kind.RANK, Script.RUSSIAN, 2, *_NUMBER_NAMES)
    | _spelt(Kind.RANK, Script.RUSSIAN, 2, *(_declined(s, "ка ку кой") for s in _NUMBER_STEMS))
    | _spelt(Kind.RANK, Script.RUSSIAN, 11, "валет валета валетом вальт вальта вальтом")
    | _spelt(Kind.RANK, Script.RUSSIAN, 12, "дама даму дамой", "король короля королем")
    | _spelt(Kind.RANK, Script.RUSSIAN, ACE, "туз туза тузом")
    | _spelt(Kind.SUIT, Script.LATIN, 0, "clubs club", "spades spade", "hearts heart")
    | _spelt(Kind.SUIT, Script.LATIN, 3, "diamonds diamond")
    | _spelt(Kind.SUIT, Script.RUSSIAN, 0, *_SUIT_NAMES)
    | _spelt(Kind.SUIT, Script.RUSSIAN, 0, *(_declined(s, _ADJECTIVE) for s in _SUIT_STEMS))
    | _spelt(Kind.CARD, Script.RUSSIAN, 6, "шоха шоху шохой", "кочерга кочергу кочергой")  # 6C, 7C
)

# Full-width letters become plain ones. Emoji selectors and the marks that NFD adds go.
_PLAIN = {wide: wide - 0xFEE0 for wide in range(0xFF10, 0xFF5B)} | dict.fromkeys(
    [0xFE0E, 0xFE0F, 0x20E3, 0x0301, 0x0308]
)
_INVISIBLE = r"\u00ad\u200b-\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff"
_GAP = rf"""\s{_INVISIBLE},;+.:!&|/*_`•·，、()\[\]{{}}"'«»“”„‘’{re.escape(DASHES)}"""

# Patterns are compiled on first use, by `re`, since most programs never need them.
_WORD = f"([^{_GAP}]+)"
_FILLER = (
    r"(?i:\b(?:(?P<comma>and|и(?! т\. ?[дп]\b))|of|the|(?P<RJ>red\s+joker|красный\s+джокер)"
    r"|(?P<BJ>black\s+joker|ч[её]рный\s+джокер))\b)"
    r"|(?<=\d)-?к(?:а|у|ой)\b"  # the ending of «7-ка»
    r"|(?P<void>(?:(?<=\W[♠-♧] )|(?<=^[♠-♧] )|(?<=: ))(?:нет|none|void))\b(?! *\w)"
    r"|(?:(?<=\w[♠-♧CSHDcshdпчбт])|(?<=[a-zа-я]{3}))\?\s*$"  # after a rank, ? may be a card
)
_STAND_INS = {"comma": ",", "void": "-", **{name: name for name in JOKERS}}
_LINE_NUMBER = (
    r"(?m)^[ \t\ufeff(]*(?:[#№] ?\d+\b[.):]?|\d+[):]"
    r"|\d+\.(?!\d|\S*\.\S| +\w{1,2}\. ))"  # not the dot of "8.7♠", of PBN, or of "9. 8. 7♠"
    r"(?=[^\S\n]*[^\s)])"
)
_ITEM_NUMBER = r"(?<![^\s,;])(\d{1,2})[.)](?=\s+\S)"


def blank(found: re.Match[str]) -> str:
    """Spaces in place of a match, so that what follows keeps its position."""
    return " " * len(found[0])


def with_six_on_top(text: str) -> str:
    """The text for a Kozel deck with sixes, whose top card, «кочерга», is 6C and not 7C."""
    return re.sub("(?i)кочерг(?:ой|[ау])", lambda found: "шоха".ljust(len(found[0])), text)


def has_dash(gap: str) -> bool:
    """Whether there is a dash of any length in the gap."""
    return not set(DASHES).isdisjoint(gap)


def without_numbering(text: str) -> str:
    """The text without a number at the head of a line, or numbers that count its items from 1."""
    numbers = [int(number) for number in re.findall(_ITEM_NUMBER, text)]
    if len(numbers) > 1 and numbers == list(range(1, len(numbers) + 1)):
        text = re.sub(_ITEM_NUMBER, blank, text)
    return re.sub(_LINE_NUMBER, blank, text)


def _unfilled(found: re.Match[str]) -> str:
    return _STAND_INS.get(found.lastgroup or "", "").ljust(len(found[0]))


def words(text: str) -> Iterator[Word]:
    """The words of a text. One that is not made of symbols has none."""
    parts = re.split(_WORD, re.sub(_FILLER, _unfilled, text))
    start = 0
    for before, word, after in zip(parts[::2], parts[1::2], parts[2::2], strict=False):
        start += len(before)
        yield Word(word, start, before, after, *_read(word))
        start += len(word)


def symbols(word: str) -> tuple[Symbol, ...]:
    """The symbols of one word, or none if any part of it is unknown."""
    found = []
    for run in re.findall(r"[^\W\d]+|[\W\d]+", re.sub("1[OoОо]", "10", word.translate(_PLAIN))):
        if name := _NAMES.get(run.lower().replace("ё", "е")):
            found.append(name)
            continue
        for letter in re.findall("(?s)10|[BbRr][Jj]|.", run):
            if letter not in _LETTERS:
                return ()
            found.append(_LETTERS[letter])
    return tuple(found)


def suit_named(text: str) -> int | None:
    """The suit that a text names, if it names one suit and nothing else."""
    match symbols(text.strip().removesuffix(".")):
        case [Symbol(kind=Kind.SUIT, number=suit)]:
            return suit
        case [Symbol(kind=Kind.ACE_OR_CLUBS)]:
            return CLUBS
    return None


@lru_cache(maxsize=1024)
def _read(word: str) -> tuple[tuple[Symbol, ...], tuple[Written, ...]]:
    found = symbols(word)
    cards = _card_by_card(found)
    if not cards and _is_prose(found):
        return (), ()
    return found, cards


def _is_prose(found: tuple[Symbol, ...]) -> bool:
    """Whether these are letters that spell a word, such as "cash", and only chance to be cards."""
    if not all(symbol.text.isalpha() and len(symbol.text) == 1 for symbol in found):
        return False
    letters = {symbol.text for symbol in found}
    if "а" in letters and not letters.isdisjoint("вдктВДКТ"):  # as in «да» and «так»
        return True
    return (
        len(found) > 2
        and any(symbol.kind is Kind.SUIT for symbol in found)
        and any(symbol.kind is Kind.RANK and symbol.text.islower() for symbol in found)
    )


def _card_by_card(found: Iterable[Symbol]) -> tuple[Written, ...]:
    cards = []
    rest = iter(found)
    for first in rest:
        if first.kind is Kind.CARD:
            cards.append(Written(first, first))
            continue
        second = next(rest, None)
        if second is None:
            return ()
        sign_first = first.kind is Kind.SUIT and first.script is Script.SIGN
        rank, suit = (second, first) if sign_first else (first, second)
        if rank.kind in (Kind.SUIT, Kind.CARD) or suit.kind in (Kind.RANK, Kind.CARD):
            return ()
        cards.append(Written(rank, suit))
    return tuple(cards)
