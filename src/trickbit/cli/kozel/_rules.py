"""The options --preset and --redeal."""

import dataclasses
from typing import Any

from trickbit._base.checks import one_of
from trickbit._base.errors import as_data
from trickbit.cli._options import settings_of
from trickbit.kozel._rules import PRESETS, Redeal, Rules


def of_preset(preset: str) -> Rules:
    """The rules of this name."""
    return Rules.preset(preset)


def of_redeal(rules: Rules, redeal: str) -> dict[str, Redeal | None]:
    """The setting that --redeal stands for."""
    if "=" not in redeal:
        name = one_of(redeal, "--redeal, without KEY=VALUE,", ["none", *PRESETS])
        return {"redeal": None if name == "none" else PRESETS[name].redeal}
    policy = rules.redeal or Redeal()
    changes: dict[str, Any] = settings_of("--redeal", policy, redeal.split(","))
    with as_data("--redeal"):
        return {"redeal": dataclasses.replace(policy, **changes)}
