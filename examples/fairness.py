"""Is Duel fairer than Piquet? Tests its inventor's claims, with bots.

It prints the tables of docs/fairness.md. With --write it puts them, and the plots, into that page
and its Russian twin. The budgets are counts, so the figures are the same on any machine.
"""

import argparse
import json
import random
import re
import tempfile
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from trickbit import Card, Hand, bots, duel, piquet
from trickbit.arena import Entrant, Results, arena

GAMES = {"piquet": piquet, "duel": duel}
COLUMNS = [(game, equal) for game in GAMES for equal in (True, False)]
EARLY = 2  # the deals after which a player is the early leader
PLOTTED = range(1, 8)  # the deals after which a match of Duel usually goes on
CUSHION = 100  # the lead in Duel from which the collector plays for the payout


class Effort(NamedTuple):
    """The strong bot's count, and the pairs of matches in a column."""

    count: int
    pairs: int


FULL = {"piquet": Effort(20, 500), "duel": Effort(10_000, 200)}
QUICK = {"piquet": Effort(1, 4), "duel": Effort(100, 2)}


# ---- Playing ----


def payout_added(view: duel.MatchView, card: Card, winner: int) -> int:
    """What this trick of Duel adds to the winner's payout, if the other player resists."""

    def added(led: Card, reply: Card, leader: int) -> int:
        trick = duel.score(led, reply)
        if leader == winner:
            return 2 * trick.responder + 3 * trick.leader_bonus
        return 2 * trick.leader + 3 * trick.responder_bonus

    other = 1 - view.seat
    if view.trick:
        return added(view.trick[0], card, other)
    resist = max if other == winner else min
    return resist(added(card, reply, view.seat) for reply in view.hands[other])


class Thrower:
    """Plays to lose: in Duel for a small payout, and in Piquet the worst card that it sees."""

    def choose(self, view: Any) -> Any:
        legal = view.legal()
        if view.game == "duel":
            return min(legal, key=lambda card: payout_added(view, card, 1 - view.seat))
        if view.phase not in ("exchange", "play") or "draw" in legal:
            return legal[-1]
        return bots.advise(view, seed=0, count=2).moves[-1].card


class Collector:
    """Duel's answer to a thrower. While it is well ahead it plays for the payout, and so forces
    points on the loser."""

    def __init__(self, count: int) -> None:
        self._search = bots.make("duel", "search", seed=0, count=count)

    def choose(self, view: duel.MatchView) -> Any:
        if lead(view.points, view.seat) < CUSHION:
            return self._search.choose(view)
        return max(view.legal(), key=lambda card: payout_added(view, card, view.seat))


class Wavering:
    """Duel's search has no chance in it, so two equals would play one match twice. This one thinks
    from half as long to half as long again, at random."""

    def __init__(self, seed: int, count: int) -> None:
        self._random, self._count = random.Random(seed), count

    def choose(self, view: duel.MatchView) -> Any:
        count = round(self._count * self._random.uniform(0.5, 1.5))
        return bots.make("duel", "search", seed=0, count=count).choose(view)


def players(game: str, equal: bool, count: int, seed: int) -> list[bots.Bot]:
    """The strong bot and its opponent."""
    if game == "duel" and equal:
        return [Wavering(2 * seed + n, count) for n in (0, 1)]
    names = "search", "search" if equal else "rules"
    return [bots.make(game, names[n], seed=2 * seed + n, count=count) for n in (0, 1)]


def play_pair(game: str, equal: bool, count: int, seed: int) -> list[dict[str, Any]]:
    """The fields of two `Story`s. Unlike the arena, it keeps the score of every deal."""
    both, stories = players(game, equal, count, seed), []
    for by_seat in (both, both[::-1]):
        match = GAMES[game].Match(seed=seed)
        while not match.is_over:
            match.play(by_seat[match.turn].choose(match.view(match.turn)))
        story = {"totals": [deal.totals for deal in match.results], "winner": match.winner}
        if game == "piquet":
            story["piques"] = [
                int(deal.bonus[1] > 0) if any(deal.bonus) else None for deal in match.results
            ]
            story |= {"payout": max(match.won), "rubicon": match.view(0).rubicon}
        else:
            story["payout"] = match.payout
        stories.append(story)
    return stories


