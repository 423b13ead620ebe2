"""One problem for trickbit and for a peer, through the fastest offline call that each has.

Both sides get the same deals at the opening lead: dealing, bidding and setting up are not timed.
"""

import random
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from trickbit import Card, Hand, envs, tricks

SUITS = "SHDC"  # as colver and DDS number them
STRAINS = [*SUITS, None]


class Side(NamedTuple):
    prepare: Callable[[], Callable[[], object]]  # untimed; it returns what is timed
    answers: Callable[[object], object] = list  # untimed; makes its result comparable


class Contest(NamedTuple):
    work: str
    unit: str
    items: int
    ours: Side
    theirs: Side


def each(call, starts, answer=lambda result: result):
    """Applies `call` to each of the fresh `starts()`."""

    def prepare():
        fresh = starts()
        return lambda: [call(start) for start in fresh]

    return Side(prepare, lambda results: [answer(result) for result in results])


def dealt(rules, n):
    return [[Hand.from_bits(word) for word in row] for row in tricks.batch.deal(n, rules, seed=1)]


def copies(states):
    return lambda: [state.copy() for state in states]


def values(states):
    return each(partial(tricks.solve, team=0), copies(states), lambda found: found.value)


def card_values(states):
    def by_name(found):
        return {str(card): value for card, value in found.moves.items()}

    return each(partial(tricks.solve, team=0, all_moves=True), copies(states), by_name)


def playouts(states, n):
    """Random play has no answer to compare. The Python loops check that the rules agree."""
    return each(
        lambda state: tricks.batch.playouts(state, n, seed=1), copies(states), lambda _: None
    )


def random_line(state, seed):
    state, choose = state.copy(), random.Random(seed).choice
    while not state.is_over:
        state.play(choose(list(state.legal())))
    return state.history


def loop(states, lines, observing):
    """Plays given cards, and reads the legal ones, and perhaps an observation, before each."""

    def play(start):
        state, line = start
        seen = []
        for card in line:
            if observing:
                envs.observe(state.view(state.turn))
            seen.append(state.legal())
            state.play(card)
        return seen

    return each(play, lambda: list(zip(copies(states)(), lines, strict=True)))


