"""The package's objects that correspond to the model's."""

from dataclasses import asdict

from model.kozel import DECKS, Deal, Game, Policy
from trickbit import kozel


def options(game, policy=None):
    """The `trump=` and `rules=` for a model's Game and Policy."""
    rules = kozel.Rules(
        ranks=game.ranks,
        catch_penalty=game.catch_penalty,
        safe_points=game.safe_points,
        redeal=kozel.Redeal(**asdict(policy or Policy())),
    )
    return {"trump": game.trump, "rules": rules}


def any_game(rng):
    return Game(rng.choice(DECKS), rng.choice("CSHD"), rng.choice([0, 4]), rng.choice([30, 31]))


def any_policy(rng):
    def coin():
        return rng.random() < 0.5

    return Policy(rng.randrange(22), coin(), rng.choice([0, 4, 5, 6]), coin(), coin(), coin())


def any_position(rng, game, played=0, size=None):
    """A model's Deal and its State, after up to `played` random cards."""
    barred = rng.choice([(), (0,), (1,), (0, 1)])
    deal = Deal(game, game.shuffle(rng, size), rng.randrange(4), barred)
    state = kozel.State(deal.hands, deal.turn, barred_teams=barred, **options(game))
    while len(state.history) < played and not deal.is_over:
        card = rng.choice(sorted(deal.legal()))
        deal = deal.play(card)
        state.play(card)
    return deal, state
