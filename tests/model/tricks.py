"""Point-trick games, played and solved in the plainest way. Cards are text."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Game:
    teams: tuple
    trumps: list
    suits: list
    points: dict = field(default_factory=dict)
    per_trick: int = 0
    last_trick: int = 0
    sweep: int = 0
    must_trump: bool = False
    must_overtrump: bool = False
    must_undertrump: bool = False
    partner_excuses: bool = False

    def follows(self, card, lead):
        return any(card in suit and lead in suit for suit in (self.trumps, *self.suits))

    def beats(self, card, best):
        for suit in (self.trumps, *self.suits):
            if card in suit and best in suit:
                return suit.index(card) < suit.index(best)
        return card in self.trumps

    def head(self, trick):
        """The (seat, card) that holds a trick."""
        best = trick[0]
        for play in trick[1:]:
            if self.beats(play[1], best[1]):
                best = play
        return best


@dataclass(frozen=True)
class Deal:
    game: Game
    hands: tuple
    turn: int
    trick: tuple = ()
    won: tuple = ()  # (team, points) for each finished trick

    def legal(self):
        game, hand = self.game, list(self.hands[self.turn])
        if not self.trick:
            return hand
        holder, best = game.head(self.trick)
        following = [card for card in hand if game.follows(card, self.trick[0][1])]
        trumps = [card for card in hand if card in game.trumps]
        beating = [card for card in trumps if game.beats(card, best)]
        if following:
            return beating if game.must_overtrump and following == trumps and beating else following
        excused = game.partner_excuses and game.teams[holder] == game.teams[self.turn]
        if not game.must_trump or excused or not trumps:
            return hand
        if beating and game.must_overtrump:
            return beating
        return trumps if beating or game.must_undertrump else hand

    def after(self, card):
        game = self.game
        hands = tuple(tuple(held for held in hand if held != card) for hand in self.hands)
        trick = (*self.trick, (self.turn, card))
        if len(trick) < len(hands):
            return Deal(game, hands, (self.turn + 1) % len(hands), trick, self.won)
        winner = game.head(trick)[0]
        worth = game.per_trick + sum(game.points.get(played, 0) for _, played in trick)
        return Deal(game, hands, winner, (), (*self.won, (game.teams[winner], worth)))

    def points(self, team):
        total = sum(worth for taker, worth in self.won if taker == team)
        if not any(self.hands) and self.won[-1][0] == team:
            total += self.game.last_trick
            total += self.game.sweep if all(taker == team for taker, _ in self.won) else 0
        return total

    def value(self, team):
        choose = max if self.game.teams[self.turn] == team else min
        values = [self.after(card).value(team) for card in self.legal()]
        return choose(values, default=self.points(team))

    def mean(self, team):
        """Of the team's points after uniformly random play."""
        means = [self.after(card).mean(team) for card in self.legal()]
        return sum(means) / len(means) if means else self.points(team)


def invented(rng):
    """A game with any seats, suits, points and duties, and at least 16 cards."""
    cards = rng.sample([rank + suit for rank in "789TJQKA" for suit in "CSHD"], rng.randint(16, 20))
    cuts = sorted(rng.sample(range(1, len(cards)), rng.randint(1, 4)))
    trumps, *suits = (cards[a:b] for a, b in zip([0, *cuts], [*cuts, None], strict=True))
    teams = [0, 1, *(rng.randrange(2) for _ in range(rng.randrange(3)))]
    rng.shuffle(teams)
    if rng.random() < 0.1 and len(cards) - len(trumps) >= 16:
        trumps, cards = [], cards[len(trumps) :]
    must_trump = rng.random() < 0.6
    return Game(
        tuple(teams),
        trumps,
        suits,
        {card: rng.choice([0, 0, 2, 11, 255]) for card in cards},
        per_trick=rng.choice([0, 1, 255]),
        last_trick=rng.choice([0, 10, 255]),
        sweep=rng.choice([0, 90, 10_000]),
        must_trump=must_trump,
        must_overtrump=rng.random() < 0.5,
        must_undertrump=must_trump and rng.random() < 0.5,
        partner_excuses=must_trump and rng.random() < 0.5,
    )
