"""`trickbit check`."""

import functools
import io
import operator
import os
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated, NamedTuple, cast

import numpy as np
import typer
from numpy.typing import NDArray

from trickbit import Hand, Suit, TrickbitError, kozel
from trickbit._base.arguments import HandLike
from trickbit._base.blocks import headers
from trickbit._base.errors import located, placed
from trickbit._base.language import said, tr
from trickbit._base.message import Message, counted, meant, phrase
from trickbit._base.scene import shown
from trickbit._core.cards import as_hand
from trickbit.cli._options import Json, Trump, with_rules
from trickbit.cli._output import say, say_json, say_table, warn
from trickbit.cli.kozel import _rows_core
from trickbit.cli.kozel._entries import SEATS, Block, Entry, Reading, Row
from trickbit.cli.kozel._handfiles import entries
from trickbit.cli.kozel._lines import Lines
from trickbit.cli.kozel._rows import read_row
from trickbit.kozel._redeal import reason_name
from trickbit.kozel._rules_core import setup_of
from trickbit.kozel._scene import in_order


class Verdict(NamedTuple):
    """The reasons of one hand, or of each seat of a deal."""

    hands: Sequence[HandLike]
    trump: Suit
    rules: kozel.Rules
    reasons: Sequence[kozel.Reason]

    def seats(self) -> Iterator[tuple[Hand, kozel.Reason, Sequence[kozel.Evidence]]]:
        """Each hand with its reasons and their evidence."""
        evidence: Sequence[Sequence[kozel.Evidence]]
        policy = self.rules.redeal
        if not any(self.reasons) and (policy is None or policy.count_trump_suit):
            evidence = [()] * len(self.hands)  # Most hands stand, and explaining is slow.
        elif len(self.hands) == 1:
            evidence = [kozel.explain(self.hands[0], self.trump, self.rules)]
        else:
            evidence = kozel.explain_deal(self.hands, self.trump, self.rules)
        return zip(map(as_hand, self.hands), self.reasons, evidence, strict=True)


def judge(hands: Sequence[HandLike], trump: Suit, rules: kozel.Rules) -> Verdict:
    """The verdict on one hand or four."""
    if len(hands) == 1:
        return Verdict(hands, trump, rules, [kozel.check_redeal(hands[0], trump, rules)])
    return Verdict(hands, trump, rules, kozel.check_deal(hands, trump, rules))


