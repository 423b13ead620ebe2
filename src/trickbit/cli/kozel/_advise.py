"""`trickbit advise`: which card to play at a real Kozel table."""

from enum import StrEnum
from typing import Annotated

import typer

from trickbit import Card, Hand, Suit, TrickbitError, bots, kozel
from trickbit._base.errors import located
from trickbit._base.scene import shown
from trickbit._core.cards import as_cards
from trickbit._game.advice import with_error
from trickbit.cli._options import Count, Json, Seed, ThinkMs, Trump, with_rules
from trickbit.cli._output import say, say_json, say_table, warn
from trickbit.kozel._match_rules import DealTerms
from trickbit.kozel._rules import FIXED_TRUMPS
from trickbit.kozel._rules_core import setup_of
from trickbit.kozel._scene import in_order


class Barred(StrEnum):
    """Who may not lead a trump while holding a plain card."""

    US = "us"
    THEM = "them"
    BOTH = "both"
    NOBODY = "nobody"


@with_rules
def advise(
    hand: Annotated[list[str], typer.Argument(help="Your cards, as they are now or as dealt.")],
    rules: kozel.Rules,
    played: Annotated[
        list[str] | None,
        typer.Option("--played", metavar="CARDS", help="All the cards played so far, in order."),
    ] = None,
    trump: Trump = None,
    first_deal: Annotated[
        bool, typer.Option("--first-deal", help="Apply the rules of a match's first deal.")
    ] = False,
    barred: Annotated[
        Barred | None,
        typer.Option(
            case_sensitive=False,
            help="Who may not lead trumps. By default the team that did not lead first.",
        ),
    ] = None,
    face_up: Annotated[
        str, typer.Option("--face-up", metavar="CARDS", help="The first leader's shown cards.")
    ] = "",
    think_ms: ThinkMs = None,
    count: Count = None,
    seed: Seed = None,
    as_json: Json = False,
) -> None:
    """Value each Kozel card you may play, and place the missing trumps.

    It is your turn, so the cards played tell who sits where. A card's result is the other team's
    expected penalty for this deal less your own. Give --redeal none if the hands were not checked
    for a re-deal. For Duel, see `trickbit solve` and the hints of `trickbit play duel`.

    Examples:
        trickbit advise "QC JS AC 9C AS KH 8H TD"
        trickbit advise "QC JS AC 9C KH 8H TD" --played "7S KS AS 8S"
        trickbit advise "QC JS AH 9H AS KC 8D TD" -p shoha32 -t H --face-up "JD 8H" --played AD
    """
    rule = rules.first_trump if first_deal and rules.first_trump else rules.trump
    if trump is None and rule not in FIXED_TRUMPS:
        raise TrickbitError._of("no_trump", "these rules have no fixed trump: name it with --trump")
    suit = rules._trump(rule if trump is None else trump)
    held = Hand(rules._for_deck(" ".join(hand)))
    history = as_cards(rules._for_deck(" ".join(played or ())), repeats=True)
    turned_up = Hand(rules._for_deck(face_up))
    view = _view(held, history, suit, rules, barred, turned_up, first_deal=first_deal)
    advice = bots.advise(view, seed=seed, think_ms=think_ms, count=count)
    if as_json:
        facts = {
            "hand": str(view.hand),
            "trump": suit,
            "seat": view.seat,
            "screened": view.screened,
        }
        say_json(facts | {"barred_teams": view.barred_teams} | advice.to_json())
    else:
        _say_position(view)
        _say_advice(view, advice)


def _seat(hand: Hand, history: tuple[Card, ...], trump: Suit, rules: kozel.Rules) -> int:
    """The seat on turn, with the first leader as seat 0. It must be the one that holds the hand."""
    with located("--played"):
        *players, turn = setup_of(rules, trump).players(0, history)
    spent = Hand()
    for number, (player, card) in enumerate(zip(players, history, strict=True), 1):
        if player == turn:
            spent |= card
        elif card in hand:
            raise TrickbitError._of(
                "not_your_turn",
                "card {number} of --played, {card}, is in your hand, but whoever played it is not"
                " on turn now: is a card missing or mistyped?",
                number=number,
                card=card.show(),
            )
    if len(dealt := hand | spent) != rules.hand_size:
        template = "a hand has {size} cards, but yours has {found}"
        if spent - hand:
            template = (
                "a hand has {size} cards, but yours, with {spent} that you played, has {found}"
            )
        sizes = {"size": rules.hand_size, "found": len(dealt)}
        raise TrickbitError._of("hand_size", template, spent=spent.show(), **sizes)
    return turn


