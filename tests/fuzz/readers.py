"""Fuzzes the readers of cards, rules and records with atheris, which is not needed otherwise.

    pip install atheris
    python tests/fuzz/readers.py cards -max_total_time=60
    python tests/fuzz/readers.py records -max_total_time=60

Any exception but a TrickbitError is a fault, and so is input that is read but does not come back
the same once written. The other options are libFuzzer's. Coverage is traced in Python only.
"""

import json
import random
import shutil
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["trickbit"]):
    from trickbit import Card, Hand, TrickbitError, kozel, records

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
    targets = {"cards": read_cards, "rules": read_rules, "records": read_record}
    if len(sys.argv) < 2 or sys.argv[1] not in targets:
        sys.exit(__doc__)
    name = sys.argv[1]
    corpus = Path(tempfile.mkdtemp(prefix="trickbit-fuzz-"))
    if name == "cards":
        (corpus / "hand").write_text("QC 10h, ♣J; Дт + A♠\ufe0f BJ", encoding="utf-8")
    for sample in SAMPLES.glob(f"{name.removesuffix('s')}*-v*"):
        shutil.copy(sample, corpus)
    mutator = {"custom_mutator": mutate_record} if name == "records" else {}
    arguments = [sys.argv[0], f"-artifact_prefix={corpus}/", *sys.argv[2:], str(corpus)]
    atheris.Setup(arguments, targets[name], **mutator)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
