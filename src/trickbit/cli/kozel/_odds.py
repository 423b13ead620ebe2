"""`trickbit odds`."""

from fractions import Fraction

from trickbit import kozel
from trickbit._base.blocks import headers
from trickbit._base.language import tr
from trickbit._base.message import counted
from trickbit.cli._options import Json, TimeLimit, Trump, with_rules
from trickbit.cli._output import say, say_json, say_table
from trickbit.kozel._redeal import reason_name


@with_rules
def odds(
    rules: kozel.Rules, trump: Trump = None, time_limit: TimeLimit = None, as_json: Json = False
) -> None:
    """Count the exact chance of a Kozel re-deal under a policy.

    A hand may have several reasons, so their chances can add up to more than the whole.

    Examples:
        trickbit odds
        trickbit odds --preset tula
        trickbit odds --redeal min_points=11,suit_length=6
    """
    suit = rules._trump(trump)
    whole = kozel.redeal_odds(suit, rules, time_limit=time_limit)
    if as_json:
        reasons = {reason.name: _fields(part) for reason, part in whole.by_reason.items()}
        say_json({**_fields(whole), "trump": suit, "reasons": reasons})
        return
    say(
        tr(
            counted("size", "The chance of a re-deal, with {size} cards and trump {suit}"),
            size=len(rules.deck),
            suit=suit.sign,
        ),
        "bold",
    )
    named = [*((reason_name(r), part) for r, part in whole.by_reason.items()), (tr("any"), whole)]
    say_table(
        headers("reason | >one hand | >a deal | >deals"),
        [
            (name, _percent(part.hand), _percent(part.deal), _one_in(part.deal))
            for name, part in named
        ],
    )
    say(
        tr("Exactly: {hand} for one hand, and {deal} for a deal.", hand=whole.hand, deal=whole.deal)
    )
    if whole.deal == 1:
        say(tr("No deal stands under this policy."))
    else:
        say(
            tr(
                "A deal that stands takes {shuffles:,.3f} shuffles on average.",
                shuffles=float(1 / (1 - whole.deal)),
            )
        )


def _fields(part: kozel.Odds) -> dict[str, object]:
    return {
        "hand": float(part.hand),
        "deal": float(part.deal),
        "hand_exact": part.hand,
        "deal_exact": part.deal,
    }


def _percent(chance: Fraction) -> str:
    return tr("{chance:.4%}", chance=float(chance))


def _one_in(chance: Fraction) -> str:
    return tr("1 in {deals:,.1f}", deals=float(1 / chance)) if chance else tr("never")
