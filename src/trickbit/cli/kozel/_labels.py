"""The words of a file that are not cards: titles, names, seats and statements of the trump.

A label is passed over only if it cannot change a verdict.
"""

import dataclasses
import re
from collections.abc import Sequence
from itertools import pairwise
from typing import TypeVar

from trickbit import kozel
from trickbit._base import card_words
from trickbit._base.card_words import Kind, Script, Word
from trickbit._base.checks import brief
from trickbit.cli._statements import SEAT, TRUMP, compass_seats, seat_named, stated_trump
from trickbit.cli.kozel._entries import SEATS, Reading, refusal
from trickbit.kozel._rules import PRESETS

T = TypeVar("T")

_OPTIONS = "|".join(option.name.replace("_", ".") for option in dataclasses.fields(kozel.Redeal))
RULE = rf"presets?|rules|правила|пресет|deck|колода|ranks|{_OPTIONS}"
TEAM = re.compile(
    r"(?i)\b(?:teams?|partners?|команд[аы]|партн[её]ры?|напарник|пара|ns|ew|сю|вз)\b"
    r"|^\W*(?:we|us|they|them|мы|они|side|seats)\W*$|\b(?:we|us|мы)\b.*\b(?:they|them|они)\b"
    r"|\b(?:they|them|они)\b.*\b(?:we|us|мы)\b"
)

_DATE = re.compile(r"\b(?:\d{4}[-./]\d\d?[-./]\d\d?|\d\d?[-./]\d\d?[-./]\d{2,4}\b)(?![.\d])")
_BEFORE_SUIT = r"(?i)suit|масть|^\W*(?:or|или)\b"
_EVERYDAY_WORDS = ("club", "spade", "heart", "diamond")
_RANKS_AND_LETTERS = r"(?:(?:10|[6-9TJQKAВДКТ])[^\W\d]){5,}"
_SEVERAL_OF_A_RANK = (
    r"(?i)(?:туз|валет|вальт)(?:ы|ов)|корол(?:и|ей)|дамы?|(?:шест[её]р|сем[её]р|восьм[её]р|девят|десят)"
    r"(?:ки|ок)|(?:ace|king|queen|jack|ten|nine|eight|seven|sixe)s"
)
_CARDS_IN_A_TRY = 3
_CARDS_IN_A_HAND = 5


def is_label(text: str) -> bool:
    """Whether a text is words or numbers, and no try at writing cards, however mistyped."""
    likeness = 0.0
    for word in card_words.words(_DATE.sub("", text)):
        likeness += _likeness(word)
        if likeness >= _CARDS_IN_A_TRY:
            return False
    return True


def has_a_card(text: str) -> bool:
    """Whether a text has a word that can only be a card, such as "7S" or "A♠"."""
    return any(_likeness(word) >= _CARDS_IN_A_TRY for word in card_words.words(text))


def has_a_hand(text: str) -> bool:
    """Whether a text has more cards than words such as "as" and "ah" could make by chance."""
    return sum(len(word.cards) for word in card_words.words(text)) >= _CARDS_IN_A_HAND


def _likeness(word: Word) -> float:
    """How much a word looks like cards: "7S" wholly, "as" and "8X" a little, "Anna" not at all."""
    if word.text.lower() in _EVERYDAY_WORDS:
        return 0
    if re.fullmatch(_SEVERAL_OF_A_RANK, word.text):
        return 1.5
    is_letters = word.text.isalpha()
    if word.text.isdigit():
        in_pbn = word.before == "." or word.after == "."
        return 1 if in_pbn else 0.5 if word.symbols else 0
    if word.symbols:
        is_sure = word.cards and (not is_letters or len(word.cards) > 2)
        return _CARDS_IN_A_TRY if is_sure else 1.5 if _is_suit_name(word) else 1
    if is_letters and not (word.text.isupper() or len(word.text) == 2):
        return 0
    # What is left is mistyped cards if it is mostly their letters.
    known = sum(bool(card_words.symbols(letter)) for letter in word.text)
    if len(word.text) <= 3:
        return 0 if not known else 0.4 if is_letters and word.text.islower() else 1
    is_close = 4 * known >= 3 * len(word.text) or re.fullmatch(_RANKS_AND_LETTERS, word.text)
    return known / 2 if is_close and not is_letters else 0


def _is_suit_name(word: Word) -> bool:
    if len(word.symbols) != 1 or word.symbols[0].kind is not Kind.SUIT:
        return False
    is_spelt_out = len(word.text) > 1 and word.text.lower() not in _EVERYDAY_WORDS
    return is_spelt_out or word.symbols[0].script is Script.SIGN


