"""What `trickbit play` shows. All of it comes from one seat's view and the public events."""

import re
import shutil
import sys
import textwrap
from collections.abc import Mapping

from trickbit import Card, Hand, Suit, bots, duel, events, kozel
from trickbit.bots._advice import with_error
from trickbit.cli._output import console, say, say_table, styled
from trickbit.cli._replay import say_payout, sentence
from trickbit.kozel._scene import in_order

View = kozel.MatchView | duel.MatchView
Action = Card | kozel.Choice

_CELL = 5
_HINTS = 5
_KOZEL = (
    "Play goes You, Left, Partner, Right. The trumps, highest first, are {} and then the trump "
    "suit. Follow a trump with a trump and a plain card with its suit, if you can. A suit ranks "
    "A 10 K 9 8 7 6. An ace is worth 11, a ten 10, a king 4, a queen 3 and a jack 2. The team with "
    "fewer of the 120 points takes 2, 4 or 6 penalties."
)
_DUEL = (
    "Both hands are open, the lead alternates, and any card may answer any other. A trick shares "
    "out 10 points. A higher reply takes 10 in the same suit, 6 in the same colour, or else 5. An "
    "equal one takes 3 in the same colour, or else 2. A lower one takes 1 in the same suit, or "
    "else 0. A joker makes it 0-0. The higher card also gains the difference as bonus, which "
    "counts only for the payout."
)


def _paragraph(text: str, style: str = "") -> None:
    say(textwrap.fill(text, min(shutil.get_terminal_size().columns - 1, 100)), style)


def _label(action: object) -> str:
    if isinstance(action, kozel.Choice) and action.suit is not None:
        return f"{action.suit.name.lower()} {action.suit.sign}"
    return action.show() if isinstance(action, Card) else str(action)


