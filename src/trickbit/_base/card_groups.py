"""Cards that share the name of their suit: "♠A87 ♥87", "туз, 8 и 7 пик", "SA S8".

A suit stands before its ranks or after them. Each word is read on its own if all of them can be,
or else each phrase between commas, or else the whole text. What two readings fit is refused.
"""

from collections import Counter
from contextlib import suppress
from itertools import zip_longest
from typing import NamedTuple

from trickbit._base.card_words import CLUBS, Kind, Script, Symbol, Word, Written, has_dash
from trickbit._base.errors import TrickbitError


class Part(NamedTuple):
    """A symbol, and the word that it is in."""

    symbol: Symbol
    word: Word


class Group(NamedTuple):
    """A suit and its ranks. A card that has a name of its own is a `head` with no ranks."""

    head: Part
    ranks: list[Part]

    def cards(self) -> list[Written]:
        if self.head.symbol.kind is Kind.CARD:
            return [Written(self.head.symbol, self.head.symbol)]
        return [Written(rank.symbol, self.head.symbol) for rank in self.ranks]


class Habits:
    """How a text writes its suits and ranks, which tells whether a Cyrillic Т is the ace."""

    def __init__(self, words: list[Word]) -> None:
        parts = [Part(symbol, word) for word in words for symbol in word.symbols]
        suits = [at for at, part in enumerate(parts) if part.symbol.kind is Kind.SUIT]
        letters = [parts[at] for at in suits if parts[at].symbol.text in "пчбПЧБ"]
        self._has_other_suits = bool(suits) and not letters
        self._letters_stand_alone = {len(part.word.symbols) for part in letters} == {1}
        self._keeps_case = not any(part.symbol.text in "вдкПЧБ" for part in parts)
        places = [(word.start, at) for word in words for at in range(len(word.symbols))]
        self._beside_a_suit = {place for at in suits for place in places[max(at - 1, 0) : at + 2]}

    def parts(self, word: Word, *, paired: bool) -> list[Part]:
        """The symbols of a word, with each Т settled. If `paired`, "Дт" is one card."""
        parts = []
        for at, symbol in enumerate(word.symbols):
            if symbol.kind is Kind.ACE_OR_CLUBS:
                if paired and len(word.cards) == 1:
                    is_ace = at == 0 or word.symbols[0].kind is Kind.SUIT
                else:
                    is_ace = self._is_ace(word, at)
                if is_ace:
                    symbol = symbol._replace(kind=Kind.RANK)
                else:
                    symbol = symbol._replace(kind=Kind.SUIT, number=CLUBS)
            parts.append(Part(symbol, word))
        return parts

    def _is_ace(self, word: Word, at: int) -> bool:
        is_capital = word.symbols[at].text.isupper()
        if self._has_other_suits:  # as in "♠Т8" and "т пик"
            if is_capital or (word.start, at) in self._beside_a_suit:
                return True
        elif self._letters_stand_alone and len(word.symbols) > 1:  # as in "п т8"
            return True
        elif self._keeps_case:  # as in "пТ8 тК"
            return is_capital
        raise word.refusal(
            "ambiguous_ace",
            "{text!r} at character {position} is ambiguous: Т is both the ace and clubs. Write "
            "ranks in capitals and suits in small letters, or suits as signs",
        )


def cards(words: list[Word]) -> list[Written]:
    """The cards of a text, all of whose words are made of symbols."""
    habits = Habits(words)
    if by_word := _unit_by_unit([[word] for word in words], habits):
        return by_word
    by_phrase = _unit_by_unit(_phrases(words), habits)
    if not by_phrase:
        return _checked_cards(_groups_of(words, habits))
    whole = _unit_by_unit([words], habits)
    if whole and [one.card for one in whole] != [one.card for one in by_phrase]:
        raise _ambiguous_order(words[-1])  # as in "♠ 8, 9 ♥ 7 ♦ A ♣"
    return by_phrase


def _unit_by_unit(units: list[list[Word]], habits: Habits) -> list[Written]:
    """The cards if each unit can be read on its own, and otherwise none."""
    with suppress(TrickbitError):
        found = [_groups_of(unit, habits) for unit in units]
        if all(any(group.cards() for group in unit) for unit in found):
            return _checked_cards([group for unit in found for group in unit])
    return []


def _phrases(words: list[Word]) -> list[list[Word]]:
    phrases = [[words[0]]]
    for word in words[1:]:
        if any(mark in word.before for mark in ",;\n"):
            phrases.append([])
        phrases[-1].append(word)
    return phrases


