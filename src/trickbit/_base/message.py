"""Sentences that keep what they were made from, so that no code has to parse one.

They are English. `language.py` words them anew from the catalogues, into which
`tests/catalogues.py` collects every template.
"""

from collections.abc import Iterable
from functools import partial
from typing import Any, Self


class Message(str):
    """An English sentence, with the code that names its kind and the fields that fill it.

    `Message("not_held", "seat {seat} does not hold {card}", seat=1, card=card)` is the text
    "seat 1 does not hold QC". A field may itself be a message.
    """

    code: str
    template: str
    fields: dict[str, Any]

    def __new__(cls, code: str, template: str, /, **fields: Any) -> Self:
        message = super().__new__(cls, template.format_map(fields))
        message.code = code
        message.template = template
        message.fields = fields
        return message

    def within(self, template: str, /, **fields: Any) -> "Message":
        """A longer sentence of the same code, in which this one is the field `cause`."""
        return Message(self.code, template, **self.fields | fields | {"cause": self})

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(Message, **self.fields), (self.code, self.template)


def phrase(template: str, /, **fields: Any) -> Message:
    """A message without a code: a part of another, or an error that has the code of its class."""
    return Message("", template, **fields)


def joined(separator: str, parts: Iterable[object]) -> Message:
    """As `str.join`, but each part can still be translated. The separator has no words."""
    fields = {f"part{index}": part for index, part in enumerate(parts)}
    return phrase(separator.join(f"{{{name}}}" for name in fields), **fields)


def N_(template: str) -> str:
    """Marks a template for the catalogues, where it is not written in the call that fills it."""
    return template


class Template(str):
    """A template of which a catalogue needs to know more than its text."""

    context: str | None = None
    counter: str | None = None  # the field whose number chooses among the plural forms


def counted(count: str, template: str) -> str:
    """A template whose words agree, in some language, with the number in the field `count`."""
    marked = Template(template)
    marked.counter = count
    return marked


def meant(context: str, template: str) -> str:
    """A template whose English has another meaning elsewhere."""
    marked = Template(template)
    marked.context = context
    return marked


class CardText(str):
    """Cards as `show` writes them, whose ranks a language may spell in its own letters."""
