"""Answers that need no table: presets, the re-deal check and Duel's scores."""

import functools
from contextlib import suppress
from typing import Any

import trickbit
from trickbit import Suit, TrickbitError, bots, duel, kozel
from trickbit._core.cards import ALL_CARDS
from trickbit.kozel._odds import _chance_to_stand
from trickbit.kozel._rules import PRESETS
from trickbit.kozel._scene import in_order
from trickbit.server import _limits, _requests


def catalogue() -> dict[str, Any]:
    """The JSON of `Catalogue`."""
    return {
        "version": trickbit.__version__,
        "presets": {name: rules.to_dict() for name, rules in PRESETS.items()},
        "duel": duel.Rules().to_dict(),
        "bots": {game: bots.names(game) for game in ("kozel", "duel")},
        "name_length": _limits.NAME_LENGTH,
        "longest_duel": _limits.LONGEST_DUEL,
    }


def redeal_odds(rules: kozel.Rules, trump: str | None = None) -> float:
    """The chance that a deal does not stand."""
    # Counting is slow, and its results are cached: leave out the options that do not bear on it.
    bare = kozel.Rules(ranks=rules.ranks, redeal=rules.redeal)
    return float(1 - _chance_to_stand(bare, _trump(rules, trump)))


def rules_facts(request: _requests.KozelRules) -> dict[str, Any]:
    """The JSON of `RulesFacts`."""
    rules = kozel.Rules.from_dict(request.rules)
    return {
        "deck": list(map(str, rules.deck)),
        "hand_size": rules.hand_size,
        "trump": str(_trump(rules, request.trump)),
        "redeal_odds": redeal_odds(rules, request.trump),
    }


def verdict(request: _requests.HandToCheck) -> dict[str, Any]:
    """The JSON of `Verdict`."""
    rules = kozel.Rules.from_dict(request.rules)
    hand, trump = trickbit.Hand(request.hand), _trump(rules, request.trump)
    findings = [
        {
            "reason": found.reason.name,
            "cards": list(map(str, in_order(found.cards, trump, rules))),
            "sentence": found.sentence,
            "disputed": "count_trump_suit" in found.sentence,
        }
        for found in kozel.explain(hand, trump, rules)
    ]
    redeal = bool(kozel.check_redeal(hand, trump, rules))
    return {"redeal": redeal, "points": kozel.points(hand), "findings": findings}


@functools.cache
def duel_scores() -> dict[str, dict[str, list[int]]]:
    """`duel.score` for each lead and each reply."""
    return {
        str(lead): {str(reply): [*duel.score(lead, reply)] for reply in ALL_CARDS - lead}
        for lead in ALL_CARDS
    }


def _trump(rules: kozel.Rules, asked: str | None) -> Suit:
    with suppress(TrickbitError):  # the rules may fix no suit
        return Suit(asked or rules.trump)  # type: ignore[arg-type]
    return Suit.CLUBS
