"""What the samples of pickles and of public names were made from."""

import importlib
import inspect

from trickbit import Table, bots, duel, envs, kozel, records
from trickbit.arena import arena

PUBLIC_MODULES = [
    *("", ".arena", ".arrays", ".bots", ".dataset", ".envs", ".events", ".host", ".records"),
    *(".duel", ".duel.batch", ".kozel", ".kozel.batch"),
]


def played(match, actions):
    for _ in range(actions):
        match.play(match.legal_actions()[-1])
    return match


def objects():
    """Matches, bots and environments in mid-play, and the values that they hand out."""
    found = {}
    for game in (kozel, duel):
        name = game.Rules.game
        deals = game.batch.deal(3, seed=5).tolist()
        match = played(game.Match(seed=3), 70)
        view = match.view(match.turn)
        env = envs.VectorEnv(name, 3, seed=2, bots={1: "rules"})
        env.step(env.reset().masks.argmax(1))
        found[name] = {
            "matches": [match, played(game.Match(seed=4, deals=deals), 5)],
            "bots": [bots.make(name, bot, seed=1, count=20) for bot in bots.names(name)],
            "env": env,
            "table": Table(name, seed=4, bots={1: "rules"}),
            "values": [
                view,
                tuple(match.events),
                records.Record.of(match, host=True),
                bots.advise(view, seed=1, count=20).moves[0].card in view.legal(),
                arena(name, ["random", "rules"], 2, seed=1, workers=1).games,
            ],
        }
    found["kozel"]["values"] += [kozel.explain("AS 7S 8S 7H 8H 7D 8D 9D"), kozel.Choice.CLAIM]
    found["duel"]["values"] += [duel.score("9H", "KH"), bots.Advice((), "points")]
    return found


def environments():
    """Those that need the extra `pettingzoo`, in mid-deal."""
    from trickbit.envs import gymnasium, pettingzoo

    found = []
    for name in ("kozel", "duel"):
        for env in (gymnasium.env(name, bots="rules"), pettingzoo.env(name)):
            env.reset(seed=1)
            env.step(int(min(env.deal.legal())))
            found.append(env)
    return found


def public_names(modules=PUBLIC_MODULES):
    """Each name of a public module, and each public member of its classes."""
    names = set()
    for suffix in modules:
        module = importlib.import_module("trickbit" + suffix)
        for name in module.__all__:
            names.add(path := f"{module.__name__}.{name}")
            if inspect.isclass(kind := getattr(module, name)):
                ours = [base for base in kind.__mro__ if base.__module__.startswith("trickbit")]
                members = {m for base in ours for m in vars(base) if not m.startswith("_")}
                names.update(f"{path}.{member}" for member in members)
    return sorted(names)
