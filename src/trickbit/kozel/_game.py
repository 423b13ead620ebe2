"""Kozel's entry in the list of games."""

from trickbit._game.game import Game
from trickbit.kozel import _bots, _learning, _words
from trickbit.kozel._match import Match
from trickbit.kozel._record import RecordBody
from trickbit.kozel._rejections import rejections

KOZEL = Game(
    Match=Match,
    record=RecordBody(),
    bots={
        "random": _bots.RandomBot,
        "rules": _bots.RulesBot,
        "search": _bots.SearchBot,
        "solver": _bots.SolverBot,
    },
    advise=_bots.advise,
    Narrator=_words.Narrator,
    ScoreSheet=_words.ScoreSheet,
    unit="penalties",
    margin="the other's penalties less the bot's",
    rejections=rejections,
    encoding=_learning.ENCODING,
    episodes=_learning.Episodes,
    solved_deals=_learning.SolvedDeals(),
    tree=_learning.Tree,
)
