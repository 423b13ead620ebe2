"""Piquet, slowly. Elder is 0 and comes first in every pair."""

from functools import cache
from itertools import groupby

from model.cards import ALL, SUITS, value

DECK = [card for card in ALL if value(card) >= 7]
KINDS = "point", "sequence", "set"


def has_no_court(hand):
    return all(value(card) not in (11, 12, 13) for card in hand)


def in_suit(hand, suit):
    return sorted((card for card in hand if card[1] == suit), key=value)


def groups(kind, hand, shortest_point=1):
    """Every combination of the class, suit by suit."""
    if kind == "point":
        suits = [in_suit(hand, suit) for suit in SUITS]
        return [cards for cards in suits if len(cards) >= shortest_point]
    if kind == "set":
        alike = [[card for card in hand if value(card) == rank] for rank in range(10, 15)]
        return [cards for cards in alike if len(cards) >= 3]
    runs = [
        [card for _, card in run]
        for suit in SUITS
        for _, run in groupby(enumerate(in_suit(hand, suit)), lambda at: value(at[1]) - at[0])
    ]
    return [run for run in runs if len(run) >= 3]


def rank(kind, cards):
    if kind == "point":
        return len(cards), sum(11 if value(card) == 14 else min(value(card), 10) for card in cards)
    return len(cards), max(map(value, cards), default=0)


def score_of(kind, cards):
    by_length = {"sequence": {5: 15, 6: 16, 7: 17, 8: 18}, "set": {4: 14}, "point": {}}
    return by_length[kind].get(len(cards), len(cards))


def holding(kind, hand, shortest_point=1):
    """The best combination, the cards that would score, and their score."""
    found = groups(kind, hand, shortest_point)
    best = max(found, key=lambda cards: rank(kind, cards), default=[])
    scoring = [best] if kind == "point" else found
    cards = {card for group in scoring for card in group}
    return best, cards, sum(score_of(kind, group) for group in scoring)


def declare(kind, hands, shortest_point=1):
    """Elder's call, younger's answer, what each shows and what each scores."""
    held = [holding(kind, hand, shortest_point) for hand in hands]
    ranks = [rank(kind, best) for best, _, _ in held]
    length, height = ranks[0]
    if not length or (kind == "point" and length != ranks[1][0]):
        height = None
    if ranks[0] == ranks[1]:
        answer, shown, scores = "equal", [set(best) for best, _, _ in held], [0, 0]
    else:
        winner = ranks.index(max(ranks))
        answer, shown, scores = ["good", "not good"][winner], [set(), set()], [0, 0]
        _, shown[winner], scores[winner] = held[winner]
    return (length, height, answer if length else None), shown, scores


def after_exchange(hands, talon, discards):
    stock = iter(talon)
    return [
        [next(stock) if card in out else card for card in hand]
        for hand, out in zip(hands, discards, strict=True)
    ]


def allowed(hand, lead):
    return (lead and in_suit(hand, lead[1])) or list(hand)


def takes(reply, lead):
    return reply[1] == lead[1] and value(reply) > value(lead)


def for_cards(tricks):
    return {12: 40}.get(tricks, 10 * (tricks >= 7))


def count_play(plays, leader=0):
    """The seat that counts each point of the play, in order, and the winner of each trick."""
    counts, winners = [], []
    for lead, reply in zip(plays[::2], plays[1::2], strict=True):
        counts.append(leader)
        if takes(reply, lead):
            leader = 1 - leader
            counts.append(leader)
        winners.append(leader)
    return [*counts, leader], winners


def score_deal(hands, talon, discards, plays, shortest_point=1, carte_rouge=0):
    rows = {"blanche": [10 * has_no_court(hand) for hand in hands]}
    hands, used = after_exchange(hands, talon, discards), [set(), set()]
    for kind in KINDS:
        _, shown, rows[kind] = declare(kind, hands, shortest_point)
        for seat in (0, 1):
            used[seat] |= shown[seat] if rows[kind][seat] else set()

    # Every point in the order of reckoning. The bonus goes to whoever has the first thirty.
    in_hand = [seat for row in rows.values() for seat in (0, 1) for _ in range(row[seat])]
    counts, winners = count_play(plays)
    bonus = [0, 0]
    for seat in (0, 1):
        if in_hand[:30] == [seat] * 30:
            bonus[seat] = 60
    if not bonus[0] and (in_hand + counts)[:30] == [0] * 30:
        bonus[0] = 30
    return rows | {
        "rouge": [carte_rouge * (len(cards) == 12) for cards in used],
        "play": [counts.count(0), counts.count(1)],
        "cards": [for_cards(winners.count(seat)) for seat in (0, 1)],
        "bonus": bonus,
    }


def best_margin(hands, leader, tricks, points, pique_open):
    """Elder's final score less younger's, by every line of play."""

    @cache
    def search(hands, leader, won, elder_has, is_open):
        if not hands[0]:
            last = 1 + 30 * (is_open and elder_has == 29) if leader == 0 else -1
            return last + for_cards(won) - for_cards(12 - won)
        is_open = is_open and leader == 0
        pique = is_open and elder_has == 29
        sign = 1 - 2 * leader

        def outcome(lead, reply):
            winner = leader ^ takes(reply, lead)
            rest = tuple(hand - {lead, reply} for hand in hands)
            still = is_open and not pique and winner == 0
            later = search(rest, winner, won + (winner == 0), still * (elder_has + 1), still)
            return sign * (winner == leader) + 30 * pique + later

        return sign * max(
            min(sign * outcome(lead, reply) for reply in allowed(hands[1 - leader], lead))
            for lead in hands[leader]
        )

    start = tuple(map(frozenset, hands))
    return points[0] - points[1] + search(start, leader, tricks[0], points[0], pique_open)
