"""The rules of a point-trick game."""

cimport cython

from trickbit._core.arguments cimport flag, integer
from trickbit._core.cards cimport card_index, make_card, make_hand
from trickbit.tricks cimport _cpp as cpp

from collections.abc import Iterable, Mapping, Set
from itertools import islice

from trickbit._base import checks
from trickbit._base.errors import TrickbitError, located
from trickbit._core.cards import as_cards
from trickbit._game.value import rebuild, text_of


@cython.final
@cython.no_gc
cdef class Rules:
    """Rules(*, teams, suits, trumps='', points=None, per_trick=0, last_trick=0, sweep=0,
    must_trump=False, must_overtrump=False, must_undertrump=False, partner_excuses=False,
    hand_size=None)\n--\n
    How the cards of a game are played and scored. It never changes.

    A seat must always follow the suit led, and the trumps count as one suit. The highest trump
    takes the trick, or else the highest card of the suit led, and its seat leads next.

    Args:
        teams: The team of each seat, 0 or 1, in the order of play. There are two to four seats.
        trumps: The trumps, highest first. There may be none.
        suits: Up to four plain suits, each highest first. With the trumps they make the deck.
        points: What a card is worth, from 0 to 255. A card that is left out is worth nothing.
        per_trick: The points for each trick, up to 255.
        last_trick: Further points for the last trick, up to 255.
        sweep: Further points for a team that takes every trick, up to 10,000.
        must_trump: A seat that cannot follow must play a trump if it has one that would take the
            trick over.
        must_overtrump: A seat must play a trump that takes the trick over, if it has one, when
            trumps are led and whenever it is bound to trump.
        must_undertrump: A seat that is bound to trump must do so even if it cannot take over.
        partner_excuses: A seat is not bound to trump while its own team holds the trick.
        hand_size: The cards that `batch.deal` gives a seat; by default as many as the deck allows.
    """

    __module__ = "trickbit.tricks"

    def __cinit__(
        self, *, teams, suits, trumps="", points=None, per_trick=0, last_trick=0, sweep=0,
        must_trump=False, must_overtrump=False, must_undertrump=False, partner_excuses=False,
        hand_size=None,
    ):
        self.teams = read_teams(teams)
        self.game.seats = len(self.teams)
        self.game.teams = sum([team << seat for seat, team in enumerate(self.teams)])

        places = {}
        self.trumps = read_order(trumps, "trumps", places)
        self.suits = read_suits(suits, places)
        if len(places) < len(self.teams):
            raise TrickbitError(
                f"trumps and suits have {len(places)} cards, too few for {len(self.teams)} seats"
            )
        self.largest_hand = min(len(places) // len(self.teams), cpp.kLargestHand)
        self.hand_size = self.largest_hand
        if hand_size is not None:
            self.hand_size = integer(hand_size, "hand_size", 1, self.largest_hand)
        worth = read_points(points, places)
        for index, suit in [*enumerate(self.suits), (cpp.kTrumps, self.trumps)]:
            for card in reversed(suit):
                self.game.add(index, card_index(card), worth.get(card, 0))

        self.game.per_trick = integer(per_trick, "per_trick", 0, cpp.kMostPoints)
        self.game.last_trick = integer(last_trick, "last_trick", 0, cpp.kMostPoints)
        self.game.sweep = integer(sweep, "sweep", 0, cpp.kMostSweep)
        self.game.duties.must_trump = flag(must_trump, "must_trump")
        self.game.duties.must_overtrump = flag(must_overtrump, "must_overtrump")
        self.game.duties.must_undertrump = flag(must_undertrump, "must_undertrump")
        self.game.duties.partner_excuses = flag(partner_excuses, "partner_excuses")
        for name in ("must_undertrump", "partner_excuses"):
            if getattr(self, name) and not self.must_trump:
                raise TrickbitError(f"{name} qualifies the duty to trump, so it needs must_trump")

    @property
    def seats(self):
        return self.game.seats

    @property
    def deck(self):
        return make_hand(self.game.deck())

    @property
    def points(self):
        worth = {card: self.game.points[card_index(card)] for card in self.deck}
        return {card: points for card, points in worth.items() if points}

    @property
    def per_trick(self):
        return self.game.per_trick

    @property
    def last_trick(self):
        return self.game.last_trick

    @property
    def sweep(self):
        return self.game.sweep

    @property
    def must_trump(self):
        return self.game.duties.must_trump

    @property
    def must_overtrump(self):
        return self.game.duties.must_overtrump

    @property
    def must_undertrump(self):
        return self.game.duties.must_undertrump

    @property
    def partner_excuses(self):
        return self.game.duties.partner_excuses

    def replace(self, **changes):
        """These rules, with some of the constructor's arguments changed."""
        checks.refuse_unknown(changes, ("teams", "trumps", "suits", "points", *OPTIONS))
        return Rules(**self._arguments() | changes)

    def _arguments(self):
        optional = {
            "trumps": text_of(self.trumps),
            "points": {str(card): points for card, points in self.points.items()},
            **{name: getattr(self, name) for name in OPTIONS},
            "hand_size": self.hand_size if self.hand_size < self.largest_hand else None,
        }
        given = {name: value for name, value in optional.items() if value}
        return {"teams": self.teams, "suits": [text_of(suit) for suit in self.suits]} | given

    def __eq__(self, other):
        if not isinstance(other, Rules):
            return NotImplemented
        return self is other or self._arguments() == other._arguments()

    def __hash__(self):
        return hash((self.teams, self.trumps, self.suits))

    def __repr__(self):
        arguments = ", ".join([f"{name}={value!r}" for name, value in self._arguments().items()])
        return f"tricks.Rules({arguments})"

    def __reduce__(self):
        return rebuild, (Rules, self._arguments())


OPTIONS = (
    "per_trick", "last_trick", "sweep",
    "must_trump", "must_overtrump", "must_undertrump", "partner_excuses", "hand_size",
)


cdef Rules read_rules(rules):
    if not isinstance(rules, Rules):
        raise TypeError(
            f"rules must be a tricks.Rules, such as tricks.belote('S'), not {checks.brief(rules)}"
        )
    return rules


cdef list at_most(values, int most, str name):
    """The items of an ordered iterable, of which no more than `most + 1` are read."""
    if isinstance(values, (str, bytes, Set, Mapping)) or not isinstance(values, Iterable):
        raise TypeError(f"{name} must be a sequence, not {checks.brief(values)}")
    items = list(islice(values, most + 1))
    if len(items) > most:
        raise TrickbitError(f"{name} may have at most {most} items")
    return items


cdef tuple read_teams(teams):
    given = at_most(teams, cpp.kMostSeats, "teams")
    by_seat = tuple([integer(team, f"teams[{seat}]", 0, 1) for seat, team in enumerate(given)])
    if set(by_seat) != {0, 1}:
        raise TrickbitError(f"teams must give each of the teams 0 and 1 a seat, not {by_seat}")
    return by_seat


cdef tuple read_order(cards, str name, dict places):
    """A suit's cards. `places` notes where each card of the deck was given."""
    with located(name):
        order = as_cards(cards)
    for card in order:
        if card in places:
            raise TrickbitError(f"{card} is in both {places[card]} and {name}")
        places[card] = name
    return order


cdef tuple read_suits(suits, dict places):
    orders = []
    for index, suit in enumerate(at_most(suits, cpp.kPlainSuits, "suits")):
        orders.append(read_order(suit, f"suits[{index}]", places))
        if not orders[index]:
            raise TrickbitError(f"suits[{index}] has no card")
    return tuple(orders)


cdef dict read_points(points, dict places):
    if points is None:
        return {}
    if not isinstance(points, Mapping):
        raise TypeError(f"points must map a card to its points, not {checks.brief(points)}")
    worth = {}
    for given, value in points.items():
        with located("points"):
            card = make_card(card_index(given))
        if card not in places:
            raise TrickbitError(f"points has {card}, which is in neither trumps nor suits")
        if card in worth:
            raise TrickbitError(f"points has {card} twice")
        worth[card] = integer(value, f"points['{card}']", 0, cpp.kMostPoints)
    return worth
