"""A scene as SVG. It has no ids or style sheets, since a notebook puts many on one page."""

from collections.abc import Iterable
from html import escape
from typing import SupportsIndex

from trickbit._base.scene import Groups, Scene, Seat, Trick, by_suit, shown, suit_of
from trickbit._base.suit import Suit

_WIDE, _TALL = 38, 54  # a card
_STEP, _GAP = 24, 20  # from one card of a run to the next, and what a new run adds
_MARGIN, _LABEL, _ROW, _LINE = 14, 88, 62, 20
_LETTER = 7.5  # a generous mean width of a note's letters
_FELT, _CHALK, _GOLD, _RED, _BLACK = "#1f5c41", "#f2f5f0", "#ffd166", "#c4161c", "#1a1a1a"
# Drawn in a 20 by 20 box, because fonts may lack the signs or turn them into emoji.
_PIPS: dict[int | None, str] = {
    Suit.CLUBS: "M10 0a4.6 4.6 0 0 0-3.6 7.4A4.7 4.7 0 1 0 9 13.6Q8.6 18 6 20h8q-2.6-2-3-6.4"
    "a4.7 4.7 0 1 0 2.6-6.2A4.6 4.6 0 0 0 10 0z",
    Suit.SPADES: "M10 0C7 5 1 8 1 12.4c0 4.4 6 5 8 1.8Q8.6 18 6 20h8q-2.6-2-3-5.8"
    "c2 3.2 8 2.6 8-1.8C19 8 13 5 10 0z",
    Suit.HEARTS: "M10 20C7 14 .5 11 .5 5.8C.5 0 8.4-.8 10 5c1.6-5.8 9.5-5 9.5.8"
    "C19.5 11 13 14 10 20z",
    Suit.DIAMONDS: "M10 0l8 10-8 10-8-10z",
    None: "M10 0l2.9 6.7 7.1.7-5.4 4.8 1.6 7.1-6.2-3.7-6.2 3.7 1.6-7.1L0 7.4l7.1-.7z",
}


def draw_cards(cards: Iterable[SupportsIndex]) -> str:
    """Cards alone, on no background."""
    groups = by_suit(cards)
    title = " ".join(map(shown, groups)) or "no cards"
    shapes, right = _fan(groups, 0, None, 1, 1)
    return _document(right + 1, _TALL + 2, title, shapes)


def draw(scene: Scene) -> str:
    """A row for each seat and one for the tricks. Cards that may not be played are grey."""
    shapes = [
        _words(scene.title, _MARGIN, _MARGIN + 14, _CHALK, 'font-size="16" font-weight="bold"')
    ]
    width = _MARGIN + round(_LETTER * max(map(len, [*scene.notes, scene.title + 8 * " "])))
    y = _MARGIN + 28
    for seat in scene.seats:
        row, right = _seat(seat, y)
        shapes += row
        width, y = max(width, right), y + _ROW
    for trick in scene.tricks:
        row, right = _trick(trick, scene.role, y + 6)
        shapes += row
        width, y = max(width, right), y + _ROW + _LINE
    for note in scene.notes:
        y += _LINE
        shapes.append(_words(note, _MARGIN, y - 4, _CHALK))
    width, height = width + _MARGIN, y + _MARGIN
    felt = f'<rect width="{width}" height="{height}" rx="10" fill="{_FELT}"/>'
    return _document(width, height, scene.title, [felt, *shapes])


def _seat(seat: Seat, y: int) -> tuple[list[str], int]:
    shapes, right = _fan(seat.groups, seat.hidden, seat.legal, _MARGIN + _LABEL, y)
    middle = y + _TALL // 2
    shapes.append(_words(seat.label, _MARGIN + 14, middle + 5, _GOLD if seat.on_turn else _CHALK))
    if seat.on_turn:
        shapes.append(f'<path d="M{_MARGIN} {middle - 6}l9 6-9 6z" fill="{_GOLD}"/>')
    return shapes, right


def _trick(trick: Trick, role: str, y: int) -> tuple[list[str], int]:
    shapes = [_words(trick.label, _MARGIN + 14, y + _TALL // 2 + 5, _CHALK)]
    x = _MARGIN + _LABEL
    for seat, card in trick.plays:
        small = 'font-size="11" text-anchor="middle"'
        caption = _words(f"{role} {seat}", x + _WIDE // 2, y + _TALL + 13, _CHALK, small)
        shapes += [_face(card, x, y, "#fff"), caption]
        x += _WIDE + 14
    return shapes, x - 14


def _fan(
    groups: Groups, hidden: int, legal: Iterable[SupportsIndex] | None, x: int, y: int
) -> tuple[list[str], int]:
    """The shapes of overlapping cards, and where they end."""
    shapes, right = [], x
    for group in groups:
        for card in group:
            shapes.append(
                _face(card, x, y, "#fff" if legal is None or card in legal else "#b9c2bc")
            )
            x, right = x + _STEP, x + _WIDE
        x += _GAP
    for _ in range(hidden):
        shapes.append(_blank(x, y, "#35558f", _CHALK))
        x, right = x + _STEP, x + _WIDE
    return shapes, right


def _blank(x: int, y: int, fill: str, edge: str) -> str:
    return (
        f'<rect x="{x}" y="{y}" width="{_WIDE}" height="{_TALL}" rx="4" fill="{fill}" '
        f'stroke="{edge}"/>'
    )


def _face(card: SupportsIndex, x: int, y: int, paper: str) -> str:
    ink = _RED if int(card) >> 5 else _BLACK
    name, suit = shown([card]), suit_of(card)
    rank = name if suit is None else name[:-1]
    font = 'font-size="15" font-weight="bold" text-anchor="middle"'
    if len(rank) > 1:
        font += ' letter-spacing="-1"'
    return (
        f"<g><title>{name}</title>{_blank(x, y, paper, '#555')}"
        f"{_words(rank, x + 12, y + 18, ink, font)}"
        f'<path transform="translate({x + 4} {y + 25}) scale(.8)" d="{_PIPS[suit]}" '
        f'fill="{ink}"/></g>'
    )


def _words(text: str, x: int, y: int, colour: str, font: str = 'font-size="13"') -> str:
    return f'<text x="{x}" y="{y}" fill="{colour}" {font}>{escape(text)}</text>'


def _document(width: int, height: int, title: str, shapes: list[str]) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img" font-family="Arial, DejaVu Sans, sans-serif">'
        f"<title>{escape(title)}</title>{''.join(shapes)}</svg>"
    )
