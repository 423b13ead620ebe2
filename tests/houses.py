"""Random house rules and matches, for the tests of matches, rules and records."""

from dataclasses import asdict

from model.kozel import DECKS, Policy
from model.matches import House
from trickbit import duel, kozel
from trickbit._games import GAMES

TRUMPS = ["clubs", "spades", "hearts", "diamonds", "face_up", "face_up_anew", "leader", "leader"]


def any_house(rng):
    def coin():
        return rng.random() < 0.5

    house = {
        "ranks": rng.choice(DECKS),
        "catch_penalty": rng.choice([0, 4, 4]),
        "safe_points": rng.choice([30, 31]),
        "redeal": None,
        "target": rng.choice([6, 8, 10, 12, 14]),
        "trump": rng.choice(TRUMPS),
        "eggs": rng.choice(["double", "add", "nothing"]),
        "eggs_keep_leader": coin(),
        "first_trump": rng.choice([None, "jack", rng.choice(TRUMPS)]),
        "first_leader": rng.choice(["AD", "TS", "QH"]),
        "first_lead_forced": coin(),
        "first_bars_both": coin(),
        "first_catch_loses": coin(),
    }
    if rng.random() < 0.85:
        fine = rng.choice([0, 0, 1, 4])
        house |= {
            "redeal": Policy(rng.choice([13, 17]), coin(), 5, coin(), coin(), coin()),
            "redeal_on_request": coin(),
            "redeal_limit": rng.choice([None, 2, 3] if fine else [None, 0, 1]),
            "redeal_penalty": fine,
            "redeal_penalty_at": rng.choice([1, 2]) if fine else 1,
            "redeal_new_trump": coin() and house["trump"] == "leader",
        }
    return House(**house)


def rules_of(house):
    return kozel.Rules(
        **asdict(house) | {"redeal": house.redeal and kozel.Redeal(**asdict(house.redeal))}
    )


def any_match(rng, game):
    """A seeded match under random rules, or the default ones for a game that has none here."""
    if game == "kozel":
        return kozel.Match(rules_of(any_house(rng)), seed=rng.getrandbits(64))
    if game != "duel":
        return GAMES[game].Match(seed=rng.getrandbits(64))
    coins = {"reshuffle": rng.random() < 0.5, "carry_lead": rng.random() < 0.5}
    return duel.Match(duel.Rules(target=rng.randrange(1, 800), **coins), seed=rng.getrandbits(64))


def play_on(match, rng, actions=10**6):
    """Plays so many random actions, or to the end."""
    for _ in range(actions):
        if match.is_over:
            break
        match.play(rng.choice(match.legal_actions()))
    return match
