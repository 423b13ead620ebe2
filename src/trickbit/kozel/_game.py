"""Kozel's entry in the list of games."""

from trickbit._base.message import N_
from trickbit._game.game import Game
from trickbit.kozel import _bots, _learning, _words
from trickbit.kozel._match import Match
from trickbit.kozel._record import RecordBody
from trickbit.kozel._rejections import rejections

KOZEL = Game(
    Match=Match,
    title=N_("Kozel"),
    record=RecordBody(),
    bots={
        "random": _bots.RandomBot,
        "rules": _bots.RulesBot,
        "search": _bots.SearchBot,
        "solver": _bots.SolverBot,
    },
    advise=_bots.advise,
    advise_at=_bots.advise_at,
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
