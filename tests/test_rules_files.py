import json
import tomllib
from pathlib import Path

import numpy as np
import pytest
from houses import any_house, rules_of

from trickbit import Suit, TrickbitError, duel, kozel, records

SAMPLES = Path(__file__).parent / "samples"
HOUSE = kozel.Rules.preset("tula").replace(
    target=8,
    first_trump="jack",
    redeal=kozel.Redeal(min_points=13, suit_length=0, top_trumps=True),
    redeal_on_request=True,
    redeal_limit=2,
)


def test_rules_survive_every_form(rng, tmp_path):
    many = [rules_of(any_house(rng)) for _ in range(60)]
    for rules in [*many, kozel.Rules.preset("shoha32"), duel.Rules(target=7, carry_lead=True)]:
        rules.save(tmp_path / "rules.toml")
        assert type(rules).load(tmp_path / "rules.toml") == rules == eval(repr(rules))
        assert records.rules_from_dict(json.loads(json.dumps(rules.to_dict()))) == rules
        assert tomllib.loads(rules.to_toml())["version"] == 1


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1251"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_the_sample_is_read_however_it_was_saved(encoding, newline):
    text = (SAMPLES / "rules-v1.toml").read_text(encoding="utf-8").replace("\n", newline)
    assert kozel.Rules.from_toml(text.encode(encoding)) == HOUSE


def test_options_are_normalised():
    assert kozel.Rules.from_toml("game = 'Kozel'\npreset = 'TULA'") == kozel.Rules.preset("tula")
    rules = kozel.Rules(trump=Suit.HEARTS, first_trump="♠", first_leader="10d", target=np.int64(6))
    assert rules == kozel.Rules(trump="Hearts", first_trump="spades", first_leader="TD", target=6)
    assert json.dumps(rules.to_dict())


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("catch_penality = 4", "'catch_penality'; the nearest valid key is 'catch_penalty'"),
        ("[redeal]\nmin_point = 4", "'redeal.min_point'; the nearest .* 'redeal.min_points'"),
        ("min_points = 4", "the nearest valid key is 'redeal.min_points'"),
        ("[redeal]\ntarget = 6", "the nearest valid key is 'target'"),
        ("preset = 'tulla'", "preset must be one of .* not 'tulla'"),
        ("version = 2\nnew = 1", "version 2"),
        ("game = 'duel'", "game is 'duel', not 'kozel'"),
        ("target = '12'", "target must be an integer"),
        ("target = true", "target must be an integer"),
        ("first_bars_both = 'no'", "first_bars_both must be True or False"),
        ("trump = 'jack'", "trump must be one of"),
        ("redeal = 3", "redeal must be a table or false"),
        ("first_leader = '6D'", "first_leader is 6D, which ranks 789TJQKA leave out"),
        ("first_leader = 'BJ'", "joker"),
        ("redeal = false\nredeal_limit = 0", "redeal_limit is set, but redeal is off"),
        ("redeal_penalty_at = 2", "redeal_penalty is 0"),
        ("redeal_penalty = 2\nredeal_penalty_at = 3\nredeal_limit = 2", "never lets happen"),
        ("redeal_new_trump = true", "trump is fixed as clubs"),
        ("target = 6\ntarget = 8", "not valid TOML.*line 2"),
        ("# nothing", "holds no option"),
        pytest.param("target = " + "[\n" * 4000, "nested", id="deep"),
        pytest.param("a" + ".a" * 4000 + " = 1", "line 1 is longer", id="wide"),
        pytest.param("#" * 20_000, "at most 16,384 bytes", id="large"),
    ],
)
def test_bad_files_are_refused_by_name(text, message):
    with pytest.raises(TrickbitError, match=message):
        kozel.Rules.from_toml(text)


def test_unknown_options_name_the_nearest():
    with pytest.raises(TrickbitError, match="nearest valid key is 'reshuffle'"):
        duel.Rules().replace(shuffle=False)


def test_a_failed_save_leaves_the_old_file(tmp_path, monkeypatch):
    def full_disk(self, mode):
        self.touch()
        raise OSError(28, "No space left on device")

    HOUSE.save(file := tmp_path / "rules.toml")
    with monkeypatch.context() as patch, pytest.raises(OSError, match=r"rules\.toml"):  # noqa: PT012
        patch.setattr(Path, "open", full_disk)
        kozel.Rules().save(file)
    assert (kozel.Rules.load(file), list(tmp_path.iterdir())) == (HOUSE, [file])
