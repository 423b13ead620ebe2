"""Duel's entry in the list of games."""

from trickbit._base.message import N_
from trickbit._game import match, record
from trickbit._game.game import Game
from trickbit.duel import _bots, _learning, _words
from trickbit.duel._match import Match


class RecordBody(record.RecordBody):
    """The hands are open, so the players' copy has the deal in play too."""

    deal_keys = ("hands", "actions", "score")

    def public_shuffles(self, match: match.Match) -> int:
        return match._shuffle_count


DUEL = Game(
    Match=Match,
    title=N_("Duel"),
    record=RecordBody(Match),
    bots={
        "random": _bots.RandomBot,
        "rules": lambda seed, think_ms, count: _bots.GreedyBot(),
        "search": lambda seed, think_ms, count: _bots.SearchBot(think_ms, count),
    },
    advise=_bots.advise,
    Narrator=_words.Narrator,
    ScoreSheet=_words.ScoreSheet,
    payout=lambda match: match.payout,
    role="player",
    encoding=_learning.ENCODING,
    episodes=_learning.Episodes,
    solved_deals=_learning.SolvedDeals(),
    tree=_learning.Tree,
)
