from dataclasses import dataclass, replace

from model.cards import SUITS

DECKS = ["6TJQKA", "69TJQKA", "689TJQKA", "789TJQKA", "6789TJQKA"]
QUEENS = ["QC", "QS", "QH", "QD"]
JACKS = ["JC", "JS", "JH", "JD"]


def points(cards):
    return sum({"A": 11, "T": 10, "K": 4, "Q": 3, "J": 2}.get(card[0], 0) for card in cards)


@dataclass(frozen=True)
class Game:
    ranks: str = "789TJQKA"
    trump: str = "C"
    catch_penalty: int = 4
    safe_points: int = 31

    @property
    def deck(self):
        return [rank + suit for suit in SUITS for rank in self.ranks]

    @property
    def top(self):
        return "6C" if "6" in self.ranks else "7C"

    @property
    def permanent(self):
        return [self.top, *QUEENS, *JACKS]

    def ordinary(self, suit):
        """Highest first."""
        cards = [rank + suit for rank in "ATK9876" if rank in self.ranks]
        return [card for card in cards if card != self.top]

    @property
    def trumps(self):
        """Highest first."""
        return self.permanent + self.ordinary(self.trump)

    def kind(self, card):
        return "trump" if card in self.permanent or card[1] == self.trump else card[1]

    def legal(self, hand, trick, barred=False):
        if trick:
            allowed = {card for card in hand if self.kind(card) == self.kind(trick[0])}
        else:
            allowed = {card for card in hand if not (barred and self.kind(card) == "trump")}
        return allowed or set(hand)

    def winner(self, trick):
        best = next(card for card in self.trumps + self.ordinary(trick[0][1]) if card in trick)
        return list(trick).index(best)

    def shuffle(self, rng, size=None):
        size = size or len(self.ranks)
        cards = rng.sample(self.deck, 4 * size)
        return tuple(frozenset(cards[seat::4]) for seat in range(4))


@dataclass(frozen=True)
class Policy:
    min_points: int = 13
    four_queens: bool = True
    suit_length: int = 5
    count_trump_suit: bool = True
    top_trumps: bool = False
    team_queens: bool = False

    def reasons(self, game, hand, team=()):
        """The flags of a hand; `team` are the cards of both partners, within a deal."""
        hand = set(hand)
        suits = [suit for suit in SUITS if self.count_trump_suit or suit != game.trump]
        longest = max(len(hand.intersection(game.ordinary(suit))) for suit in suits)
        found = [
            points(hand) < self.min_points,
            self.four_queens and hand.issuperset(QUEENS),
            0 < self.suit_length <= longest,
            self.top_trumps and hand.issuperset(game.permanent[:4]),
            self.team_queens and set(team).issuperset(QUEENS),
        ]
        return sum(2**i for i, holds in enumerate(found) if holds)

    def deal_reasons(self, game, hands):
        return [self.reasons(game, hands[i], [*hands[i], *hands[i - 2]]) for i in range(4)]


@dataclass(frozen=True)
class Deal:
    """One deal in play. `play` returns the next position."""

    game: Game
    hands: tuple
    turn: int = 0
    barred: tuple = ()
    trick: tuple = ()
    taken: tuple = (0, 0)
    caught_team: int | None = None

    @property
    def is_over(self):
        return self.caught_team is not None or not any(self.hands)

    def legal(self):
        if self.is_over:
            return set()
        return self.game.legal(self.hands[self.turn], self.trick, self.turn % 2 in self.barred)

    def play(self, card):
        assert card in self.legal()
        leader, trick = self.turn - len(self.trick), (*self.trick, card)
        hands = tuple(hand - {card} for hand in self.hands)
        after = replace(self, hands=hands, trick=trick, turn=(self.turn + 1) % 4)
        team_of = {played: (leader + i) % 2 for i, played in enumerate(trick)}
        teams = {team_of.get("QC"), team_of.get(self.game.top)}
        if self.game.catch_penalty and teams == {0, 1}:
            return replace(after, caught_team=team_of["QC"])
        if len(trick) < 4:
            return after
        winner = (leader + self.game.winner(trick)) % 4
        taken = tuple(self.taken[team] + points(trick) * (team == winner % 2) for team in (0, 1))
        return replace(after, trick=(), turn=winner, taken=taken)

    @property
    def penalties(self):
        result = [0, 0]
        if self.caught_team is not None:
            result[self.caught_team] = self.game.catch_penalty
        elif self.taken[0] != self.taken[1]:
            fewest = min(self.taken)
            cost = 2 if fewest >= self.game.safe_points else 4 if fewest else 6
            result[self.taken.index(fewest)] = cost
        return tuple(result)
