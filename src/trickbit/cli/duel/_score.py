"""`trickbit score` for Duel."""

from collections.abc import Sequence

from trickbit import Card, TrickbitError, duel
from trickbit._base.blocks import headers
from trickbit._base.language import show, tr
from trickbit._base.message import phrase
from trickbit.cli._output import say, say_json, say_table


def score(trick: Sequence[Card], rules: duel.Rules, as_json: bool) -> None:
    """What each player gains, and why."""
    if len(trick) != 2:
        raise TrickbitError(phrase("a Duel trick has 2 cards, not {found}", found=len(trick)))
    lead, reply = trick
    gains, sentence = duel.score(lead, reply), _relation(lead, reply)
    if as_json:
        say_json({"game": "duel", "cards": trick, **gains._asdict(), "sentence": sentence})
        return
    say(tr("Duel"), "bold")
    say_table(
        headers("player | card | >points | >bonus"),
        [
            (tr("leader"), show(lead), gains.leader, gains.leader_bonus),
            (tr("responder"), show(reply), gains.responder, gains.responder_bonus),
        ],
    )
    say(sentence)


def _relation(lead: Card, reply: Card) -> str:
    if lead.suit is None or reply.suit is None:
        return phrase("A trick with a joker scores nothing.")
    if lead.suit is reply.suit:
        suit = phrase("the same suit")
    elif int(lead) >> 5 == int(reply) >> 5:
        suit = phrase("the other suit of the same colour")
    else:
        suit = phrase("the other colour")
    gap = reply.value - lead.value
    template = "The reply is equal in value, and of {suit}."
    if gap > 0:
        template = "The reply is higher by {gap}, and of {suit}."
    elif gap < 0:
        template = "The reply is lower by {gap}, and of {suit}."
    return phrase(template, gap=abs(gap), suit=suit)
