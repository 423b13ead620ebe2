"""Kozel on the server: its view for the page, the review of a deal, and the re-deal checker."""

import functools
from collections.abc import Iterator
from typing import Any

from fastapi import APIRouter, Request
from fastapi.responses import JSONResponse, Response

from trickbit import Card, Hand, Suit, TrickbitError, kozel
from trickbit._base.json_values import plain
from trickbit._base.language import said
from trickbit._base.message import Message
from trickbit.kozel._odds import _chance_to_stand
from trickbit.kozel._partial_hand import outlook
from trickbit.kozel._rules import PRESETS
from trickbit.kozel._scene import by_class, in_order
from trickbit.server import _extension
from trickbit.server import _kozel_bodies as bodies
from trickbit.server._kozel_adviser import position_of

# A table logs every rejected deal, so a policy that hardly any deal passes would fill the disk.
WORST_REDEAL_ODDS = 0.99

router = APIRouter()


class Extension(_extension.Extension):
    """Kozel's additions."""

    View = bodies.KozelView
    Catalogue = bodies.KozelCatalogue
    Review = bodies.Review
    router = router
    slow_routes = ("/rules", "/advise")

    def catalogue(self) -> dict[str, Any]:
        return {"presets": plain(PRESETS)}

    def admit(self, rules: kozel.Rules) -> None:
        if _redeal_odds(rules, rules._trump()) > WORST_REDEAL_ODDS:
            template = "these rules reject over {share:.0%} of deals"
            raise TrickbitError(Message("too_many_redeals", template, share=WORST_REDEAL_ODDS))

    def beside_view(self, view: Any) -> dict[str, Any]:
        return _held(getattr(view, "hand", Hand()), view.trump, view.rules)

    def review(
        self, moves: Iterator[tuple[Any, Any]], seat: int, think_ms: float
    ) -> dict[str, Any]:
        states = [(match.state, action) for match, action in moves if isinstance(action, Card)]
        first = states[0][0]
        return {
            "hands": [plain(in_order(hand, first.trump, first.rules)) for hand in first.hands],
            "moves": [_judge(state, card) for state, card in states if state.turn == seat],
        }


@router.post("/rules", response_model=bodies.RulesFacts)
async def describe_rules(request: Request, rules: bodies.KozelRules) -> Response:
    """The deck of a set of rules, and how often they deal again."""
    return JSONResponse(await request.app.state.service.advisers.run(_rules_facts, rules))


@router.post("/check", response_model=bodies.Verdict)
async def check_hand(request: Request, hand: bodies.HandToCheck) -> Response:
    """Whether a hand calls for a re-deal, and the cards to show."""
    if hand.partial:  # it may take millions of hands to settle
        return JSONResponse(await request.app.state.service.advisers.run(_verdict, hand))
    return JSONResponse(_verdict(hand))


@router.post("/advise", response_model=bodies.RealPosition)
async def advise_at_real_table(request: Request, deal: bodies.RealDeal) -> Response:
    """Where a deal with real cards stands, and on the asker's turn what to play."""
    service = request.app.state.service
    return JSONResponse(await service.advisers.run(position_of, deal, service.think_ms))


def _verdict(question: bodies.HandToCheck) -> dict[str, Any]:
    rules = kozel.Rules.from_dict(question.rules)
    held, trump = Hand(question.hand), rules._trump(question.trump)
    if question.partial:
        redeal, evidence = outlook(held, trump, rules)
    else:
        redeal = bool(kozel.check_redeal(held, trump, rules))
        evidence = kozel.explain(held, trump, rules)
    findings = [
        {
            "reason": found.reason.name,
            "cards": plain(in_order(found.cards, trump, rules)),
            "sentence": found.sentence,
            "text": said(found.sentence),
            "disputed": found.fields["disputed"],
        }
        for found in evidence
    ]
    return {"redeal": redeal, "points": kozel.points(held), "findings": findings}


def _rules_facts(request: bodies.KozelRules) -> dict[str, Any]:
    rules = kozel.Rules.from_dict(request.rules)
    trump = rules._trump(request.trump)
    return {
        "deck": plain(rules.deck),
        "hand_size": rules.hand_size,
        "trump": str(trump),
        "redeal_odds": _redeal_odds(rules, trump),
        "rules": rules.to_dict(),
        "classes": plain(by_class(rules.deck, trump, rules)),
        "card_points": {rank: kozel.points(f"{rank}S") for rank in rules.ranks},
    }


def _redeal_odds(rules: kozel.Rules, trump: Suit) -> float:
    # Counting is slow, and its results are cached: leave out the options that do not bear on it.
    bare = kozel.Rules(ranks=rules.ranks, redeal=rules.redeal)
    return float(1 - _chance_to_stand(bare, trump))


@functools.lru_cache(maxsize=4096)  # three pushes in four find the hand as it was
def _held(hand: Hand, trump: Suit | None, rules: kozel.Rules) -> dict[str, tuple[str, ...]]:
    """The hand in order, and its trumps. With no trump yet, the order is that of clubs."""
    trumps = Hand() if trump is None else hand & kozel.trumps(trump, rules)
    ordered = in_order(hand, trump or Suit.CLUBS, rules)
    return {"hand": tuple(map(str, ordered)), "trumps": tuple(map(str, trumps))}


def _judge(state: kozel.State, played: Card) -> dict[str, Any]:
    penalty = kozel.solve(state, "penalty", all_moves=True).moves
    points = kozel.solve(state, "points", all_moves=True).moves
    best = max(points, key=lambda card: (penalty[card], points[card], card == played))
    return {
        role: {"card": str(card), "penalty": penalty[card], "points": points[card]}
        for role, card in (("played", played), ("best", best))
    }
