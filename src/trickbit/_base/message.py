"""Sentences that keep what they were made from, so that no code has to parse one."""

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
