"""The two promises: released names stay, and what a release pickled opens and plays on."""

import pickle
import pkgutil
import subprocess
import sys
from pathlib import Path

import pytest

import stored

SAMPLES = Path(__file__).with_name("samples")


def sample(name):
    return pickle.loads((SAMPLES / name).read_bytes())


@pytest.fixture(scope="module")
def old_and_new():
    return sample("objects-1.pickle"), stored.objects()


def test_no_released_name_is_gone():
    released = (SAMPLES / "public-names.txt").read_text().split()
    assert len(released) > 400
    assert sorted(set(released) - set(stored.public_names())) == []


@pytest.mark.parametrize("game", ["kozel", "duel"])
def test_released_pickles_go_on_as_new_objects_do(old_and_new, game):
    old, new = (objects[game] for objects in old_and_new)
    assert old["values"] == new["values"]
    assert old["table"].view(0) == new["table"].view(0)
    for ours, theirs in zip(old["matches"], new["matches"], strict=True):
        view = ours.view(ours.turn)
        assert [bot.choose(view) for bot in old["bots"]] == [b.choose(view) for b in new["bots"]]
        assert stored.played(ours, 60).events == stored.played(theirs, 60).events
    for _ in range(40):
        steps = [env.step(env.buffers.masks.argmax(1)) for env in (old["env"], new["env"])]
        assert all((a == b).all() for a, b in zip(steps[0][:5], steps[1][:5], strict=True))


def test_released_environments_go_on_as_new_ones_do():
    pytest.importorskip("pettingzoo")
    for old, new in zip(sample("environments-1.pickle"), stored.environments(), strict=True):
        for env in (old, new):
            env.step(int(max(env.deal.legal())))
        assert old.deal == new.deal
        for env in (old, new):
            env.reset()
        assert old.deal == new.deal


def test_a_pickled_reference_to_any_released_function_or_class_opens():
    references = sample("references-1.pickle")
    assert len(references) > 100
    for name, found in references.items():
        assert found is pkgutil.resolve_name(":".join(name.rsplit(".", 1)))


def test_a_pickle_opens_before_the_package_is_imported():
    code = "import pickle; pickle.loads(b'ctrickbit.bots._kozel\\nSearchBot\\n.')"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
