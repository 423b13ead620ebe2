from typing import NamedTuple

from trickbit._core.cards import Card, Hand

class Deck(NamedTuple):
    values: int  # a bit for each
    cards: Hand
    top_card: Card

DECKS: dict[str, Deck]
