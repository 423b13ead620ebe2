"""A player's view at a table with real cards, from his hand and the cards that he saw fall.

The first leader is seat 0.
"""

from collections.abc import Sequence

from trickbit._base.errors import TrickbitError
from trickbit._base.message import phrase
from trickbit._base.scene import shown
from trickbit._base.suit import Suit
from trickbit._core.cards import Card, Hand
from trickbit.kozel._match_rules import DealTerms
from trickbit.kozel._rules import FIXED_TRUMPS, Rules, Start
from trickbit.kozel._rules_core import setup_of
from trickbit.kozel._sample import sample
from trickbit.kozel._state_core import View

_NO_CARDS = Hand()
_SLACK = 2  # the cards that a history may lack before the hand is taken to be at fault


def fixed_trump(rules: Rules, *, first_deal: bool) -> str | None:
    """The suit that the rules make trumps in this deal; None if the player must say it."""
    rule = rules.first_trump if first_deal and rules.first_trump else rules.trump
    return rule if rule in FIXED_TRUMPS else None


def real_start(penalties: Sequence[int], eggs: int) -> Start:
    """The score for `advise`, by team. The deal's number does not bear on the advice."""
    first, second = penalties
    return Start(deal=max(eggs, 0) + 1, penalties=(first, second), eggs=eggs)


def real_view(
    hand: Hand,
    history: Sequence[Card],
    trump: Suit,
    rules: Rules,
    *,
    seat: int | None = None,
    first_deal: bool = False,
    barred: str | None = None,
    face_up: Hand = _NO_CARDS,
) -> View:
    """The view of `seat`, by default the one on turn. It is screened if these cards allow that.

    `hand` is as it was dealt or as it is now. `barred` is "us", "them", "both" or "nobody".
    """
    *players, turn = setup_of(rules, trump).players(0, history)
    own = turn if seat is None else seat
    _require_own_cards(hand, history, players, own, rules, is_guessed=seat is None)
    terms, us = DealTerms(rules, first_deal), rules.side(own)
    teams = terms.barred_teams
    if barred is not None:
        teams = {"us": (us,), "them": (1 - us,), "both": (0, 1), "nobody": ()}[barred]

    def seen(*, screened: bool) -> View:
        return View(
            hand,
            seat=own,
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
        if not history or seat is not None:
            raise
        template = "{cause}; the first leader is seat 0, and you, being on turn, are seat {own}"
        raise TrickbitError(error._message.within(template, own=own)) from None
    if view.is_over or not is_checked(rules):
        return view
    try:
        sample(checked := seen(screened=True), 0)
    except TrickbitError:
        return view
    return checked


def is_checked(rules: Rules) -> bool:
    """Whether every hand that is played under these rules has passed a re-deal check."""
    return rules.redeal is not None and not rules.redeal_on_request


def _require_own_cards(
    hand: Hand,
    history: Sequence[Card],
    players: Sequence[int],
    seat: int,
    rules: Rules,
    *,
    is_guessed: bool,
) -> None:
    """Refuses a history in which the seat plays other cards than the hand's."""
    spent = Hand()
    for number, (player, card) in enumerate(zip(players, history, strict=True), 1):
        if player == seat:
            spent |= card
        elif card in hand:
            template = (
                "card {number} of the history, {card}, is in your hand, but it was not your turn"
            )
            if is_guessed:
                template = (
                    "card {number} of the history, {card}, is in your hand, but whoever played it "
                    "is not on turn now: is a card missing or mistyped?"
                )
            raise TrickbitError._of("not_your_turn", template, number=number, card=shown([card]))
    size, found = rules.hand_size, len(hand | spent)
    if found == size:
        return
    if not history or len(hand) > size or 4 * (size - len(hand)) > len(history) + _SLACK:
        template = "a hand has {size} cards, but yours has {found}"
        raise TrickbitError._of("hand_size", template, size=size, found=len(hand))
    # A hand of this size may well be right. One card left out of the history shifts every later
    # card to another seat, and that is the commoner slip.
    raise TrickbitError._of(
        "history_misfit",
        "the cards played do not fit your hand: is one of them missing or mistyped? By them you "
        "have played {spent}, so that you were dealt {found} cards, and a hand has {size}",
        spent=shown(card for card in history if card in spent) or phrase("nothing"),
        found=found,
        size=size,
    )