def _groups_of(unit: list[Word], habits: Habits) -> list[Group]:
    """The groups of some words in which every suit is on the same side of its ranks."""
    opening = next((word for word in unit if word.symbols[0].kind is not Kind.CARD), unit[0])
    suit_first = habits.parts(opening, paired=True)[0].symbol.kind is Kind.SUIT
    found: list[Group] = []
    waiting: list[Part] = []
    for word, following in zip_longest(unit, unit[1:]):
        # Before a suit on its own, as in "КТ п", a word is ranks and not a card.
        before_suit = following and "Т" in word.text and following.text in "пчбт"
        parts = habits.parts(word, paired=not suit_first and not before_suit)
        # In "♠A 8♥ 7", the 8 is a spade by its place and a heart by its look.
        ends = (parts[0].symbol.kind, parts[-1].symbol.kind)
        if ends == ((Kind.RANK, Kind.SUIT) if suit_first else (Kind.SUIT, Kind.RANK)):
            raise _ambiguous_order(word)
        if ":" in word.after and not suit_first:  # A colon puts a suit before its ranks.
            raise _ambiguous_order(word)
        for part in parts:
            if part.symbol.kind is not Kind.RANK:
                if waiting and part.symbol.kind is Kind.CARD:
                    raise _no_suit(waiting[0])
                found.append(Group(part, waiting))
                waiting = []
            elif not suit_first:
                waiting.append(part)
            elif found[-1].head.symbol.kind is Kind.SUIT:
                found[-1].ranks.append(part)
            else:
                raise _no_suit(part)
    if waiting:
        raise _no_suit(waiting[0])
    return found


def _ambiguous_order(word: Word) -> TrickbitError:
    return word.refusal(
        "ambiguous_order",
        "{text!r} at character {position} is ambiguous: write every suit before its ranks, or "
        "every suit after them",
    )


def _no_suit(rank: Part) -> TrickbitError:
    return rank.word.refusal("no_suit", "{text!r} at character {position} has no suit")


def _checked_cards(found: list[Group]) -> list[Written]:
    suited = [group for group in found if group.head.symbol.kind is Kind.SUIT]
    _refuse_lost_ranks(suited)
    _refuse_lost_suits(suited)
    return [card for group in found for card in group.cards()]


def _refuse_lost_ranks(suited: list[Group]) -> None:
    """An empty suit needs a dash, but in a diagram that gives each suit's sign or letter once."""
    heads = [group.head.symbol for group in suited]
    is_diagram = sorted(head.number for head in heads) == [0, 1, 2, 3]
    is_diagram &= all(len(head.text) == 1 for head in heads)
    # With no capital Т to show how the writer spells an ace, the т of "п т 8 7" may be one.
    if any(head.text == "т" for head in heads):
        is_diagram &= any(rank.symbol.text == "Т" for group in suited for rank in group.ranks)
    for head, ranks in suited:
        is_marked = has_dash(head.word.before + head.word.after)
        if not ranks and not is_diagram and not (is_marked and len(suited) > 1):
            raise head.word.refusal(
                "no_rank",
                "{text!r} at character {position} names a suit and no rank; "
                "write a dash for a suit that is empty",
            )


def _refuse_lost_suits(suited: list[Group]) -> None:
    """Where cards are written one by one, a rank on its own has lost its suit: "AS K QH"."""
    times_named = Counter(group.head.symbol.number for group in suited)
    alone = sum(len(group.ranks) == 1 for group in suited)
    grouped = sum(len(group.ranks) for group in suited) - alone
    is_one_by_one = alone > grouped and max(times_named.values(), default=0) > 1
    has_signs = any(group.head.symbol.script is Script.SIGN for group in suited)
    for head, ranks in suited:
        is_letter = len(head.symbol.text) == 1 and head.symbol.script is not Script.SIGN
        if is_letter and has_signs and head.symbol.text in "Dd" and len(ranks) != 1:
            raise head.word.refusal(
                "ambiguous_queen",
                "{text!r} at character {position} is ambiguous: among suit signs a D may be the "
                "queen. Write Q or ♦",
            )
        loose = [rank for rank in ranks if rank.word is not head.word]
        is_whole_card = is_letter and len(head.word.symbols) == 2
        if len(ranks) > 1 and loose and (is_one_by_one or is_whole_card):
            raise _no_suit(loose[0])
