"""Messages in the reader's language, from the gettext catalogues in `locale/`.

The language belongs to the thread or task that chose it with `speaking`. Only `said` and `tr`
heed it: `str` of an error, an event or any other value is English always.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from trickbit._base import checks
from trickbit._base.errors import TrickbitError, message_of
from trickbit._base.message import N_, CardText, Message, Template, phrase
from trickbit._base.suit import Suit

if TYPE_CHECKING:
    from gettext import GNUTranslations

ENGLISH = "en"
LANGUAGES = (ENGLISH, "ru")
FOLDER = Path(__file__).parent.parent / "locale"

YOU = phrase("You")
"""The reader's name. As the field `who`, it chooses a sentence's entry in the context "you"."""

_RANKS = N_("J Q K A")
_RANK = r"\b[TJQKA](?=[CSHD♣♠♥♦]?(?!\w))"  # and so not a joker's J
_NUMBER = N_("1,000.5 (how a number is written)")

_current = ContextVar("language", default=ENGLISH)


def best_of(wishes: Iterable[str]) -> str | None:
    """The first that we speak of some tags or locales, such as "ru-RU" and "ru_RU.UTF-8"."""
    names = (re.split(r"[-_.@]", wish.strip().lower(), maxsplit=1)[0] for wish in wishes)
    return next((name for name in names if name in LANGUAGES), None)


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """Chooses the language of this thread or task, for the block."""
    if not isinstance(language, str):
        raise TypeError(f"language must be text, not {checks.brief(language)}")
    if (known := best_of([language])) is None:
        raise TrickbitError._of(
            "unknown_language",
            "unknown language {given}: choose from {languages}",
            given=checks.brief(language),
            languages=", ".join(LANGUAGES),
        )
    token = _current.set(known)
    try:
        yield
    finally:
        _current.reset(token)


def speaks_english() -> bool:
    """Whether the current language is that of the templates themselves."""
    return _current.get() == ENGLISH


def tr(template: str, /, **fields: Any) -> str:
    """A template in the current language, filled at once."""
    if speaks_english():
        return template.format_map(fields)
    return _filled(template, fields)


def said(value: object) -> str:
    """A message, an error, cards or a suit in the current language. Of anything else, its `str`."""
    if speaks_english():
        return str(value)
    if isinstance(value, BaseException):
        value = message_of(value)
    if isinstance(value, Message):
        return _filled(value.template, value.fields)
    if isinstance(value, CardText):
        letters = dict(zip(_RANKS.split(), translated(_RANKS).split(), strict=True), T="10")
        return re.sub(_RANK, lambda rank: letters[rank[0]], value)
    if isinstance(value, Suit):
        return value.sign
    if hasattr(value, "show") and not isinstance(value, type):  # a card or a hand
        return said(CardText(value.show()))
    return str(value)


def show(cards: Any) -> str:
    """A card or a hand as `show` writes it, in the current language."""
    return said(CardText(cards.show()))


def translated(template: str, fields: Mapping[str, Any] | None = None) -> str:
    """The catalogue's entry that suits these fields, not yet filled."""
    if speaks_english() or not template:
        return template
    catalogue, fields = _catalogue(_current.get()), fields or {}
    marked = template if isinstance(template, Template) else Template(template)
    context = "you" if _is_you(fields.get("who")) else marked.context
    if marked.counter is None:
        return catalogue.pgettext(context, template) if context else catalogue.gettext(template)
    number = abs(fields[marked.counter])
    if context:
        return catalogue.npgettext(context, template, template, number)
    return catalogue.ngettext(template, template, number)


def _is_you(name: object) -> bool:
    return isinstance(name, Message) and name.template == YOU.template


def _filled(template: str, fields: Mapping[str, Any]) -> str:
    wrapped = {name: _Field(value) for name, value in fields.items()}
    return translated(template, fields).format_map(wrapped)


class _Field:
    """A value as `str.format` should write it in the current language."""

    def __init__(self, value: Any) -> None:
        self.value = value

    def __getitem__(self, key: Any) -> "_Field":
        return _Field(self.value[key])

    def __repr__(self) -> str:
        return repr(self.value)

    def __format__(self, spec: str) -> str:
        if type(self.value) not in (int, float):
            return format(said(self.value), spec)
        sample = translated(_NUMBER)
        return format(self.value, spec).translate({ord(","): sample[1], ord("."): sample[5]})


@cache
def _catalogue(language: str) -> "GNUTranslations":
    import gettext

    with (FOLDER / f"{language}.mo").open("rb") as file:
        return gettext.GNUTranslations(file)