def is_title(line: str) -> bool:
    """Whether a whole line is a label. One with nothing but card symbols is a short hand."""
    words = [word for word in card_words.words(line) if not word.text.isdigit()]
    is_prose = any(_likeness(word) < 0.5 for word in words)
    if _introduces_cards(line):
        return False
    return is_label(line) and (is_prose or all(map(_is_suit_name, words)))


def _introduces_cards(line: str) -> bool:
    """Whether a name is followed by cards alone, however few: «Аня: Тп», "Anna: four queens"."""
    rest = "".join(re.split(r"[:;,|\t—–]| - ", line, maxsplit=1)[1:])
    words = [word for word in card_words.words(rest) if word.text.lower() not in ("две", "все")]
    several = [word for word in words if re.fullmatch(_SEVERAL_OF_A_RANK, word.text)]
    if not all(word.symbols or word in several for word in words):
        return False
    has_rank = any(word.spells_out(Kind.RANK) for word in words)
    has_suit = any(map(_is_suit_name, words))
    return bool(several) or any(word.cards for word in words) or (has_rank and has_suit)


def pass_over(label: str, reading: Reading) -> None:
    """Refuses a label that might change a verdict."""
    if not reading.is_trump_given and _may_name_trump(label):
        raise refusal(
            "may_be_trump",
            "{label} may name the trump. Write it as in 'trump: H', head its column 'trump', or "
            "give --trump",
            label=brief(label.strip()),
        )
    _refuse_rules_and_teams(label, reading)


def pass_over_comment(comment: str, reading: Reading) -> None:
    """A comment may say anything, but for another trump, other rules, or who are partners."""
    if has_a_hand(comment):  # a row that has been put aside
        return
    if TRUMP.search(comment) and not reading.is_trump_given:
        names = filter(_is_suit_name, card_words.words(comment))
        suits = {name.symbols[0].number for name in names}
        if {stated_trump(comment)[0], *suits} - {None, reading.trump}:
            template = "the comment {comment} names a trump. Remove its #, or give --trump"
            raise refusal("may_be_trump", template, comment=brief(comment.strip()))
    _refuse_rules_and_teams(comment, reading)


def _refuse_rules_and_teams(label: str, reading: Reading) -> None:
    if _may_set_rules(label, reading.rules):
        raise rules_refusal(label)
    if reading.judges_teams and _may_name_partners(label):
        raise teams_refusal(label)


def _may_set_rules(label: str, rules: kozel.Rules) -> bool:
    if not re.search(rf"(?i)\b(?:{RULE})\b", label):
        return False
    presets = [PRESETS[word] for word in re.findall(r"\w+", label.lower()) if word in PRESETS]
    if presets and not re.search(_OPTIONS, label):
        return any(preset != rules for preset in presets)
    return bool(re.search(rf"(?i)\b(?:{RULE})\W?\s*[:=]", label))


def _may_name_partners(label: str) -> bool:
    if TEAM.search(label) or len(compass_seats(label)) > 1:
        return True
    # Letters and numbers, as in "N S E W", say nothing new while they keep the order of play.
    seats = [seat_named(name) or 0 for name in re.findall(rf"(?i)\b{SEAT}\b", label)]
    seats = seats or [int(number) for number in re.findall(r"\b[0-4]\b", label)]
    return len(seats) == SEATS and any((b - a) % SEATS != 1 for a, b in pairwise(seats))


def _may_name_trump(label: str) -> bool:
    words = list(card_words.words(label))
    if words and card_words.suit_named(words[-1].text) is not None:
        # A last letter is a suit in "suit H", "Стол 1: ч" and "H", but not in "Table C".
        last = words[-1]
        is_set_off = ":" in last.before or last.text in "пчбт" or re.search(_BEFORE_SUIT, label)
        if len(words) == 1 or is_set_off:
            return True
    return bool(TRUMP.search(label)) or (is_label(label) and any(map(_is_suit_name, words)))


def rules_refusal(label: str) -> Exception:
    """The error for a label or a column that seems to set the rules."""
    template = "{label} may set the rules. Remove it, and give --preset, --rules or --redeal"
    return refusal("may_be_rules", template, label=brief(label.strip()))


def teams_refusal(label: str) -> Exception:
    """The error for a label or a column that seems to say who are partners."""
    template = (
        "{label} may say who are partners, and these rules judge a team's cards. Label the four "
        "hands N, E, S, W or seat 1 to seat 4 instead"
    )
    return refusal("may_be_teams", template, label=brief(label.strip()))


def seated(hands: Sequence[T], seats: Sequence[int | None]) -> tuple[T, ...]:
    """Four hands in the order of play: by their seats, or as written if they have none."""
    named = [seat for seat in seats if seat is not None]
    if len(named) < 2:
        return tuple(hands)
    if len(set(named)) != len(hands):
        raise refusal("seats", "the labels of a deal must name four different seats, or none")
    return tuple(hands[named.index(seat)] for seat in sorted(named))
