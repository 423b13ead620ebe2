"""`trickbit odds`."""

from fractions import Fraction

from trickbit import kozel
from trickbit.cli._options import Json, TimeLimit, Trump, with_rules
from trickbit.cli._output import say, say_json, say_table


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
    parts = {reason.name: part for reason, part in whole.by_reason.items()}
    if as_json:
        reasons = {name: _fields(part) for name, part in parts.items()}
        say_json({**_fields(whole), "trump": suit, "reasons": reasons})
        return
    say(f"The chance of a re-deal, with {len(rules.deck)} cards and trump {suit.sign}", "bold")
    say_table(
        ["reason", ">one hand", ">a deal", ">deals"],
        [
            (name, _percent(part.hand), _percent(part.deal), _one_in(part.deal))
            for name, part in (parts | {"any": whole}).items()
        ],
    )
    say(f"Exactly: {whole.hand} for one hand, and {whole.deal} for a deal.")
    if whole.deal == 1:
        say("No deal stands under this policy.")
    else:
        say(f"A deal that stands takes {float(1 / (1 - whole.deal)):,.3f} shuffles on average.")


def _fields(part: kozel.Odds) -> dict[str, object]:
    return {
        "hand": float(part.hand),
        "deal": float(part.deal),
        "hand_exact": part.hand,
        "deal_exact": part.deal,
    }


def _percent(chance: Fraction) -> str:
    return f"{float(chance):.4%}"


def _one_in(chance: Fraction) -> str:
    return f"1 in {float(1 / chance):,.1f}" if chance else "never"
