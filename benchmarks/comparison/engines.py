"""The same work for each engine, through the fastest offline call that it has.

Deals start at the opening lead: dealing and bidding are not timed.
"""

import random
from collections.abc import Callable
from typing import NamedTuple

from trickbit import kozel

NATIVE, LOOP, VALUE, BEST, EVERY = "native", "loop", "value", "best", "every"
STARTS = 50  # deals for random play


class Work(NamedTuple):
    kind: str
    game: str
    items: int  # cards for play, deals for solving
    prepare: Callable[[], Callable[[], object]]  # untimed; it returns what is timed


def each(call, make_starts):
    """A `prepare` that applies `call` to fresh starts."""

    def prepare():
        starts = make_starts()
        return lambda: [call(start) for start in starts]

    return prepare


def trickbit(deals):
    rules, choose = kozel.Rules(catch_penalty=0), random.Random(1).choice  # every deal has 32 cards

    def starts(n):
        return lambda: [kozel.State(hands, rules=rules) for hands in kozel.batch.deal(n, seed=1)]

    def play(state):
        while not state.is_over:
            state.play(choose(list(state.legal())))

    def playouts(state):
        kozel.batch.playouts(state, 20_000, seed=1)

    yield Work(NATIVE, "Kozel", STARTS * 20_000 * 32, each(playouts, starts(STARTS)))
    yield Work(LOOP, "Kozel", 20 * STARTS * 32, each(play, starts(20 * STARTS)))
    game = "Kozel, card points"
    yield Work(
        VALUE, game, deals, each(kozel.batch.solve, lambda: [kozel.batch.deal(deals, seed=1)])
    )
    yield Work(BEST, game, deals, each(kozel.solve, starts(deals)))
    yield Work(EVERY, game, deals, each(lambda s: kozel.solve(s, all_moves=True), starts(deals)))


def colver(deals):
    from colver import Env

    choose = random.Random(1).choice

    def start(seed):
        env = Env.deal(0, seed)
        env.set_contract(0, 80, 1, 0)  # spades are trumps
        env.set_phase_playing()
        return env

    def starts(n):
        return lambda: [start(seed) for seed in range(n)]

    def play(env):
        legal = env.legal_actions()
        for _ in range(32):
            legal = env.step(choose(legal))[3]

    yield Work(
        NATIVE, "Belote", STARTS * 2000 * 32, each(lambda e: e.rollout(2000), starts(STARTS))
    )
    yield Work(LOOP, "Belote", 4 * STARTS * 32, each(play, starts(4 * STARTS)))
    # Its only call for a bare value solves a deal under all four trump suits.
    game, some = "Belote, card points", max(deals // 4, 1)
    yield Work(VALUE, game, 4 * some, each(Env.solve_all_suits, starts(some)))
    yield Work(BEST, game, deals, each(Env.action_oracle_dd, starts(deals)))
    yield Work(EVERY, game, deals, each(Env.solve_scores, starts(deals)))


def open_spiel(deals):
    import pyspiel

    game, choose = pyspiel.load_game("hearts(pass_cards=false)"), random.Random(1).choice

    def play(state):
        while not state.is_terminal():
            state.apply_action(choose(state.legal_actions()))

    def start():
        state = game.new_initial_state()
        while state.is_chance_node():
            state.apply_action(choose(state.legal_actions()))
        return state

    def starts():
        return [start() for _ in range(4 * STARTS)]

    # Native playouts are reached through a search of one simulation, which evaluates the root.
    evaluator = pyspiel.RandomRolloutEvaluator(100, 0)
    search = pyspiel.MCTSBot(game, evaluator, 2.0, 1, 100, False, 0, False).mcts_search
    yield Work(NATIVE, "Hearts", 4 * STARTS * 100 * 52, each(search, starts))
    yield Work(LOOP, "Hearts", 4 * STARTS * 52, each(play, starts))


def endplay(deals):
    from endplay.dds.solve import SolveMode, solve_board
    from endplay.types import Deal, Denom, Player

    def start(seed):
        seats = random.Random(seed).sample([0, 1, 2, 3] * 8, 32)
        suits = [list(zip("AKQJT987", seats[i::4], strict=True)) for i in range(4)]
        hands = [
            ".".join("".join(rank for rank, holder in suit if holder == seat) for suit in suits)
            for seat in range(4)
        ]
        return Deal(f"N:{' '.join(hands)}", first=Player.north, trump=Denom.spades)

    def starts():
        return [start(seed) for seed in range(deals)]

    game = "bridge by DDS, tricks only"
    yield Work(BEST, game, deals, each(lambda d: solve_board(d, SolveMode.OptimalOne), starts))
    yield Work(EVERY, game, deals, each(solve_board, starts))


def rlcard(deals):
    from rlcard.games.bridge.game import BridgeGame
    from rlcard.games.bridge.utils.action_event import BidAction, PassAction

    choose = random.Random(1).choice

    def start(seed):
        game = BridgeGame()
        game.np_random.seed(seed)
        game.init_game()
        game.step(BidAction(1, "C"))
        for _ in range(3):
            game.step(PassAction())
        return game

    def play(game):
        for _ in range(52):
            game.step(choose(game.judger.get_legal_actions()))

    yield Work(LOOP, "bridge", STARTS * 52, each(play, lambda: [*map(start, range(STARTS))]))


BY_PACKAGE = {works.__name__: works for works in (trickbit, colver, open_spiel, endplay, rlcard)}