def _view(
    hand: Hand,
    history: tuple[Card, ...],
    trump: Suit,
    rules: kozel.Rules,
    barred: Barred | None,
    face_up: Hand,
    *,
    first_deal: bool,
) -> kozel.View:
    """The view of the seat on turn."""
    seat = _seat(hand, history, trump, rules)
    terms, us = DealTerms(rules, first_deal), rules.side(seat)
    teams = terms.barred_teams
    if barred is not None:
        teams = {"us": (us,), "them": (1 - us,), "both": (0, 1), "nobody": ()}[barred]

    def seen(*, screened: bool) -> kozel.View:
        return kozel.View(
            hand,
            seat=seat,
            trump=trump,
            rules=rules._with_catch(terms.catch_penalty),
            history=history,
            barred_teams=teams,
            first_lead=terms.first_lead,
            shown={0: face_up | terms.shown},
            screened=screened,
        )

    try:
        view = seen(screened=False)
    except TrickbitError as error:
        if not history:
            raise
        template = "{cause}; the first leader is seat 0, and you, being on turn, are seat {own}"
        raise TrickbitError(error._message.within(template, own=seat)) from None
    if view.is_over or rules.redeal is None or rules.redeal_on_request:
        return view
    try:
        kozel.batch.sample(checked := seen(screened=True), 0)
    except TrickbitError:
        warn("a hand here would have been dealt again, so the advice assumes no re-deal check")
        return view
    return checked


def _say_position(view: kozel.View) -> None:
    us = view.rules.side(view.seat)
    them = 1 - us
    barred = {(): "nobody", (us,): "we", (them,): "they"}.get(view.barred_teams, "both teams")
    say(f"Your hand: {shown(in_order(view.hand, view.trump, view.rules))}")
    say(
        f"Trump: {view.trump.sign}. Points: we {view.points[us]}, they {view.points[them]}. "
        f"Barred from leading trumps: {barred}."
    )
    say(f"On the table: {shown(view.trick)}" if view.trick else "You lead.")


def _say_advice(view: kozel.View, advice: bots.Advice) -> None:
    best = advice.moves[0]
    close = [move for move in advice.moves[1:] if move.loss <= (move.loss_error or 0)]
    also = ", ".join(move.card.show() for move in close)
    say()
    say(f"Play {best.card.show()}" + (f" (too close to call: {also})" if close else ""), "bold")
    say()
    say_table(
        ["card", ">result", ">behind the best"],
        [
            [
                move.card.show(),
                with_error(move.value, move.error, "+"),
                "" if move is best else with_error(move.loss, move.loss_error),
            ]
            for move in advice.moves
        ],
    )
    say(f"Their penalty less ours, with 95% intervals, over {advice.samples:,} guessed deals.")
    say()
    if not advice.trumps:
        say("No trump is missing.")
        return
    # Trumps that lie alike to the nearest few per cent share a row.
    groups: list[list[Card]] = []
    for card, chances in advice.trumps.items():
        if groups and all(
            abs(a - b) < 0.03 and (a == 0) == (b == 0)
            for a, b in zip(chances, advice.trumps[groups[-1][0]], strict=True)
        ):
            groups[-1].append(card)
        else:
            groups.append([card])
    seats = [(view.seat + step) % 4 for step in (1, 2, 3)]
    say_table(
        ["missing trumps, each", ">next player", ">partner", ">previous player"],
        [
            [shown(cards)]
            + [f"{sum(advice.trumps[c][seat] for c in cards) / len(cards):.0%}" for seat in seats]
            for cards in groups
        ],
    )
