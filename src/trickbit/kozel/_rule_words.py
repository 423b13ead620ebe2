"""Kozel's house rules in words, for a score sheet."""

from collections.abc import Iterable, Iterator
from typing import Any

from trickbit._base.language import show
from trickbit._base.message import N_, phrase
from trickbit._base.suit import Suit, suit_name
from trickbit._core.cards import Card
from trickbit.kozel._rules import Rules

LABELS = {
    "preset": N_("Preset"),
    "target": N_("Penalties that lose"),
    "trump": N_("Trump"),
    "ranks": N_("Deck"),
    "catch_penalty": N_("Penalty for a catch"),
    "safe_points": N_("Fewest points for a penalty of 2"),
    "eggs": N_("The penalty after eggs"),
    "eggs_keep_leader": N_("The same seat leads after eggs"),
    "first_trump": N_("Trump in deal 1"),
    "first_leader": N_("The card whose holder leads first"),
    "first_lead_forced": N_("The match must open with the first leader's card"),
    "first_bars_both": N_("Neither team may lead trumps in deal 1"),
    "first_catch_loses": N_("A catch in deal 1 loses the match"),
    "redeal": N_("Deal again for some hands"),
    "min_points": N_("Re-deal for fewer points than"),
    "four_queens": N_("Re-deal for all four queens"),
    "suit_length": N_("Ordinary cards of a suit for a re-deal"),
    "count_trump_suit": N_("Re-deal for a long trump suit too"),
    "top_trumps": N_("Re-deal for the four highest trumps"),
    "team_queens": N_("Re-deal if a team has all four queens"),
    "redeal_on_request": N_("Re-deal only when a player asks"),
    "redeal_limit": N_("Most re-deals in a row"),
    "redeal_penalty": N_("Re-deal penalty for the dealer's team"),
    "redeal_penalty_at": N_("The penalty comes at re-deal number"),
    "redeal_new_trump": N_("Choose the trump anew after a re-deal"),
}
_TRUMPS: dict[str | None, object] = {
    **{suit.name.lower(): suit_name(suit) for suit in Suit},
    "face_up": phrase("turned up"),
    "face_up_anew": phrase("turned up, as in Tula"),
    "leader": phrase("the leader names it"),
    "jack": phrase("the holder of J♣ names it"),
    None: phrase("as in the other deals"),
}
_VALUES: dict[str, dict[Any, object]] = {
    "preset": {
        "default": phrase("Standard"),
        "clubs32": phrase("Clubs 32"),
        "shoha32": phrase("Shoha 32"),
        "tula": phrase("Tula"),
    },
    "trump": _TRUMPS,
    "first_trump": _TRUMPS,
    "eggs": {"nothing": phrase("as usual"), "double": phrase("doubled"), "add": phrase("2 more")},
    "catch_penalty": {0: False},
    "min_points": {0: False},
    "suit_length": {0: False},
}


def options_shown(rules: Rules) -> Iterator[tuple[str, object]]:
    """The nearest preset, the target, the trump, and each option that differs from the preset's."""
    changes = rules._fewest()
    always = {"preset": changes["preset"], "target": rules.target, "trump": rules.trump}
    for name, value in (always | changes).items():
        if name == "redeal":
            yield name, value is not None
            yield from ((key, _worded(key, each)) for key, each in (value or {}).items())
        else:
            yield name, _worded(name, value)


def _worded(name: str, value: Any) -> object:
    if name == "ranks":
        return phrase("{ranks} in each suit", ranks=ranks_of(Card(f"{r}S") for r in value))
    if name == "first_leader":
        return show(Card(value))
    return _VALUES.get(name, {}).get(value, value)


def ranks_of(cards: Iterable[Card]) -> str:
    """The cards' ranks alone, in the current language."""
    return " ".join(show(card)[:-1] for card in cards)
