"""Fuzzes the readers of cards, hand files, rules and records with atheris.

    pip install atheris
    python tests/fuzz/readers.py cards -max_total_time=60
    python tests/fuzz/readers.py records -max_total_time=60

Any exception but a TrickbitError is a fault, and so is input that is read but does not come back
the same once written. The other options are libFuzzer's. Coverage is traced in Python only.
"""

import io
import json
import random
import shutil
import sys
import tempfile
from contextlib import redirect_stderr, suppress
from pathlib import Path
from unittest.mock import patch

import atheris

with atheris.instrument_imports(include=["trickbit"]):
    from trickbit import Card, Hand, Suit, TrickbitError, kozel, records
    from trickbit.cli.kozel import _entries, _handfiles, _rows_core

SAMPLES = Path(__file__).parents[1] / "samples"
VALUES = [
    None,
    True,
    0,
    1,
    3,
    -1,
    1.5,
    "",
    "claim",
    "waive",
    "trump:H",
    "H",
    "QC",
    "face_up",
    [],
    {},
]
KEYS = ["redeals", "rejected", "resigned", "start", "deal", "eggs", "face_up", "redeal_limit"]
DEAL = ("QC QS AS 7S 8S 7H 8H 7D", "7C JC JS AC KS TH AD TD")
DEAL += ("QH QD AH TS 9S 9H 8D 9D", "JH JD TC KC 9C 8C KH KD")
SEEDS = {
    "cards": [
        "QC 10h, ♣J; Дт + A♠\ufe0f BJ",
        "1. ♠A 8 7 ♥K-Q ♦- ♣9",
        "п Т87 ч КД т 9",
        "A87.87.987.-",
        "туз и 8 пик, пиковая дама, кочерга",
    ],
    "hands": [
        " | ".join(DEAL),
        "Козырь: ч\nСтол 1\n# note\nN: {}\nS: {}\nE: {}\nW: {}\n".format(*DEAL),
        "id,trump,N,S,E,W,note\n1,H,{},{},{},{},2\n".format(*DEAL),
        f'name;hand\n"a\nb";{DEAL[0]}\nc;{DEAL[1]}\nИтого;2\n',
        "7,Anna: ♠A87 ♥87 ♦987; trump H\n",
        json.dumps([{"hands": DEAL, "trump": 2}, {"hand": DEAL[0].split()}], indent=1),
    ],
}


def read_cards(data):
    text = data.decode(errors="replace")
    with suppress(TrickbitError):
        kozel.Match.parse_action(text)
    try:
        hand = Hand(text)
    except TrickbitError:
        return
    assert Hand(str(hand)) == Hand(hand.show()) == hand
    assert len(hand) != 1 or Card(text) in hand


def rows_of(data):
    """Each row of a file or its fault, and then the fault that ended the reading, if any."""
    rules = kozel.Rules.preset("clubs32" if len(data) % 2 else "default")
    stream, rows = io.BufferedReader(io.BytesIO(data)), []
    try:
        with redirect_stderr(io.StringIO()):
            for found in _handfiles.entries(stream, _entries.Reading(rules, Suit.CLUBS, False)):
                for entry in found.entries() if isinstance(found, _entries.Block) else [found]:
                    is_fault = isinstance(entry.row, TrickbitError)
                    rows.append((entry.number, "fault" if is_fault else entry.row[:2]))
    except TrickbitError as error:
        rows.append(str(error))
    return rows


def read_hands(data):
    with patch.object(_rows_core, "take_rows", return_value=(0, 0)):
        without_cpp = rows_of(data)
    assert rows_of(data) == without_cpp


def read_rules(data):
    try:
        rules = kozel.Rules.from_toml(data)
    except TrickbitError:
        return
    assert kozel.Rules.from_toml(rules.to_toml()) == rules


def read_record(data):
    try:
        record = records.loads(data)
    except TrickbitError:
        return
    assert records.loads(record.dumps()) == record
    records.Record.of(record.replay(seed=1))


def places(value):
    """Each container and key within a JSON value."""
    keys = (
        value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    )
    for key in keys:
        yield value, key
        yield from places(value[key])


def mutate_record(data, most, seed):
    """Most changes to bytes only break the JSON, so most changes here are to its values."""
    rng = random.Random(seed)
    with suppress(ValueError, IndexError, RecursionError):
        if rng.random() < 0.8:
            found = list(places(document := json.loads(data)))
            (holder, key), (other, other_key) = rng.choice(found), rng.choice(found)
            value = json.loads(json.dumps(rng.choice([other[other_key], rng.choice(VALUES)])))
            if (roll := rng.random()) < 0.35:
                del holder[key]
            else:
                holder[rng.choice(KEYS) if roll < 0.6 and isinstance(key, str) else key] = value
            return json.dumps(document).encode()[:most]
    return atheris.Mutate(data, most)


def main():
    targets = {
        "cards": read_cards,
        "hands": read_hands,
        "rules": read_rules,
        "records": read_record,
    }
    if len(sys.argv) < 2 or sys.argv[1] not in targets:
        sys.exit(__doc__)
    name = sys.argv[1]
    corpus = Path(tempfile.mkdtemp(prefix="trickbit-fuzz-"))
    for number, text in enumerate(SEEDS.get(name, ())):
        (corpus / str(number)).write_text(text, encoding="utf-8")
    for sample in SAMPLES.glob(f"{name.removesuffix('s')}*-v*"):
        shutil.copy(sample, corpus)
    mutator = {"custom_mutator": mutate_record} if name == "records" else {}
    arguments = [sys.argv[0], f"-artifact_prefix={corpus}/", *sys.argv[2:], str(corpus)]
    atheris.Setup(arguments, targets[name], **mutator)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
