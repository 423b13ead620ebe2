"""`trickbit advise`: which card to play at a real Kozel table."""

import re
from enum import StrEnum
from typing import Annotated

import typer

from trickbit import Card, Hand, TrickbitError, bots, kozel
from trickbit._base.blocks import headers
from trickbit._base.checks import brief
from trickbit._base.errors import located
from trickbit._base.language import show, tr
from trickbit._base.message import counted
from trickbit._base.scene import shown
from trickbit._core.cards import as_cards
from trickbit._game.advice import with_error
from trickbit.cli._options import Count, Json, Seed, ThinkMs, Trump, with_rules
from trickbit.cli._output import say, say_json, say_table, warn
from trickbit.kozel._real_table import fixed_trump, is_checked, real_start, real_view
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
    score: Annotated[
        str | None,
        typer.Option("--score", metavar="US-THEM", help="The match's penalties, yours first."),
    ] = None,
    eggs: Annotated[
        int,
        typer.Option(
            "--eggs", min=0, max=100, metavar="N", help="The 60-60 deals just before this one."
        ),
    ] = 0,
    think_ms: ThinkMs = None,
    count: Count = None,
    seed: Seed = None,
    as_json: Json = False,
) -> None:
    """Value each Kozel card you may play, and place the missing trumps.

    It is your turn, so the cards played tell who sits where. A card's result is the other team's
    expected penalty for this deal less your own; --score and --eggs weigh it for the match. Give
    --redeal none if the hands were not checked for a re-deal. For Duel, see `trickbit solve` and
    the hints of `trickbit play duel`.

    Examples:
        trickbit advise "QC JS AC 9C AS KH 8H TD"
        trickbit advise "QC JS AC 9C KH 8H TD" --played "7S KS AS 8S" --score 10-4
        trickbit advise "QC JS AH 9H AS KC 8D TD" -p shoha32 -t H --face-up "JD 8H" --played AD
    """
    named = fixed_trump(rules, first_deal=first_deal) if trump is None else trump
    if named is None:
        raise TrickbitError._of("no_trump", "these rules have no fixed trump: name it with --trump")
    suit = rules._trump(named)
    held = Hand(rules._for_deck(" ".join(hand)))
    history = as_cards(rules._for_deck(" ".join(played or ())), repeats=True)
    turned_up = Hand(rules._for_deck(face_up))
    with located("--played"):
        setup_of(rules, suit).players(0, history)
    view = real_view(
        held, history, suit, rules, first_deal=first_deal, barred=barred, face_up=turned_up
    )
    if is_checked(rules) and not view.screened and not view.is_over:
        warn(tr("a hand here would have been dealt again, so the advice assumes no re-deal check"))
    start = _start(view, score, eggs)
    advice = bots.advise(view, start=start, seed=seed, think_ms=think_ms, count=count)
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
        _say_advice(view, advice, is_weighed=start is not None)


def _penalties(text: str) -> tuple[int, int]:
    if not (found := re.fullmatch(r"\s*([0-9]{1,6})\s*[-:, ]\s*([0-9]{1,6})\s*", text)):
        template = "--score takes your penalties and theirs, as in 10-4, not {given}"
        raise TrickbitError._of("bad_score", template, given=brief(text))
    return int(found[1]), int(found[2])


def _start(view: kozel.View, score: str | None, eggs: int) -> kozel.Start | None:
    if score is None and not eggs:
        return None
    ours, theirs = _penalties(score or "0-0")
    return real_start((theirs, ours) if view.rules.side(view.seat) else (ours, theirs), eggs)


def _say_position(view: kozel.View) -> None:
    us = view.rules.side(view.seat)
    them = 1 - us
    barred = {(): tr("nobody"), (us,): tr("we"), (them,): tr("they")}.get(
        view.barred_teams, tr("both teams")
    )
    say(tr("Your hand: {cards}", cards=shown(in_order(view.hand, view.trump, view.rules))))
    say(
        tr(
            "Trump: {suit}. Points: we {ours}, they {theirs}. Barred from leading trumps: "
            "{barred}.",
            suit=view.trump.sign,
            ours=view.points[us],
            theirs=view.points[them],
            barred=barred,
        )
    )
    say(tr("On the table: {cards}", cards=shown(view.trick)) if view.trick else tr("You lead."))


def _say_advice(view: kozel.View, advice: bots.Advice, *, is_weighed: bool) -> None:
    best = advice.moves[0]
    close = [move for move in advice.moves[1:] if move.loss <= (move.loss_error or 0)]
    also = ", ".join(show(move.card) for move in close)
    say()
    template = "Play {card}"
    if close:
        template = "Play {card} (too close to call: {others})"
    say(tr(template, card=show(best.card), others=also), "bold")
    say()
    say_table(
        headers("card | >result | >behind the best"),
        [
            [
                show(move.card),
                with_error(move.value, move.error, "+"),
                "" if move is best else with_error(move.loss, move.loss_error),
            ]
            for move in advice.moves
        ],
    )
    say(
        tr(
            counted(
                "deals",
                "Their penalty less ours, with 95% intervals, over {deals:,} guessed deals.",
            ),
            deals=advice.samples,
        )
    )
    if is_weighed:
        say(tr("Each penalty is weighed by what it does to the chance of winning the match."))
    say()
    if not advice.trumps:
        say(tr("No trump is missing."))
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
        headers("missing trumps, each | >next player | >partner | >previous player"),
        [
            [shown(cards)]
            + [f"{sum(advice.trumps[c][seat] for c in cards) / len(cards):.0%}" for seat in seats]
            for cards in groups
        ],
    )
