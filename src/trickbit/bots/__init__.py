"""Bots for both games, advice for a player, and the review of a finished game."""

from trickbit.bots._advice import Advice, Estimate, advise
from trickbit.bots._make import Bot, make, names
from trickbit.bots._review import Mistake, review

__all__ = ["Advice", "Bot", "Estimate", "Mistake", "advise", "make", "names", "review"]