class Screen:
    """Prints for the person in one seat. Every pair of scores has that person's side first."""

    def __init__(self, seat: int, seats: int) -> None:
        around = ["You", "Left", "Partner", "Right"] if seats == 4 else ["You", "Bot"]
        self.names = [around[(other - seat) % seats] for other in range(seats)]
        self.side = seat % 2
        self.sides = ("your team", "the other team") if seats == 4 else ("you", "the bot")

    def welcome(self, view: View, others: Mapping[int, str], resumes: bool) -> None:
        goal = "{} penalties lose" if view.game == "kozel" else "the first to {} points wins"
        opening = f"Resuming {view.game.title()}" if resumes else view.game.title()
        bot = next(iter(others.values()))
        say(f"{opening} against the {bot} bot: {goal.format(view.rules.target)}.", "bold")
        say("Type a card, or: hint, score, help, resign, quit. Scores read yours-theirs.")
        if resumes and view.results:
            self.score(view)

    def help(self, view: View) -> None:
        if isinstance(view, kozel.MatchView):
            top = kozel.trumps(rules=view.rules)[:9]
            catch = f" If {top[0].show()} meets the other team's Q♣ in a trick, she is caught."
            _paragraph(
                _KOZEL.format(" ".join(map(_label, top))) + catch * bool(view.rules.catch_penalty)
            )
        else:
            _paragraph(_DUEL)
        say()
        card = "a card, such as qc or 10h" + (", or its (number)" if view.game == "kozel" else "")
        rows = [
            ("CARD", f"play {card}"),
            ("Enter", "play your only choice, or show the table again"),
            ("hint", "ask the bot"),
            ("score", "the deals so far"),
            ("resign", "give up the match"),
            ("quit", "leave; the match is saved"),
        ]
        say_table(["", ""], rows)

    def tell(self, event: events.Event, view: View) -> None:
        if isinstance(event, events.DealBegan):
            say(f"\n=== Deal {event.number} ===", "bold")
        elif isinstance(event, events.Played):
            say(f"  {self.names[event.seat]:<8}{event.card.show()}")
        elif isinstance(event, events.TrickTaken):
            say(f"  {self.names[event.winner]} took the trick: {event.points} points.\n")
        elif isinstance(event, events.TrickScored):
            say(f"  Points {self._pair(event.points)}, bonus {self._pair(event.bonus)}.\n")
        elif isinstance(event, events.Caught):
            say(f"  A catch! The Q♣ of {self._side(event.team)} fell to the top card.\n", "bold")
        elif isinstance(event, events.Fined):
            say(f"For the re-deals, {self._side(event.team)} takes {event.penalty}.", "yellow")
        elif isinstance(event, events.Redealt):
            say("Re-deal: the cards go back into the deck and are dealt again.", "yellow")
        elif isinstance(event, events.DealEnded):
            _paragraph(self._outcome(event.result, view), "bold")
        elif not isinstance(event, events.PlayBegan | events.Answered | events.MatchWon):
            say(sentence(event, self.names))

    def position(self, view: View) -> dict[str, Action]:
        """Shows the table, and returns the actions by the numbers that it gave them."""
        if isinstance(view, duel.MatchView):
            self._duel_position(view)
            return {}
        trump = "" if view.trump is None else f"trump {view.trump.sign}, "
        scores = f"points {self._pair(view.points)}, penalties {self._pair(view.penalties)}"
        eggs = ", raised by eggs" if view.eggs else ""
        say(f"[Deal {view.number}: {trump}{scores}{eggs}]", "cyan")
        self._table(view)
        held = in_order(view.hand, view.trump or Suit.CLUBS, view.rules)
        choices = [action for action in view.legal() if isinstance(action, kozel.Choice)]
        legal = [card for card in held if card in view.legal()]
        self._hand(held, legal or held)
        if legal:
            marks = (f"({legal.index(card) + 1})" if card in legal else "" for card in held)
            say(("Play:   " + "".join(mark.ljust(_CELL) for mark in marks)).rstrip())
            if view.deal and view.deal.first_lead is not None and not view.history:
                say(f"The deal must open with {view.deal.first_lead.show()}.")
            elif not view.trick and len(legal) < len(held):
                say("Your team may not lead a trump while you hold a plain card.")
        else:
            self._question(view, choices)
        actions: list[Action] = [*legal, *choices]
        return {str(number): action for number, action in enumerate(actions, 1)}

    def prompt(self, view: View) -> str:
        legal = view.legal()
        return f"Enter for {_label(legal[0])}> " if len(legal) == 1 else "> "

    def refusal(self, message: str) -> None:
        """The referee's reason, which is worded for programs, in the words of this screen."""
        reason = message.partition(": ")[2].partition(". Legal")[0]
        for theirs, ours in (("it does", "you do"), ("it holds", "you hold"), ("its", "your")):
            reason = re.sub(rf"\b{theirs}\b", ours, reason)
        reason = re.sub(r"\bit must\b", "you must", reason)
        reason = re.sub(r"\b[2-9TJQKA][CSHD]\b", lambda name: Card(name[0]).show(), reason)
        say(f"Not allowed: {reason or message}.", "yellow")

    def not_understood(self, line: str, view: View) -> None:
        example = view.legal()[0]
        typed = example.show(ascii=True).lower() if isinstance(example, Card) else "1"
        say(f"{line[:30]!r} is no move here. Try {typed}, or help.", "yellow")

    def advice(self, advice: bots.Advice) -> None:
        best = advice.moves[:_HINTS]
        rows = [(move.card.show(), with_error(move.value, move.error, "+")) for move in best]
        say(f"Hint: {advice.best.show()}", "green")
        what = "their penalty less yours" if advice.unit == "penalties" else "your margin in points"
        say_table(["card", f">{what}, this deal"], rows)

    def suggestion(self, action: object) -> None:
        say(f"Hint: {_label(action)}", "green")

    def score(self, view: View) -> None:
        if not view.results:
            say("No deal has finished yet.")
        elif isinstance(view, kozel.MatchView):
            rows = [
                (r.number, r.trump.sign, self._points(r), *map(self._pair, (r.penalties, r.totals)))
                for r in view.results
            ]
            say_table([">deal", "trump", ">points", ">penalties", ">total"], rows)
        else:
            deals = [
                (r.number, *map(self._pair, (r.points, r.bonus, r.totals))) for r in view.results
            ]
            say_table([">deal", ">points", ">bonus", ">total"], deals)

    def ending(self, view: View) -> None:
        say()
        if view.results:
            self.score(view)
        say(f"{self._side(view.winner or 0).capitalize()} won the match.", "bold")
        if isinstance(view, duel.MatchView) and view.payout:
            say_payout(view.payout)

    def _pair(self, pair: tuple[int, int]) -> str:
        return f"{pair[self.side]}-{pair[1 - self.side]}"

    def _side(self, side: int) -> str:
        return self.sides[side != self.side]

    def _points(self, result: kozel.DealResult) -> str:
        return self._pair(result.points) if result.caught_team is None else "catch"

    def _outcome(self, result: kozel.DealResult | duel.DealResult, view: View) -> str:
        totals = self._pair(result.totals)
        if isinstance(result, duel.DealResult):
            return (
                f"Deal {result.number}: {self._pair(result.points)}. The match stands at {totals}."
            )
        assert isinstance(view, kozel.MatchView)
        loser = int(result.penalties[1] > 0)
        if result.is_eggs:
            effect = {"double": ", and the next is doubled", "add": ", and the next is 2 more"}
            why = f"eggs. Nobody takes a penalty{effect.get(view.rules.eggs, '')}"
        else:
            cause = f"{result.points[loser]} points" if result.caught_team is None else "the catch"
            raised = view.rules.eggs != "nothing" and any(
                before.is_eggs and before.number == result.number - 1 for before in view.results
            )
            why = f"for {cause}, {self._side(loser)} takes {result.penalties[loser]}"
            why += " (raised by eggs)" if raised else ""
        points = f"{self._pair(result.points)}; " if result.caught_team is None else ""
        return f"Deal {result.number}: {points}{why}. Penalties: {totals}."

    def _table(self, view: View) -> None:
        first = view.seat - len(view.trick)
        cards = (f"{self.names[first + i]} {card.show()}" for i, card in enumerate(view.trick))
        if view.trick:
            say(f"Table:  {', '.join(cards)}")

    def _hand(self, held: list[Card], bright: list[Card]) -> None:
        line = styled("Hand:   ")
        for card in held:
            line += styled(card.show().ljust(_CELL), "bold" if card in bright else "dim")
        line.rstrip()
        if sys.stdout.isatty():
            console().print(line)
        else:
            say(line.plain)

    def _question(self, view: kozel.MatchView, choices: list[kozel.Choice]) -> None:
        if view.phase == "trump":
            say("Name the trump.")
        else:
            for evidence in kozel.explain(view.hand, view.trump or Suit.CLUBS, view.rules):
                _paragraph(evidence.sentence)
            say("You may claim a re-deal." if view.reasons else "You have no reason for a re-deal.")
        say("Play:   " + "  ".join(f"({n}) {_label(c)}" for n, c in enumerate(choices, 1)))

    def _duel_position(self, view: duel.MatchView) -> None:
        scores = f"points {self._pair(view.points)} of {view.rules.target}"
        say(f"[Deal {view.number}: {scores}, bonus {self._pair(view.bonus)}]", "cyan")
        rows = [
            (name, *(_ranks(hand, suit) for suit in (*Suit, None)))
            for name, hand in (("Bot", view.hands[1 - view.seat]), ("You", view.hand))
        ]
        say_table(["", *(suit.sign for suit in Suit), "jokers"], rows)
        if not view.trick:
            say("Your lead: any card.")
            return
        say(f"Your reply to {view.trick[0].show()} scores:")
        replies: dict[tuple[int, int], list[Card]] = {}
        for card in view.hand:
            score = duel.score(view.trick[0], card)
            replies.setdefault((score.responder, score.leader), []).append(card)
        for gains in sorted(replies, key=lambda gains: gains[1] - gains[0]):
            cards = textwrap.wrap(Hand(replies[gains]).show(), 68)
            say("{:>4}-{:<4}".format(*gains) + f"\n{'':9}".join(cards))


def _ranks(hand: Hand, suit: Suit | None) -> str:
    cards = sorted((card for card in hand if card.suit is suit), reverse=True)
    return " ".join(card.show() if suit is None else card.show()[:-1] for card in cards) or "-"
