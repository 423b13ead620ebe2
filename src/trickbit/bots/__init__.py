"""The built-in bots, advice for a player, and the review of a finished game."""

from trickbit._game.advice import Advice, Estimate
from trickbit._game.bots import Bot
from trickbit.bots._make import advise, make, names
from trickbit.bots._review import Mistake, review

__all__ = ["Advice", "Bot", "Estimate", "Mistake", "advise", "make", "names", "review"]
