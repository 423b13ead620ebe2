"""`trickbit score` for Duel."""

from collections.abc import Sequence

from trickbit import Card, TrickbitError, duel
from trickbit.cli._output import say, say_json, say_table


def score(trick: Sequence[Card], rules: duel.Rules, as_json: bool) -> None:
    """What each player gains, and why."""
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
