"""Cards as people type and read them. Here a card is its index.

This is the one parser. `card_words` has the spellings and `card_groups` the cards that share a
suit. Clean text, which `card_text.hpp` reads faster, means the same here.
"""

import re
from collections.abc import Iterable
from itertools import pairwise, zip_longest

from trickbit._base import card_groups, card_words
from trickbit._base.card_words import (
    JOKERS,
    RANK_LETTERS,
    SUIT_LETTERS,
    SUIT_SIGNS,
    Kind,
    Script,
    Word,
    Written,
    has_dash,
)
from trickbit._base.errors import TrickbitError
from trickbit._base.message import Message

MAX_TEXT = 4096
"""The longest text, in characters, that is read as cards."""

NAMES = {
    16 * suit + value: rank + letter
    for suit, letter in enumerate(SUIT_LETTERS)
    for value, rank in enumerate(RANK_LETTERS, 2)
} | {card: name for name, card in JOKERS.items()}
BY_NAME = {name: card for card, name in NAMES.items()}
_RUSSIAN = str.maketrans(dict(zip("TJQKACSHD", ["10", *"ВДКТтпчб"], strict=True)))
_BY_RUSSIAN_NAME = {NAMES[card].translate(_RUSSIAN): card for card in NAMES if card & 15}

_NO_CARDS = r"[\s,;+\u200b\ufeff]*"
_PBN = r"""[\s"']*+([^\s."']*\.[^\s."']*\.[^\s."']*\.[^\s."']*)[\s"']*"""


def parse(text: str) -> list[int]:
    """The cards of a text, in order. Repeats are for the caller to judge."""
    if len(text) > MAX_TEXT:
        template = "text of {length} characters is past the limit of {limit}"
        raise TrickbitError(Message("too_long", template, length=len(text), limit=MAX_TEXT))
    names = text.split()
    for spellings in (BY_NAME, _BY_RUSSIAN_NAME):
        if all(name in spellings for name in names):
            return [spellings[name] for name in names]
    unnumbered = card_words.without_numbering(text)
    words = list(card_words.words(unnumbered))
    _refuse_unknown(words, text)
    if all(word.cards for word in words):
        cards = [card for word in words for card in word.cards]
    elif not (cards := _pbn_cards(unnumbered)):
        _refuse_initials(words, unnumbered)
        _refuse_short_words(words)
        _refuse_kings_like_clubs(words)
        cards = card_groups.cards(words)
    if has_dash(text):
        _refuse_ranges(words)
    _refuse_aces_like_tens(cards, words)
    _refuse_tens_like_aces(words)
    return [written.card for written in cards]


def _refuse_unknown(words: list[Word], text: str) -> None:
    if not words and not re.fullmatch(_NO_CARDS, text):
        words = [Word(text.strip(), len(text) - len(text.lstrip()), "", "", (), ())]
    for word in words:
        if word.text.lower() in ("joker", "джокер"):
            template = "{text!r} at character {position} is ambiguous: write RJ or BJ"
            raise word.refusal("ambiguous_joker", template)
        if not word.symbols:
            raise word.refusal(
                "unknown_card",
                "unknown card {text!r} at character {position}: write a rank and a suit, as in "
                "QC, 10h or Дт",
            )
        if ":" in word.after and (word.cards or word.symbols[-1].kind is Kind.RANK):
            raise word.refusal(
                "ambiguous_label",
                "{text!r} at character {position} is ambiguous: before a colon it may be a name",
            )


def _refuse_initials(words: list[Word], text: str) -> None:
    """Refuses «В.Ч.», which is as likely a player as the jack of hearts."""
    for found in re.finditer(rf"(?<!\S){card_words.INITIALS}", text):
        letters = [word for word in words if word.start in range(*found.span())]
        if any(word.symbols[0].kind is not Kind.RANK for word in letters):
            raise (
                letters[0]
                ._replace(text=found[0])
                .refusal(
                    "ambiguous_label",
                    "{text!r} at character {position} is ambiguous: it may be a name's initials",
                )
            )


def _refuse_short_words(words: list[Word]) -> None:
    """Refuses a letter that may be a word of the sentence: «туз с королём», "a king"."""
    spells_ranks = any(word.spells_out(Kind.RANK) for word in words)
    spells_suits = any(word.spells_out(Kind.SUIT) for word in words)
    for word, following in zip_longest(words, words[1:]):
        runs_on = following is not None and word.after.isspace()
        suit = following.text.lower() if runs_on and following.spells_out(Kind.SUIT) else ""
        before_rank = runs_on and following.spells_out(Kind.RANK)
        match word.text:
            case "с":
                is_word = True
            case "а":
                is_word = spells_ranks or spells_suits
            case "в":  # «в червях» and «в черви», but «в червей» is the jack
                is_word = spells_ranks or suit.endswith(("х", "и", "ы"))
            case "к" | "a" | "at":
                is_word = spells_ranks
            case "A" | "А" | "В" | "К" | "С":
                is_word = before_rank or suit.endswith("х")
            case _:
                is_word = False
        if is_word:
            raise word.refusal(
                "ambiguous_word",
                "{text!r} at character {position} is ambiguous: it may be a word and no part of a "
                "card. Leave it out, or spell out the rank or the suit",
            )


