from collections import Counter
from itertools import permutations

from model import duel


def kozel_chances(deal, objective, team):
    """The chance of each value when every legal card is equally likely."""
    if deal.is_over:
        points, penalties = deal.taken[team], deal.penalties
        return {points if objective == "points" else penalties[1 - team] - penalties[team]: 1.0}
    chances, legal = Counter(), deal.legal()
    for card in legal:
        for value, chance in kozel_chances(deal.play(card), objective, team).items():
            chances[value] += chance / len(legal)
    return chances


def kozel_lines(deal, depth):
    if depth == 0 or deal.is_over:
        return 1
    return sum(kozel_lines(deal.play(card), depth - 1) for card in deal.legal())


def duel_chances(leader, responder, lead=None):
    """The chance of each margin for the first leader. `lead`, if any, is a card of that hand."""
    margins = Counter()
    for leads in permutations(leader):
        if lead not in (None, leads[0]):
            continue
        for replies in permutations(responder):
            margin = 0
            for number, pair in enumerate(zip(leads, replies, strict=True)):
                first, second = duel.score(*(pair[::-1] if number % 2 else pair))[:2]
                margin += second - first if number % 2 else first - second
            margins[margin] += 1
    return {margin: times / margins.total() for margin, times in margins.items()}


def fits(values, chances):
    """Whether all values are possible, and each is within six deviations of its expected count."""
    counts, n = Counter(values), len(values)
    return set(counts) <= set(chances) and all(
        abs(counts[value] - n * p) <= 6 * (n * p * max(1 - p, 0)) ** 0.5 + 3
        for value, p in chances.items()
    )
