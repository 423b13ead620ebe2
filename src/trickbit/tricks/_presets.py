"""Ready-made rules. A `trump` is a suit, or for none None, "NT", "grand" or "wenz"."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, SupportsIndex

from trickbit._base import checks
from trickbit._base.arguments import SuitLike
from trickbit._base.suit import Suit, as_suit
from trickbit.tricks._rules import Rules

_NO_TRUMPS = ("n", "nt", "none", "grand", "wenz")
_PARTNERS = (0, 1, 0, 1)
_OF_ITS_COLOUR = {"C": "S", "S": "C", "H": "D", "D": "H"}


def _letter(trump: SuitLike | None) -> str:
    if trump is None or (isinstance(trump, str) and trump.strip().lower() in _NO_TRUMPS):
        return ""
    return str(as_suit(trump))


def _of_rank(ranks: str) -> list[str]:
    return [f"{rank}{suit}" for rank in ranks for suit in Suit]


def _deck(ranks: str, trump: str, top: Sequence[str] = ()) -> dict[str, Any]:
    """The trumps, which are the `top` cards and then the rest of their suit, and the others."""
    suits = {str(s): [f"{r}{s}" for r in ranks if f"{r}{s}" not in top] for s in Suit}
    return {"trumps": [*top, *suits.pop(trump, ())], "suits": suits.values()}


def _ace_ten(ranks: str) -> dict[str, int]:
    """Five ranks at 11, 10, 4, 3 and 2 points."""
    by_rank = zip(ranks, (11, 10, 4, 3, 2), strict=True)
    return {card: points for rank, points in by_rank for card in _of_rank(rank)}


def _alone(declarer: SupportsIndex, seats: int) -> list[int]:
    soloist = checks.integer(declarer, "declarer", 0, seats - 1)
    return [int(seat != soloist) for seat in range(seats)]


def belote(trump: SuitLike | None) -> Rules:
    """Belote: 162 points with the last trick's 10, and 90 more for a capot.

    Belote-rebelote and other declarations are not counted. Without trumps, every card has its
    plain worth, which makes 130 in all.
    """
    suit = _letter(trump)
    top = {f"J{suit}": 20, f"9{suit}": 14} if suit else {}
    return Rules(
        teams=_PARTNERS,
        points=_ace_ten("ATKQJ") | top,
        last_trick=10,
        sweep=90,
        must_trump=True,
        must_overtrump=True,
        partner_excuses=True,
        **_deck("ATKQJ987", suit, list(top)),
    )


def bridge(trump: SuitLike | None) -> Rules:
    """Bridge, or whist: a trick is one point. Seats 0 to 3 are North, East, South and West."""
    return Rules(teams=_PARTNERS, per_trick=1, **_deck("AKQJT98765432", _letter(trump)))


def euchre(trump: SuitLike | None) -> Rules:
    """Euchre with 24 cards and nobody going alone: a trick is one point."""
    suit = _letter(trump)
    bowers = [f"J{suit}", f"J{_OF_ITS_COLOUR[suit]}"] if suit else []
    return Rules(teams=_PARTNERS, per_trick=1, hand_size=5, **_deck("AKQJT9", suit, bowers))


def sueca(trump: SuitLike | None) -> Rules:
    """Sueca: 40 cards and 120 points. The seven ranks next to the ace, and is worth 10."""
    return Rules(teams=_PARTNERS, points=_ace_ten("A7KJQ"), **_deck("A7KJQ65432", _letter(trump)))


def skat(trump: SuitLike | None, declarer: SupportsIndex) -> Rules:
    """A suit game of Skat, or grand for None. The declarer is team 0.

    The two cards of the skat are out of play, so add their points to the declarer's.
    """
    deck = _deck("ATKQ987", _letter(trump), _of_rank("J"))
    return Rules(teams=_alone(declarer, 3), points=_ace_ten("ATKQJ"), **deck)


def schafkopf(trump: SuitLike | None, declarer: SupportsIndex) -> Rules:
    """A solo of Schafkopf, or wenz for None. The declarer is team 0.

    Q is the Ober and J the Unter. Clubs are acorns, spades are leaves and diamonds are bells.
    """
    suit = _letter(trump)
    deck = _deck("ATKQJ987", suit, _of_rank("QJ" if suit else "J"))
    return Rules(teams=_alone(declarer, 4), points=_ace_ten("ATKQJ"), **deck)


class Preset(NamedTuple):
    """A ready-made game."""

    rules: Callable[..., Rules]
    has_declarer: bool = False


PRESETS = {
    "belote": Preset(belote),
    "bridge": Preset(bridge),
    "euchre": Preset(euchre),
    "schafkopf": Preset(schafkopf, has_declarer=True),
    "skat": Preset(skat, has_declarer=True),
    "sueca": Preset(sueca),
}
