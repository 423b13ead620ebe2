from dataclasses import replace
from functools import cache


def without_catch(deal):
    return replace(deal, game=replace(deal.game, catch_penalty=0))


def move_values(deal, objective, team):
    """Each legal card's value for the team, by minimax over every line of play."""

    @cache
    def value(deal):
        if not deal.is_over:
            choose = max if deal.turn % 2 == team else min
            return choose(value(deal.play(card)) for card in deal.legal())
        if objective == "points":
            return deal.taken[team]
        return deal.penalties[1 - team] - deal.penalties[team]

    if objective == "points":
        deal = without_catch(deal)
    return {card: value(deal.play(card)) for card in deal.legal()}
