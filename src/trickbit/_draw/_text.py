"""A scene as lines of text."""

from trickbit._draw._scene import Scene, Seat

_WIDTH = 80
_INDENT = 14


def draw(scene: Scene) -> str:
    """One row for each seat and trick. An arrow marks the seat on turn, and ? an unseen card."""
    lines = [scene.title]
    for seat in scene.seats:
        lines += _row(f"{'>' if seat.on_turn else ' '} {seat.label}", _runs(seat), " | ")
    for trick in scene.tricks:
        cards = " ".join(card.show() for _, card in trick.plays)
        lines += _row(f"  {trick.label}", [f"{cards}, led by {scene.role} {trick.plays[0][0]}"], "")
    return "\n".join([*lines, *scene.notes])


def _runs(seat: Seat) -> list[str]:
    runs = [" ".join(card.show() for card in group) for group in seat.groups]
    if seat.hidden:
        runs.append(" ".join("?" * seat.hidden))
    return runs or ["-"]


def _row(label: str, runs: list[str], gap: str) -> list[str]:
    lines = [label.ljust(_INDENT) + runs[0]]
    for run in runs[1:]:
        if len(lines[-1] + gap + run) < _WIDTH:
            lines[-1] += gap + run
        else:
            lines.append(" " * _INDENT + run)
    return lines
