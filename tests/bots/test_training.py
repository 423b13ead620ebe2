"""benchmarks/fit/train.py, at a tiny scale."""

import pytest

pytestmark = [pytest.mark.slow, pytest.mark.compiles]

TINY = {
    "kozel": {"ROUNDS": 3, "DEALS": 64, "REPORTED_PAIRS": 5},
    "duel": {"ROUNDS": 2, "STEPS": 3, "DEALS": 8, "TABLES": {9: 2}},
}


@pytest.fixture
def script(import_fit):
    script = import_fit("train")
    yield script
    script.torch.set_flush_denormal(False)  # or later tests would compute without subnormals


@pytest.mark.parametrize("game", TINY)
def test_a_run_that_is_stopped_resumes_to_the_same_header(
    game, script, import_fit, tmp_path, monkeypatch
):
    trainer = import_fit(f"{game}_training")
    for name, value in TINY[game].items():
        monkeypatch.setattr(trainer, name, value)

    def run(name):
        script.train(game, tmp_path / name, 1, tmp_path / name)
        return tmp_path / name / "trickbit" / game / "bots" / "weights.hpp"

    def stop(*_, **__):
        raise KeyboardInterrupt

    whole = run("whole")
    with monkeypatch.context() as patch:
        patch.setattr(trainer, "print", stop, raising=False)  # a round's last act
        with pytest.raises(KeyboardInterrupt):
            run("stopped")
    monkeypatch.setattr(script.torch, "manual_seed", lambda _: None)  # a fresh start would differ
    assert run("stopped").read_bytes() == whole.read_bytes()

    source = tmp_path / "uses_header.cpp"
    source.write_text(f'#include "{whole.as_posix()}"\nextern "C" int one() {{ return 1; }}\n')
    assert import_fit("toolkit").compiled(source, tmp_path).one() == 1