def play_blanche(count: int, seed: int) -> list[int]:
    """A deal between equals in which seat `seed % 2` has carte blanche: that seat's margin, and
    what the same exchange and play would have brought without it."""
    rng, seat = random.Random(seed), seed % 2
    deck = piquet.Rules().deck
    blanche = rng.sample([card for card in deck if str(card)[0] not in "KQJ"], 12)
    rest = rng.sample(list(deck - Hand(blanche)), 20)
    hands = [rest[:12], blanche] if seat else [blanche, rest[:12]]
    state, by_seat = (
        piquet.State(hands, rest[12:], face_down=True),
        players("piquet", True, count, seed),
    )
    while not state.is_over:
        if state.phase == "play" and not state.history:
            exchanged = state.hands
        state.play(by_seat[state.turn].choose(state.view(state.turn)))
    without = piquet.State(exchanged, history=state.history)
    return [lead(state.points, seat), lead(without.points, seat)]


def journalled(path: Path, play: Callable[[int], Any], seeds: int) -> list[Any]:
    """What `play` gives for each seed. The file keeps a line for each, so a run can resume."""
    with path.open("a+", encoding="utf-8") as journal:
        journal.seek(0)
        lines = [line for line in journal if line.endswith("\n")]
        journal.truncate(sum(map(len, lines)))  # drops a line that was cut short
        for seed in range(len(lines), seeds):
            lines.append(json.dumps(play(seed)) + "\n")
            journal.write(lines[-1])
            journal.flush()
    return [json.loads(line) for line in lines[:seeds]]


# ---- Counting ----


class Story(NamedTuple):
    """How one match went. In a pair, the strong bot is seat 0 and then seat 1."""

    totals: list[list[int]]  # after each deal, by seat
    winner: int | None
    payout: int
    piques: Sequence[int | None] = ()  # by deal, the seat that made a pique or repique
    rubicon: bool = False

    def lead(self, seat: int, deals: int | None = None) -> int:
        """After so many deals, or at the end."""
        return lead(self.totals[:deals][-1], seat)

    def leader(self, deals: int = EARLY) -> int | None:
        ahead = self.lead(0, deals) if len(self.totals) > deals else 0
        return int(ahead < 0) if ahead else None

    def paid_to(self, seat: int) -> int:
        return self.payout if self.winner == seat else -self.payout

    def first_to_pique(self) -> int | None:
        return next((seat for seat in self.piques if seat is not None), None)

    def margin_after_pique(self, seat: int) -> float | None:
        """A deal, from then on. Elder has the edge, so an even number of deals is taken."""
        first = self.piques.index(seat) + 1
        later = (6 - first) // 2 * 2
        return (
            (self.lead(seat, first + later) - self.lead(seat, first)) / later if later > 0 else None
        )

    def buried(self) -> int | None:
        """The seat that suffered the first two piques or repiques, whatever came after them."""
        makers = [seat for seat in self.piques if seat is not None]
        return 1 - makers[0] if len(makers) >= 2 and makers[0] == makers[1] else None


class Figure(NamedTuple):
    """An estimate and its 95% interval."""

    value: float
    low: float
    high: float
    is_share: bool = False


Column = dict[str, Figure | None]


def lead(points: Sequence[int], seat: int) -> int:
    return points[seat] - points[1 - seat]


def resampled(rows: Any, statistic: Callable[[Any], float], is_share: bool = False) -> Figure:
    """The bootstrap over pairs, whose two matches share their cards."""
    rows = np.array(rows, float)
    draws = np.random.default_rng(0).integers(len(rows), size=(2000, len(rows)))
    low, high = np.percentile([statistic(rows[draw]) for draw in draws], [2.5, 97.5])
    return Figure(statistic(rows), low, high, is_share)


def mean(groups: Sequence[Sequence[float]]) -> Figure | None:
    """The mean of values that come in groups, one for each pair."""
    rows = [(sum(group), len(group)) for group in groups if group]
    return resampled(rows, lambda r: r[:, 0].sum() / r[:, 1].sum()) if rows else None


def share(groups: Sequence[Sequence[float]]) -> Figure | None:
    """Wilson's interval, which counts a pair as one trial, and so errs on the wide side."""
    values = [value for group in groups for value in group]
    if not values:
        return None
    p, n, z = float(np.mean(values)), sum(map(bool, groups)), 1.96
    centre = (p * n + z * z / 2) / (n + z * z)
    half = z * np.sqrt(n * p * (1 - p) + z * z / 4) / (n + z * z)
    return Figure(p, centre - half, centre + half, True)


def cards_part(margins: Any) -> float:
    """The part of seat 0's variance that stays with the seat when the players change places."""
    return np.cov(margins.T, bias=True)[0, 1] / max(margins.var(), 1e-9)


