"""`trickbit score` for Kozel."""

from collections.abc import Sequence

from trickbit import Card, Hand, Suit, TrickbitError, kozel
from trickbit._base.arguments import SuitLike
from trickbit.cli._output import say, say_json, say_table
from trickbit.kozel._rules_core import setup_of

_PLACES = ("first", "second", "third", "fourth")


def score(
    trick: Sequence[Card], rules: kozel.Rules, as_json: bool, trump: SuitLike | None = None
) -> None:
    """Who takes the trick, and why."""
    trump = rules._trump(trump)
    caught = _catch(trick, trump, rules)
    trumps = kozel.trumps(trump, rules)
    winner, points = None, 0
    if caught is None:
        winner, points = kozel.trick_winner(trick, trump, rules), kozel.points(trick)
        best = trick[winner]
        why = "the highest trump" if best in trumps else "the highest card of the suit led"
        sentence = f"The {_PLACES[winner]} card, {best.show()}, is {why} and takes {points} points."
    else:
        sentence = (
            f"A catch: {rules.top_card.show()} and {trick[caught].show()} fell from opposite "
            f"teams. The deal ends, and the team of the {_PLACES[caught]} card takes "
            f"{rules.catch_penalty} penalties."
        )
    if as_json:
        facts = {"game": "kozel", "cards": trick, "trump": trump, "winner": winner}
        say_json(facts | {"points": points, "caught": caught, "sentence": sentence})
        return

    def kind(card: Card) -> str:
        if card in trumps:
            return f"trump, number {trumps.index(card) + 1} of {len(trumps)}"
        follows = trick[0] not in trumps and card.suit is trick[0].suit
        return "plain, of the suit led" if follows else "plain, off suit"

    say(f"Kozel, trump {trump.sign}", "bold")
    rows = [(card.show(), kind(card), kozel.points([card])) for card in trick]
    say_table(["card", "class", ">points"], rows)
    say(sentence)


def _catch(trick: Sequence[Card], trump: Suit, rules: kozel.Rules) -> int | None:
    """The caught queen's place in the trick. Refuses cards that are no finished trick."""
    caught = None
    if len(trick) <= len(_PLACES) and Hand(trick) <= rules.deck:
        caught = setup_of(rules, trump).caught_queen(trick)
    if caught is None and len(trick) != len(_PLACES):
        hint = "; for Duel, add --game duel" if len(trick) == 2 else ""
        raise TrickbitError(f"a Kozel trick has 4 cards, not {len(trick)}{hint}")
    return caught