@with_rules
def check(
    rules: kozel.Rules,
    cards: Annotated[
        list[str] | None, typer.Argument(help="A hand, or the four hands of a deal.")
    ] = None,
    file: Annotated[
        Path | None,
        typer.Option(
            "--file",
            "-f",
            metavar="FILE",
            help="Text, CSV, JSON or .npy, with a hand or a deal in each row; - is stdin.",
        ),
    ] = None,
    trump: Trump = None,
    summary: Annotated[
        bool, typer.Option("--summary", help="Count a file's verdicts instead of listing them.")
    ] = False,
    keep_going: Annotated[
        bool, typer.Option("--keep-going", help="Report each bad row, and read on.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Say whether a Kozel hand or deal must be dealt again, and why.

    With no cards and no file it reads stdin. The exit code is 0 whatever the verdict, and 2 for
    bad input.

    Examples:
        trickbit check "AS 7S 8S 7H 8H 7D 8D 9D"
        trickbit check "AH 10H KH 9H 8H QH JH 7D" --trump H --redeal count_trump_suit=false
        trickbit check --file hands.csv --json
        trickbit deal -n 1000 --redeal none | trickbit check --summary
    """
    reading = Reading(rules, rules._trump(trump), trump is not None)
    if cards and file is not None:
        raise TrickbitError(phrase("give cards or --file, not both"))
    if cards and cards != ["-"]:
        if summary:
            raise TrickbitError(phrase("--summary counts the rows of a file, and cards were given"))
        row = _typed(cards, reading)
        verdict = judge(row.hands, row.trump, rules)
        if as_json:
            _say_json(verdict, {})
        else:
            say_verdict(verdict)
        return
    path = None if file is None or str(file) == "-" else file
    if path is None and (sys.stdin is None or (not cards and not file and sys.stdin.isatty())):
        raise TrickbitError(phrase('give a hand, as in: trickbit check "AS 7S 8S 7H 8H 7D 8D 9D"'))
    report = _Report(reading, summary, keep_going, as_json)
    with (
        nullcontext(sys.stdin.buffer) if path is None else path.open("rb") as stream,
        located(path or phrase("stdin")),
    ):
        for found in entries(cast(io.BufferedReader, stream), reading):
            if isinstance(found, Block):
                report.add_block(found)
            else:
                report.add(found)
            if path is None and not summary:
                sys.stdout.flush()  # The writer may be waiting for this answer.
        report.finish()


def _typed(cards: list[str], reading: Reading) -> Row:
    try:
        Lines.limit(sum(map(len, cards)), 1)
        row = read_row("\t".join(cards), reading, has_notes=False)
    except TrickbitError:
        if len(cards) == 1 and os.path.isfile(cards[0]):
            raise TrickbitError(
                phrase("to check a file, write --file {file}", file=cards[0])
            ) from None
        raise
    if reading.is_trump_given and row.trump is not reading.trump:
        raise TrickbitError(
            phrase(
                "the cards name the trump {named}, and --trump {given}",
                named=row.trump,
                given=reading.trump,
            )
        )
    return row


def _block_reasons(block: Block, rules: kozel.Rules) -> NDArray[np.uint8] | None:
    """The reasons of each row, whichever seat holds them. None if any row has a fault."""
    hands = block.hands
    reasons = np.empty(len(hands), np.uint8)
    trumps = np.flatnonzero(np.bincount(block.trumps))
    try:
        for trump in trumps:
            rows = block.trumps == trump if len(trumps) > 1 else slice(None)
            by_seat = kozel.batch.check_redeal(hands[rows], trump, rules)
            reasons[rows] = functools.reduce(np.bitwise_or, by_seat.T)
    except TrickbitError:
        return None
    if hands.shape[1] == SEATS:
        if (functools.reduce(np.bitwise_or, hands.T) != rules.deck.bits).any():
            return None
        _rows_core.add_team_reasons(setup_of(rules, Suit.CLUBS), hands, reasons)
    return reasons


class _Report:
    """Prints or counts the verdicts on a file."""

    def __init__(self, reading: Reading, summary: bool, keep_going: bool, as_json: bool) -> None:
        self.reading = reading
        self.summary, self.keep_going, self.as_json = summary, keep_going, as_json
        self.rows: Counter[int] = Counter()  # by the reasons that any of a row's hands holds
        self.bad = 0
        self.notes: set[str] = set()

    def add_block(self, block: Block) -> None:
        reasons = _block_reasons(block, self.reading.rules) if self.summary else None
        if reasons is None:
            for entry in block.entries():
                self.add(entry)
            return
        self.rows.update(dict(enumerate(np.bincount(reasons).tolist())))
        self._note(block.hands.shape[1], bool((block.trumps != self.reading.trump).any()))

    def add(self, entry: Entry) -> None:
        if isinstance(entry.row, TrickbitError):
            self._refuse(entry, entry.row)
            return
        try:
            verdict = judge(entry.row.hands, entry.row.trump, self.reading.rules)
        except TrickbitError as error:
            self._refuse(entry, error)
            return
        self.rows[functools.reduce(operator.or_, map(int, verdict.reasons))] += 1
        self._note(len(verdict.hands), verdict.trump is not self.reading.trump)
        if self.summary:
            return
        if self.as_json:
            _say_json(verdict, {entry.unit: entry.number})
        else:
            say_verdict(verdict, f"{said(_place(entry))}: ")

    def _note(self, hands: int, has_own_trump: bool) -> None:
        """Says, once, what a row's verdict does not go by."""
        notes = set()
        if hands == 1 and self.reading.judges_teams:
            notes.add(phrase("these rules judge a team's cards, which a single hand does not show"))
        if has_own_trump and self.reading.is_trump_given:
            notes.add(phrase("where the file names a trump, that is used and --trump is not"))
        for note in sorted(notes - self.notes):
            warn(note)
        self.notes |= notes

    def _refuse(self, entry: Entry, error: TrickbitError) -> None:
        place = _place(entry)
        if not self.keep_going:
            raise placed(place, error) from None
        self.bad += 1
        warn(f"{said(place)}: {said(error)}")
        if self.as_json and not self.summary:
            say_json({entry.unit: entry.number, "error": str(error)})

    def finish(self) -> None:
        rows = self.rows.total()
        if self.summary and rows:
            self._say_summary(rows)
        if self.bad:
            raise TrickbitError(
                phrase(
                    "could not read {bad:,} of {rows:,} rows", bad=self.bad, rows=rows + self.bad
                )
            )
        if not rows:
            raise TrickbitError(phrase("found no hands"))

    def _say_summary(self, rows: int) -> None:
        def having(wanted: int) -> int:
            return sum(n for reasons, n in self.rows.items() if reasons & wanted)

        redeals = having(sum(kozel.Reason))
        by_reason = {reason.name: n for reason in kozel.Reason if (n := having(reason))}
        if self.as_json:
            say_json({"rows": rows, "redeals": redeals, "reasons": by_reason})
            return
        counts = {tr("stand"): rows - redeals, tr("re-deal"): redeals}
        counts |= {f"  {said(reason_name(r))}": n for r in kozel.Reason if (n := having(r))}
        say_table(
            headers("verdict | >rows | >share"),
            [(name, tr("{n:,}", n=n), tr("{n:.2%}", n=n / rows)) for name, n in counts.items()],
        )


def _place(entry: Entry) -> Message:
    template = "line {number}"
    if entry.unit == "index":
        template = "index {number}"
    return phrase(template, number=entry.number)


def say_verdict(verdict: Verdict, place: str = "") -> None:
    """Prints the cards as they were read, the verdict and the evidence."""
    outcome, style = (tr("re-deal"), "bold") if any(verdict.reasons) else (tr("stands"), "")
    outcome = tr("{verdict} (trump {suit})", verdict=outcome, suit=verdict.trump.sign)
    is_deal = len(verdict.hands) > 1
    if is_deal:
        say(f"{place}{outcome}", style)
    for seat, (hand, _, evidence) in enumerate(verdict.seats()):
        held = shown(in_order(hand, verdict.trump, verdict.rules))
        cards = tr(
            counted("points", "{cards}, {points} points"), cards=held, points=kozel.points(hand)
        )
        if is_deal:
            say("  " + tr("seat {seat}: {cards}", seat=seat, cards=cards))
        else:
            say(f"{place}{cards}: {outcome}", style)
        for finding in evidence:
            template = meant("finding", "{reason}: {sentence}")
            line = tr(template, reason=reason_name(finding.reason), sentence=finding.sentence)
            say(("    " if is_deal else "  ") + line)


def _say_json(verdict: Verdict, place: dict[str, int]) -> None:
    for seat, (hand, reasons, evidence) in enumerate(verdict.seats()):
        say_json(
            {
                "reasons": [reason.name for reason in reasons],
                "redeal": any(verdict.reasons),
                "hand": str(hand),
                "points": kozel.points(hand),
                "trump": verdict.trump,
                "evidence": [
                    {"reason": reason.name, "cards": str(cards), "sentence": sentence}
                    for reason, cards, sentence in evidence
                ],
                **place,
                **({"seat": seat} if len(verdict.hands) > 1 else {}),
            }
        )