def cards_swing(margins: Any) -> float:
    """The same variance, as a standard deviation in points."""
    return np.sqrt(max(cards_part(margins), 0) * margins.var())


def measure_matches(pairs: list[list[Story]]) -> Column:
    def each(
        who: Callable[[Story], int | None], value: Callable[[Story, Any], Any]
    ) -> list[list[Any]]:
        """By pair, a value for the seat that `who` finds in each match, where it finds one."""
        found = [[value(m, who(m)) for m in pair if who(m) is not None] for pair in pairs]
        return [[value for value in pair if value is not None] for pair in found]

    def wins(match: Story, seat: int) -> bool:
        return match.winner == seat

    def winner(match: Story) -> int | None:
        return match.winner

    def leader_wins(deals: int) -> Figure | None:
        """None if most matches are over by then."""
        if np.median([len(m.totals) for pair in pairs for m in pair]) <= deals:
            return None
        return share(each(partial(Story.leader, deals=deals), wins))

    final_leads = [[m.lead(0) for m in pair] for pair in pairs]
    return {
        "cards_deal": resampled([[m.lead(0, 1) for m in pair] for pair in pairs], cards_part, True),
        "cards_match": resampled(final_leads, cards_part, True),
        "cards_swing": resampled(final_leads, cards_swing),
        "same_seat": share([[a.winner == b.winner] for a, b in pairs]),
        "leader_wins": share(each(Story.leader, wins)),
        "leader_lead": mean(each(Story.leader, lambda m, seat: m.lead(seat, EARLY))),
        "leader_later": mean(each(Story.leader, lambda m, s: m.lead(s) - m.lead(s, EARLY))),
        "winner_total": mean(each(winner, lambda m, seat: m.totals[-1][seat])),
        "winner_lead": mean(each(winner, Story.lead)),
        "paid": mean(each(winner, Story.paid_to)),
        "pique_wins": share(each(Story.first_to_pique, wins)),
        "pique_later": mean(each(Story.first_to_pique, Story.margin_after_pique)),
        "buried_wins": share(each(Story.buried, wins)),
        "buried_pays": mean(each(Story.buried, lambda m, seat: -m.paid_to(seat))),
        "buried_rubicon": share(each(Story.buried, lambda m, s: m.rubicon and not wins(m, s))),
    } | {f"after_{n}": leader_wins(n) for n in PLOTTED}


def measure_blanche(deals: list[list[int]], pairs: list[list[Story]]) -> Column:
    """Each deal takes the place of the first in a partie, to see whether the result turns on it."""
    changes: list[list[bool]] = [[] for _ in pairs]  # deals that share a partie are one trial
    for number, (with_it, without) in enumerate(deals):
        index, seat = number % len(pairs), number % 2
        partie = pairs[index][0]
        others = partie.lead(seat, 6) - partie.lead(seat, 1)
        changes[index].append(np.sign(others + with_it) != np.sign(others + without))
    # The pack has 20 plain cards, so the two seats cannot both have it.
    chance = float(1 - (1 - 2 * piquet.odds().blanche) ** 6)
    return {
        "blanche": Figure(chance, chance, chance, True),
        "blanche_worth": mean([[with_it - without] for with_it, without in deals]),
        "blanche_margin": mean([[with_it] for with_it, _ in deals]),
        "blanche_changes": share(changes),
    }


def measure_rules(pairs: list[list[Story]]) -> Column:
    """How often the strong bot beats `rules`, by how much, and its payouts less its payments."""
    return {
        "beats_rules": share([[m.winner == seat for seat, m in enumerate(pair)] for pair in pairs]),
        "rules_trails": mean([[m.lead(seat) for seat, m in enumerate(pair)] for pair in pairs]),
        "rules_pays": mean([[m.paid_to(seat) for seat, m in enumerate(pair)] for pair in pairs]),
    }


def measure_tournament(name: str, results: Results) -> Column:
    """The same for the arena's first entrant."""
    (row,) = results.pairings
    if any(row.forfeits):
        raise SystemExit(str(results))
    paid = np.reshape([game.payout or 0 for game in results.games], (-1, 2))
    leads = np.reshape([game.margin or 0 for game in results.games], (-1, 2))
    return {
        f"beats_{name}": Figure(row.share, row.low, row.high, True),
        f"{name}_trails": mean(leads.tolist()),
        f"{name}_pays": mean(paid.tolist()),
    }