def colver(deals):
    from colver import Env

    cards = [Card(rank + suit) for suit in SUITS for rank in "789JQKTA"]
    rules = tricks.belote("S")
    hands = dealt(rules, deals)
    states = [tricks.State(deal, rules) for deal in hands]

    def start(deal):
        env = Env.deal_with_hands(3, [[cards.index(card) for card in hand] for hand in deal])
        env.set_contract(0, 80, 0, 0)
        env.set_phase_playing()
        return env

    def starts(some=hands):
        return [start(deal) for deal in some]

    # Its only call for a bare value solves a deal under each trump suit, and shares its table.
    quarter = hands[: max(deals // 4, 1)]
    under_each = [tricks.State(deal, tricks.belote(suit)) for deal in quarter for suit in SUITS]
    theirs = each(Env.solve_all_suits, partial(starts, quarter))._replace(
        answers=lambda results: [points[0] for found in results for points in found["suits"]]
    )
    yield Contest("Belote, the value", "ms a deal", len(under_each), values(under_each), theirs)

    theirs = each(
        Env.solve_scores, starts, lambda found: {str(cards[i]): n for i, n in found["scores"]}
    )
    yield Contest("Belote, every card's value", "ms a deal", deals, card_values(states), theirs)

    for n in (2000, 10):
        theirs = each(lambda env, n=n: env.rollout(n), starts, lambda _: None)
        work = f"Belote playouts, {n:,} a call"
        yield Contest(work, "ns a playout", deals * n, playouts(states, n), theirs)

    def play(start):
        env, line = start
        return [env.legal_actions(), *[env.step(action)[3] for action in line]][:-1]

    # Its step always builds an observation, of 415 numbers.
    lines = [random_line(state, seed) for seed, state in enumerate(states)]
    actions = [[cards.index(card) for card in line] for line in lines]
    theirs = each(
        play,
        lambda: list(zip(starts(), actions, strict=True)),
        lambda seen: [Hand([cards[i] for i in legal]) for legal in seen],
    )
    work = "Belote in a Python loop, with observations"
    yield Contest(work, "ns a card", deals * 32, loop(states, lines, True), theirs)


def endplay(deals):
    from endplay import _dds
    from endplay.dds.ddtable import calc_dd_table
    from endplay.dds.solve import SolveMode, solve_board
    from endplay.types import Deal, Denom, Player

    def start(state):
        def suit_of(hand, suit):
            return "".join(name[0] for name in reversed(str(hand).split()) if name[1] == suit)

        hands = [".".join(suit_of(hand, suit) for suit in SUITS) for hand in state.hands]
        trumps = state.rules.trumps
        denom = Denom(SUITS.index(str(trumps[0].suit))) if trumps else Denom.nt
        return Deal(f"N:{' '.join(hands)}", first=Player.north, trump=denom)

    def by_name(found):
        return {card.rank.abbr + SUITS[card.suit]: value for card, value in found}

    # DDS is faster on eight cards with its small table, and on thirteen with its large one.
    # Two cards show the fixed cost of a call.
    for size, megabytes, n in ((2, 30, 4 * deals), (8, 30, 4 * deals), (13, 0, max(deals // 2, 2))):
        _dds._dll.SetResources(megabytes, 1)
        pack = [rank + suit for rank in "AKQJT98765432"[:size] for suit in SUITS]
        shuffles = [random.Random(seed).sample(pack, len(pack)) for seed in range(n)]
        states = [
            tricks.State(
                [cards[seat::4] for seat in range(4)], tricks.bridge([*"SHD", None][i % 4])
            )
            for i, cards in enumerate(shuffles)
        ]
        starts = partial(list, [start(state) for state in states])
        best = partial(solve_board, mode=SolveMode.OptimalOne)
        theirs = each(best, starts, lambda found: max(by_name(found).values()))
        yield Contest(f"bridge, {size} cards, the value", "ms a deal", n, values(states), theirs)
        if size == 2:
            continue
        work = f"bridge, {size} cards, every card's value"
        yield Contest(work, "ms a deal", n, card_values(states), each(solve_board, starts, by_name))

    # DDS keeps its table from one declarer to the next, where trickbit starts each solve afresh.
    few = states[: max(deals // 10, 1)]
    contracts = [(strain, declarer) for strain in range(5) for declarer in range(4)]

    def under_each_contract(state):
        return [
            tricks.State(state.hands, tricks.bridge(STRAINS[strain]), (declarer + 1) % 4)
            for strain, declarer in contracts
        ]

    ours = each(
        tricks.batch.solve,
        partial(list, [under_each_contract(state) for state in few]),
        lambda defenders_tricks: (13 - defenders_tricks).tolist(),
    )
    theirs = each(
        calc_dd_table,
        partial(list, [start(state) for state in few]),
        lambda table: [table[Denom(strain), Player(declarer)] for strain, declarer in contracts],
    )
    yield Contest("bridge, 13 cards, all 20 contracts", "ms a deal", len(few), ours, theirs)


def open_spiel(deals):
    import pyspiel

    game, choose = pyspiel.load_game("skat"), random.Random(1).choice
    cards = [Card(rank + suit) for suit in "DHSC" for rank in "789QKTAJ"]
    bids = {33: "D", 34: "H", 35: "S", 36: "C", 37: None}
    starts, states, lines = [], [], []
    for _ in range(deals):
        start = game.new_initial_state()
        while start.is_chance_node():
            start.apply_action(choose(start.legal_actions()))
        declarer, bid = start.current_player(), choose(list(bids))
        start.apply_action(bid)
        for _ in range(2):  # the skat
            start.apply_action(choose(start.legal_actions()))
        # One line of play shows who holds what.
        scout, hands, line = start.clone(), [[], [], []], []
        while not scout.is_terminal():
            line.append(choose(scout.legal_actions()))
            hands[scout.current_player()].append(cards[line[-1]])
            scout.apply_action(line[-1])
        starts.append(start)
        states.append(tricks.State(hands, tricks.skat(bids[bid], declarer), start.current_player()))
        lines.append(line)

    # Its native playouts are reached through a search of one simulation, which evaluates the root.
    n = 1000
    evaluator = pyspiel.RandomRolloutEvaluator(n, 0)
    search = pyspiel.MCTSBot(game, evaluator, 2.0, 1, 100, False, 0, False).mcts_search
    theirs = each(search, partial(list, starts), lambda _: None)
    work = f"Skat playouts, {n:,} a call"
    yield Contest(work, "ns a playout", deals * n, playouts(states, n), theirs)

    def play(start):
        state, line = start
        seen = []
        for action in line:
            seen.append(state.legal_actions())
            state.apply_action(action)
        return seen

    theirs = each(
        play,
        lambda: [(start.clone(), line) for start, line in zip(starts, lines, strict=True)],
        lambda seen: [Hand([cards[i] for i in legal]) for legal in seen],
    )
    ours = loop(states, [[cards[i] for i in line] for line in lines], False)
    yield Contest("Skat in a Python loop", "ns a card", deals * 30, ours, theirs)


# By package: the engine's name, and its contests.
PEERS = {
    "colver": ("colver", colver),
    "endplay": ("DDS", endplay),
    "open_spiel": ("OpenSpiel", open_spiel),
}