def _refuse_kings_like_clubs(words: list[Word]) -> None:
    """Refuses the к of «Дк», or of «7к» beside «8п», which may stand for крести."""
    ranks = "10|[6-9ВДКТвдкт]" if any(word.cards for word in words) else "[ВДКТ]"
    for word in words:
        if re.fullmatch(f"(?:{ranks})к", word.text):
            raise word.refusal(
                "ambiguous_king",
                "{text!r} at character {position} is ambiguous: к is the king. Write clubs as т "
                "or ♣",
            )


def _refuse_ranges(words: list[Word]) -> None:
    """A dash may join cards, as in "A-8-7", but "7-10" may also mean the four from 7 to 10."""
    for low, high in pairwise(words):
        if not has_dash(low.after) or has_dash(low.before) or has_dash(high.after):
            continue
        symbols = low.symbols + high.symbols
        values = [symbol.number for symbol in symbols if symbol.kind is Kind.RANK]
        suits = {symbol.number for symbol in symbols if symbol.kind is Kind.SUIT}
        if len(values) == 2 and len(suits) < 2 and values[1] > values[0] + 1:
            raise low.refusal(
                "ambiguous_range",
                "the dash after {text!r} at character {position} is ambiguous: it may mean a run "
                "of cards. Write each card",
            )


def _pbn_cards(text: str) -> list[Written]:
    """The cards of "A87.87.987.", which gives the ranks of ♠ ♥ ♦ ♣; of any other text, none."""
    if not (found := re.fullmatch(_PBN, text)):
        return []
    cards = []
    for suit, holding in zip(card_words.symbols("♠♥♦♣"), found[1].split("."), strict=True):
        ranks = card_words.symbols(holding)
        is_empty = holding in ("", *card_words.DASHES)
        if not (ranks or is_empty) or any(rank.kind in (Kind.SUIT, Kind.CARD) for rank in ranks):
            return []
        cards += [Written(rank, suit) for rank in ranks]
    return cards


def _refuse_aces_like_tens(cards: list[Written], words: list[Word]) -> None:
    """Refuses a Cyrillic Т, the ace, where it may have been typed for the Latin T, the ten."""
    aces = [card for card in cards if card.rank.text in "Тт"]
    if not aces:
        return
    # One who types an ace as the look-alike А does not also type it as Т.
    latin_ranks = "Аа" if all(word.cards for word in words) else "АаAaQqJj"
    among_latin = any(card.rank.text in latin_ranks for card in cards)
    for ace in aces:
        if among_latin or ace.suit.script is Script.LATIN:
            word = next(word for word in words if ace.rank.text in word.text)
            raise word.refusal(
                "ambiguous_ace_or_ten",
                "{text!r} at character {position} is ambiguous: a Cyrillic Т among Latin cards. "
                "Write 10 for the ten, or A for the ace",
            )


def _refuse_tens_like_aces(words: list[Word]) -> None:
    """Refuses a Latin T, the ten, among Cyrillic cards, whose Т is the ace."""
    ten = next((word for word in words if any(s.text in "Tt" for s in word.symbols)), None)
    if ten and any(
        symbol.script is Script.RUSSIAN and symbol.kind is not Kind.CARD
        for word in words
        for symbol in word.symbols
    ):
        raise ten.refusal(
            "ambiguous_ten_or_ace",
            "{text!r} at character {position} is ambiguous: a Latin T among Cyrillic cards. "
            "Write 10 for the ten, or the Cyrillic letter for the ace",
        )


def refuse_mixed_tens(texts: Iterable[str]) -> None:
    """Refuses a Latin T among Cyrillic cards, in texts that were parsed one by one."""
    text = " ".join(texts)
    if not text.isascii() and "t" in text.lower():
        _refuse_tens_like_aces(list(card_words.words(text)))


def show(card: int, ascii: bool) -> str:
    """A card for people: the ten is 10, and the suit a sign unless `ascii`."""
    name = NAMES[card]
    if name in JOKERS:
        return name
    return name[0].replace("T", "10") + (name[1] if ascii else SUIT_SIGNS[card >> 4])
