"""`trickbit score` for Kozel."""

from collections.abc import Sequence

from trickbit import Card, Hand, Suit, TrickbitError, kozel
from trickbit._base.arguments import SuitLike
from trickbit._base.blocks import headers
from trickbit._base.language import show
from trickbit._base.message import counted, phrase
from trickbit._base.scene import shown
from trickbit.cli._output import say, say_json, say_table
from trickbit.kozel._rules_core import setup_of

_PLACES = phrase("first"), phrase("second"), phrase("third"), phrase("fourth")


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
        why = (
            phrase("the highest trump")
            if best in trumps
            else phrase("the highest card of the suit led")
        )
        sentence = phrase(
            counted("points", "The {place} card, {card}, is {why} and takes {points} points."),
            place=_PLACES[winner],
            card=shown([best]),
            why=why,
            points=points,
        )
    else:
        sentence = phrase(
            counted(
                "penalty",
                "A catch: {top} and {queen} fell from opposite teams. The deal ends, and the "
                "team of the {place} card takes {penalty} penalties.",
            ),
            top=shown([rules.top_card]),
            queen=shown([trick[caught]]),
            place=_PLACES[caught],
            penalty=rules.catch_penalty,
        )
    if as_json:
        facts = {"game": "kozel", "cards": trick, "trump": trump, "winner": winner}
        say_json(facts | {"points": points, "caught": caught, "sentence": sentence})
        return

    def kind(card: Card) -> str:
        if card in trumps:
            return phrase(
                "trump, number {number} of {count}",
                number=trumps.index(card) + 1,
                count=len(trumps),
            )
        follows = trick[0] not in trumps and card.suit is trick[0].suit
        return phrase("plain, of the suit led") if follows else phrase("plain, off suit")

    say(phrase("Kozel, trump {suit}", suit=trump.sign), "bold")
    rows = [(show(card), kind(card), kozel.points([card])) for card in trick]
    say_table(headers("card | class | >points"), rows)
    say(sentence)


def _catch(trick: Sequence[Card], trump: Suit, rules: kozel.Rules) -> int | None:
    """The caught queen's place in the trick. Refuses cards that are no finished trick."""
    caught = None
    if len(trick) <= len(_PLACES) and Hand(trick) <= rules.deck:
        caught = setup_of(rules, trump).caught_queen(trick)
    if caught is None and len(trick) != len(_PLACES):
        hint = phrase("; for Duel, add --game duel") if len(trick) == 2 else ""
        raise TrickbitError(
            phrase("a Kozel trick has 4 cards, not {found}{hint}", found=len(trick), hint=hint)
        )
    return caught
