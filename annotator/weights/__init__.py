"""The fitted weights of named cues. The scripts under `fitting/` write the files beside this one."""

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path


@cache
def load_weights(name: str) -> dict[str, float]:
    weights: dict[str, float] = json.loads(Path(__file__).with_name(f"{name}.json").read_text("utf-8"))
    return weights


def weigh(cues: Mapping[str, float], weights: Mapping[str, float]) -> float:
    return sum([value * weights.get(name, 0.0) for name, value in cues.items() if value])
