"""A toy game, which proves that a game needs only its own module and an entry in the list.

Two seats get four cards each, and eight more lie face down. Each seat may first swap its lowest
card for the top one of that talon. Any card may then be played, and the higher index takes the
trick for a point. After two deals the higher total wins, and a level match is drawn.
"""

from dataclasses import dataclass, field

from trickbit._base import checks
from trickbit._core.cards import Card, Hand
from trickbit._game import events
from trickbit._game.game import Game
from trickbit._game.plain_match import PlainMatch
from trickbit._game.record import RecordBody
from trickbit._game.rules import RulesBase
from trickbit._game.view import MatchView

CHOICES = ("swap", "keep")


@dataclass(frozen=True, kw_only=True)
class Rules(RulesBase):
    game = "toy"
    seats = 2
    deck = Hand(rank + suit for rank in "JQKA" for suit in "CSHD")
    packets = (4, 4, 8)

    deals: int = 2

    def __post_init__(self):
        checks.integer(self.deals, "deals", 1, 100)


@dataclass(frozen=True)
class Chose(events.Event):
    seat: int
    choice: str

    def _sentence(self, names, show):
        return self._say("{name} chose to {choice}.", name=names[self.seat])


@dataclass(frozen=True)
class Result(events.DealResult):
    totals: tuple[int, int]


@dataclass(frozen=True, kw_only=True)
class View(MatchView):
    game = Rules.game

    hand: Hand
    trick: tuple[Card, ...]
    history: tuple[Card, ...]
    _legal: tuple = field(repr=False)


class Match(PlainMatch, rules=Rules):
    hands = standing = None

    @staticmethod
    def parse_action(action):
        return action if isinstance(action, str) and action in CHOICES else Card(action)

    def _legal_actions(self):
        return CHOICES if self._choices < 2 else tuple(self.hands[self.turn])

    def view(self, seat):
        return View(
            **self._view_fields(seat),
            hand=self.hands[seat],
            trick=self._history[-1:] if len(self._history) % 2 else (),
            history=self._history,
        )

    def _restart(self):
        self.standing = (0, 0)

    def _deal(self, hands, talon):
        self.hands, self._talon = hands, list(talon)
        self._choices, self._history = 0, ()
        self.turn = self.number % 2

    def _act(self, seat, action):
        hands = list(self.hands)
        self.turn = 1 - seat
        if action in CHOICES:
            self._choices += 1
            self._tell(Chose(seat, action))
            if action == "swap":
                hands[seat] = hands[seat] - min(hands[seat]) | self._talon.pop(0)
        else:
            hands[seat] -= action
            self._history += (action,)
            self._tell(events.Played(seat, action))
        self.hands = tuple(hands)
        if action not in CHOICES and len(self._history) % 2 == 0:
            self._end_trick(leader=1 - seat, cards=self._history[-2:])

    def _end_trick(self, leader, cards):
        self.turn = winner = leader if cards[0] > cards[1] else 1 - leader
        self.standing = tuple(n + (seat == winner) for seat, n in enumerate(self.standing))
        self._tell(events.TrickTaken(leader, cards, winner, 1))
        if not self.hands[0]:
            self._end_deal(Result(self.number, self.standing))
            if len(self.results) == self.rules.deals:
                first, second = self.standing
                self._end_match(None if first == second else int(second > first))


TOY = Game(Match=Match, record=RecordBody(Match, choices="|".join(CHOICES)))
