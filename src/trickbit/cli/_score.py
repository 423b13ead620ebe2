"""`trickbit score`."""

from collections.abc import Sequence
from typing import Annotated

import typer

from trickbit import Card, Hand, Suit, TrickbitError, duel, kozel
from trickbit._core.cards import as_cards
from trickbit.cli._options import Game, GameOption, Json, Trump, trump_of, with_rules
from trickbit.cli._output import say, say_json, say_table
from trickbit.kozel._rules import setup_of

_PLACES = ("first", "second", "third", "fourth")


@with_rules
def score(
    cards: Annotated[list[str], typer.Argument(help="The trick's cards, in the order of play.")],
    rules: kozel.Rules | duel.Rules,
    game: GameOption = Game.KOZEL,
    trump: Trump = None,
    as_json: Json = False,
) -> None:
    """Explain one trick of either game.

    A Kozel trick has four cards, or fewer if it ends in a catch. A Duel trick has two.

    Examples:
        trickbit score AS 10S JD KS
        trickbit score QC 7C
        trickbit score --game duel 9H KD
    """
    trick, suit = as_cards(" ".join(cards)), trump_of(rules, trump)
    if isinstance(rules, kozel.Rules):
        _kozel(trick, suit, rules, as_json)
    else:
        _duel(trick, as_json)


def _kozel(trick: Sequence[Card], trump: Suit, rules: kozel.Rules, as_json: bool) -> None:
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


def _duel(trick: Sequence[Card], as_json: bool) -> None:
    if len(trick) != 2:
        raise TrickbitError(f"a Duel trick has 2 cards, not {len(trick)}")
    lead, reply = trick
    gains, sentence = duel.score(lead, reply), _relation(lead, reply)
    if as_json:
        say_json({"game": "duel", "cards": trick, **gains._asdict(), "sentence": sentence})
        return
    say("Duel", "bold")
    say_table(
        ["player", "card", ">points", ">bonus"],
        [
            ("leader", lead.show(), gains.leader, gains.leader_bonus),
            ("responder", reply.show(), gains.responder, gains.responder_bonus),
        ],
    )
    say(sentence)


def _relation(lead: Card, reply: Card) -> str:
    if lead.suit is None or reply.suit is None:
        return "A trick with a joker scores nothing."
    if lead.suit is reply.suit:
        suit = "the same suit"
    elif int(lead) >> 5 == int(reply) >> 5:
        suit = "the other suit of the same colour"
    else:
        suit = "the other colour"
    gap = reply.value - lead.value
    value = f"{'higher' if gap > 0 else 'lower'} by {abs(gap)}" if gap else "equal in value"
    return f"The reply is {value}, and of {suit}."
