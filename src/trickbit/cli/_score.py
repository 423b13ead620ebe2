"""`trickbit score`."""

from typing import Annotated

import typer

from trickbit._core.cards import as_cards
from trickbit._game.rules import RulesBase
from trickbit.cli import _parts
from trickbit.cli._options import USUAL_GAME, GameOption, Json, Trump, with_rules


@with_rules
def score(
    cards: Annotated[list[str], typer.Argument(help="The trick's cards, in the order of play.")],
    rules: RulesBase,
    game: GameOption = USUAL_GAME,
    trump: Trump = None,
    as_json: Json = False,
) -> None:
    """Explain one trick of Kozel or Duel.

    A Kozel trick has four cards, or fewer if it ends in a catch. A Duel trick has two.

    Examples:
        trickbit score AS 10S JD KS
        trickbit score QC 7C
        trickbit score --game duel 9H KD
    """
    trick = as_cards(rules._for_deck(" ".join(cards)))
    _parts.call(game, "score", "score", trick, rules, as_json, trump=trump)
