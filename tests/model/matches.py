"""Whole matches. Each calls `ask(seat, legal, score)` for every action, and returns the outcome."""

from dataclasses import dataclass, replace
from itertools import count

from model import duel
from model.cards import value
from model.kozel import Deal, Game, Policy

SUIT_OF = {"clubs": "C", "spades": "S", "hearts": "H", "diamonds": "D"}


@dataclass(frozen=True)
class House:
    ranks: str = "789TJQKA"
    catch_penalty: int = 4
    safe_points: int = 31
    redeal: Policy | None = Policy()  # noqa: RUF009
    target: int = 12
    trump: str = "clubs"
    eggs: str = "double"
    eggs_keep_leader: bool = True
    first_trump: str | None = None
    first_leader: str = "AD"
    first_lead_forced: bool = True
    first_bars_both: bool = True
    first_catch_loses: bool = True
    redeal_on_request: bool = False
    redeal_limit: int | None = None
    redeal_penalty: int = 0
    redeal_penalty_at: int = 1
    redeal_new_trump: bool = False


SHOHA = House(
    "689TJQKA", 4, 30, None, 12, "face_up", "nothing", False, "diamonds", "6D", *[False] * 3
)
PRESETS = {
    "default": House(),
    "clubs32": House(redeal=Policy(0, False, 0, team_queens=True)),
    "shoha32": SHOHA,
    "tula": replace(
        SHOHA,
        safe_points=31,
        redeal=Policy(0, True, 0, top_trumps=True),
        trump="face_up_anew",
        eggs="double",
        first_leader="AD",
    ),
}


def holder(hands, card):
    return next(seat for seat, hand in enumerate(hands) if card in hand)


def turned_up(game, hand, anew):
    for card in hand:
        if anew and card in (game.top, "QC"):
            return None
        if card not in game.permanent:
            return card[1]
    return None


def kozel_match(house, deals, ask):
    """Returns the final penalties. `deals` yields four ordered lists of cards."""
    score, leader, eggs = [0, 0], None, 0
    for number in count(1):
        first = number == 1
        way = (first and house.first_trump) or house.trump
        game = Game(house.ranks, "C", house.catch_penalty, house.safe_points)
        trump, redeals = None, 0
        while True:
            hands = next(deals)
            if first:
                leader = holder(hands, house.first_leader)
            if way in SUIT_OF:
                trump = SUIT_OF[way]
            elif way.startswith("face_up"):
                if not (trump := turned_up(game, hands[leader], way == "face_up_anew")):
                    continue
            elif trump is None or house.redeal_new_trump:
                namer = leader if way == "leader" else holder(hands, "JC")
                trump = ask(namer, {f"trump:{suit}" for suit in "CSHD"}, score)[-1]
            game = replace(game, trump=trump)
            if house.redeal is None or redeals == house.redeal_limit:
                break
            reasons = house.redeal.deal_reasons(game, hands)
            if house.redeal_on_request and max(reasons) < 16:
                offers = [{"claim", "waive"} if found else {"waive"} for found in reasons]
                if "claim" not in [ask(seat, offers[seat], score) for seat in range(4)]:
                    break
            elif not any(reasons):
                break
            redeals += 1
            if redeals == house.redeal_penalty_at and not first:
                score[(leader - 1) % 2] += house.redeal_penalty
                if max(score) >= house.target:
                    return score
        if first and redeals >= house.redeal_penalty_at:
            score[(leader - 1) % 2] += house.redeal_penalty
            if max(score) >= house.target:
                return score

        barred = (0, 1) if first and house.first_bars_both else ((leader - 1) % 2,)
        deal = Deal(game, tuple(map(frozenset, hands)), leader, barred)
        if first and house.first_lead_forced:
            ask(leader, {house.first_leader}, score)
            deal = replace(replace(deal, barred=()).play(house.first_leader), barred=barred)
        while not deal.is_over:
            deal = deal.play(ask(deal.turn, deal.legal(), score))

        cost = max(deal.penalties)
        if first and house.first_catch_loses and deal.caught_team is not None:
            cost = max(12, house.target)
        if cost:
            raised = {"double": cost * 2**eggs, "add": cost + 2 * eggs, "nothing": cost}
            score[deal.penalties.index(max(deal.penalties))] += raised[house.eggs]
        eggs = 0 if cost else eggs + 1
        if max(score) >= house.target:
            return score
        if cost or not house.eggs_keep_leader:
            leader = (leader + 1) % 4


def duel_match(target, reshuffle, carry_lead, deals, ask):
    """Returns the winner and the payout. `deals` yields two lists of cards."""
    points, bonus, leader, played = [0, 0], [0, 0], None, []
    for index in count():
        if index >= 4 and not reshuffle:
            played.append(played[-4])
        else:
            played.append(next(deals) if index % 4 < 2 else played[-2][::-1])
        hands = [set(hand) for hand in played[-1]]
        if leader is None or not carry_lead:
            leader = holder(hands, "RJ")
        while hands[0]:
            seats = (leader, 1 - leader)
            cards = [ask(seat, hands[seat], points) for seat in seats]
            gains = duel.score(*cards)
            for i, seat in enumerate(seats):
                hands[seat].remove(cards[i])
                points[seat] += gains[i]
                bonus[seat] += gains[2 + i]
            for seat in reversed(seats):
                if points[seat] >= target:
                    left = sum(value(card) for hand in hands for card in hand)
                    return seat, 2 * points[1 - seat] + 3 * bonus[seat] - left
            leader = 1 - leader
