"""A deal in Portable Bridge Notation."""

import re

_TAG = re.compile(r'(?i)\s*\[Deal\s+"([^"]*)"\s*\]\s*')
_DEAL = re.compile(r"(?i)\s*(?:([NESW]):\s*)?((?:(?:[^\s.]*+\.){3}[^\s.]*+\s*+){4})")


def hands_of(text: str) -> list[str] | None:
    """North's, East's, South's and West's hands, if the text is a Deal tag or its value."""
    tag = _TAG.fullmatch(text)
    deal = _DEAL.fullmatch(tag[1] if tag else text)
    if deal is None:
        return None
    first = "NESW".index((deal[1] or "N").upper())
    hands = deal[2].split()
    return hands[-first:] + hands[:-first]
