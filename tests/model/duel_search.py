"""Plain minimax for Duel. Hands are frozensets of text, the mover's first."""

from functools import cache

from model.duel import score


@cache
def margins(mine, theirs, lead=None):
    """For each card, the margin still to come for the player on turn."""
    if lead is None:
        return {card: -max(margins(theirs, mine - {card}, card).values()) for card in mine}
    found = {}
    for card in mine:
        leader, responder, _, _ = score(lead, card)
        found[card] = responder - leader + max(margins(mine - {card}, theirs).values(), default=0)
    return found


@cache
def race(mine, theirs, lead, my_need, their_need):
    """For each card, 1 if the player on turn can then force the win, -1 if the other can, or 0."""
    found = {}
    for card in mine:
        if lead is None:
            found[card] = -max(race(theirs, mine - {card}, card, their_need, my_need).values())
            continue
        leader, responder, _, _ = score(lead, card)
        if responder >= my_need:
            found[card] = 1
        elif leader >= their_need:
            found[card] = -1
        else:
            later = race(mine - {card}, theirs, None, my_need - responder, their_need - leader)
            found[card] = max(later.values(), default=0)
    return found