def measure(game: str, equal: bool, effort: Effort, folder: Path) -> Column:
    """Plays what the folder's journals lack, and counts one column of the tables."""
    count, size = effort

    def journal(name: str) -> Path:
        return folder / f"{game}-{count}-{name}.journal"

    play = partial(play_pair, game, equal, count)
    played = journalled(journal("equal" if equal else "unequal"), play, size)
    pairs = [[Story(**fields) for fields in pair] for pair in played]
    column = measure_matches(pairs)
    if game == "piquet" and equal:
        deals = journalled(journal("blanche"), partial(play_blanche, count), 2 * size)
        column |= measure_blanche(deals, pairs)
    if equal:
        return column

    def tournament(name: str, entrants: list[Any], wanted: int) -> Column:
        results = arena(game, entrants, max(1, wanted), seed=1, workers=1, journal=journal(name))
        return measure_tournament(name, results)

    strong, hasty = (Entrant("search", count=n) for n in (count, max(1, count // 10)))
    column |= measure_rules(pairs)
    column |= tournament("tenth", [strong, hasty], size // 2)
    column |= tournament("thrower", [strong, Thrower], size // 8)
    if game == "duel":
        collector = Entrant(Collector, count=count)
        for name, payer in {"tenth": hasty, "rules": "rules", "thrower": Thrower}.items():
            column |= tournament(f"collected_{name}", [collector, payer], size // 8)
    return column


# ---- Writing, in English and Russian ----

LANGUAGES = {"fairness.md": 0, "ru/fairness.md": 1}
NAMES = {"piquet": ("Piquet", "Пикет"), "duel": ("Duel", "Дуэль")}
SIDES = {True: ("equal", "равные"), False: ("unequal", "неравные")}
TABLES = {
    "cards": {
        "cards_deal": ("the cards' part in the first deal", "доля карт в первой сдаче"),
        "cards_match": ("the cards' part in the match", "доля карт в партии"),
        "same_seat": (
            "the same cards win both times (by chance, 50%)",
            "одни и те же карты побеждают дважды (наугад — 50%)",
        ),
        "beats_rules": ("`search` beats `rules`", "`search` побеждает `rules`"),
        "beats_tenth": ("it beats the hasty bot", "он же побеждает торопливого бота"),
        "cards_swing": ("the cards' swing, in points", "разброс от карт, в очках"),
        "rules_trails": ("the lead of `search` over `rules`", "перевес `search` над `rules`"),
        "tenth_trails": ("its lead over the hasty bot", "его же перевес над торопливым"),
    },
    "snowball": {
        "leader_wins": ("the early leader wins", "ранний лидер побеждает"),
        "leader_lead": ("his lead after two deals", "его перевес после двух сдач"),
        "leader_later": ("what he adds to it later", "сколько он добавляет потом"),
        "winner_lead": ("the winner's final lead", "итоговый перевес победителя"),
        "winner_total": ("the winner's points", "очки победителя"),
    },
    "pique": {
        "pique_wins": ("the first to make one wins", "сделавший его первым побеждает"),
        "pique_later": ("his margin a deal after it", "его перевес за сдачу после этого"),
        "buried_wins": ("a buried player wins", "разгромленный побеждает"),
        "buried_rubicon": ("he is rubiconed", "он проигрывает с рубиконом"),
        "buried_pays": ("he pays, on balance", "он платит в среднем"),
    },
    "blanche": {
        "blanche": ("it comes in six deals", "он встречается за шесть сдач"),
        "blanche_worth": ("it is then worth, in points", "тогда он приносит очков"),
        "blanche_margin": ("its holder's margin for the deal", "перевес его владельца за сдачу"),
        "blanche_changes": ("it then changes the result", "тогда он меняет исход партии"),
    },
    "payout": {
        "paid": ("the winner is paid", "победитель получает"),
        "tenth_pays": ("the hasty bot pays, on balance", "торопливый бот платит в среднем"),
        "rules_pays": ("`rules` pays, on balance", "`rules` платит в среднем"),
        "thrower_pays": ("the thrower pays", "поддающийся платит"),
        "collected_tenth_pays": ("the hasty bot pays the collector", "торопливый платит сборщику"),
        "collected_rules_pays": ("`rules` pays the collector", "`rules` платит сборщику"),
        "collected_thrower_pays": ("the thrower pays the collector", "поддающийся платит сборщику"),
    },
}
PLOTS = {
    "leader": ("The leader wins the match, %", "Лидер побеждает в партии, %"),
    "deals": ("deals played", "сыграно сдач"),
    "payout": ("What the weaker player pays", "Сколько платит слабейший"),
}
PAYERS = {
    "tenth_pays": ("hasty", "торопливый"),
    "rules_pays": ("rules", "rules"),
    "thrower_pays": ("thrower", "поддающийся"),
    "collected_tenth_pays": ("hasty pays collector", "торопливый платит сборщику"),
    "collected_rules_pays": ("rules pays collector", "rules платит сборщику"),
    "collected_thrower_pays": ("thrower pays collector", "поддающийся платит сборщику"),
}

Figures = dict[tuple[str, bool], Column]


def cell(figure: Figure | None, language: int) -> str:
    if figure is None:
        return ""
    scale = 100 if figure.is_share else 1
    value, low, high = (scale * number for number in figure[:3])
    digits = 2 if low == high and value < 1 else int(high - low < 3 and value < 100)
    value, low, high = (f"{round(n, digits) + 0.0:,.{digits}f}" for n in (value, low, high))
    text = value + "%" * figure.is_share + (f" ({low} … {high})" if low != high else "")
    text = text.replace(",", "\N{NO-BREAK SPACE}").replace(".", ",") if language else text
    return text.replace("-", "−")


def table(rows: dict[str, tuple[str, str]], figures: Figures, language: int) -> str:
    columns = [column for column in COLUMNS if any(figures[column].get(key) for key in rows)]
    heads = [f"{NAMES[game][language]}, {SIDES[equal][language]}" for game, equal in columns]
    lines = [["", *heads], ["---", *["--:"] * len(heads)]]
    for key, labels in rows.items():
        lines.append([labels[language], *(cell(figures[c].get(key), language) for c in columns)])
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def plot(figures: Figures, language: int, path: Path) -> None:
    import matplotlib
    from matplotlib.figure import Figure as Canvas

    def spread(found: list[Any], scale: float = 1) -> tuple[Any, Any]:
        value, low, high = scale * np.array([figure[:3] for figure in found]).T
        return value, np.abs([value - low, high - value])

    words = {key: both[language] for key, both in PLOTS.items()}
    canvas = Canvas(figsize=(10, 3.8), layout="constrained")
    left, right = canvas.subplots(1, 2, width_ratios=(4, 3))
    colours = dict(zip(GAMES, ("#00796b", "#c75b12"), strict=True))
    for game, equal in COLUMNS:
        deals = [n for n in PLOTTED if figures[game, equal][f"after_{n}"]]
        values, errors = spread([figures[game, equal][f"after_{n}"] for n in deals], 100)
        label = f"{NAMES[game][language]}, {SIDES[equal][language]}"
        style = "o-" if equal else "s:"
        left.errorbar(deals, values, errors, fmt=style, color=colours[game], label=label, capsize=3)
    left.set(title=words["leader"], xlabel=words["deals"], xticks=PLOTTED)
    left.legend(frameon=False, loc="lower right", ncols=2, fontsize="small")
    left.set_ylim(25, 102)
    for game in GAMES:
        payers = [key for key in PAYERS if key in figures[game, False]]
        values, errors = spread([figures[game, False][key] for key in payers])
        labels = [f"{NAMES[game][language]}: {PAYERS[key][language]}" for key in payers]
        right.barh(labels, values, xerr=errors, color=colours[game], capsize=3)
    right.invert_yaxis()
    right.set_title(words["payout"])
    for axes in (left, right):
        axes.spines[["top", "right"]].set_visible(False)
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "fairness"}):
        canvas.savefig(path, metadata={"Date": None})


def write(figures: Figures, docs: Path) -> None:
    """Replaces the table under each mark in the two pages, and draws their plots."""
    for name, language in LANGUAGES.items():
        page = docs / name
        text = page.read_text("utf-8")
        for title, rows in TABLES.items():
            old = rf"(?<=<!-- {title} -->\n\n)(\|.*\n)+"
            text = re.sub(old, table(rows, figures, language), text)
        page.write_text(text, "utf-8")
        plot(figures, language, page.with_suffix(".svg"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="a few matches, to see that it runs")
    parser.add_argument("--journals", type=Path, help="a folder that keeps the matches, to resume")
    parser.add_argument("--write", type=Path, help="the manual's folder; needs matplotlib")
    options = parser.parse_args()
    efforts = QUICK if options.quick else FULL
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.journals or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        figures = {
            (game, equal): measure(game, equal, efforts[game], folder) for game, equal in COLUMNS
        }
    for rows in TABLES.values():
        print(table(rows, figures, 0))
    if options.write:
        write(figures, options.write)


if __name__ == "__main__":
    main()
