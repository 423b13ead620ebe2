SUITS = "CSHD"
RANKS = "23456789TJQKA"
JOKERS = ["BJ", "RJ"]
ALL = [rank + suit for suit in SUITS for rank in RANKS] + JOKERS


def value(card):
    return 0 if card in JOKERS else RANKS.index(card[0]) + 2


def index(card):
    if card in JOKERS:
        return {"BJ": 16, "RJ": 32}[card]
    return 16 * SUITS.index(card[1]) + value(card)


def word(cards):
    return sum(2 ** index(card) for card in cards)


def names(cards):
    """The package's cards as a set of the model's."""
    return {str(card) for card in cards}
