"""The fitted weights of named cues. The scripts under `fitting/` write the files beside this one."""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import repeat
from operator import mul
from pathlib import Path

Cues = dict[str, float]  # how far each named cue holds


@cache
def load_weights(name: str) -> dict[str, float]:
    weights: dict[str, float] = json.loads(Path(__file__).with_name(f"{name}.json").read_text("utf-8"))
    return weights


def weigh(cues: Mapping[str, float], weights: Mapping[str, float]) -> float:
    total: float = sum(map(mul, cues.values(), map(weights.get, cues, repeat(0.0))))
    return total


def mean_cues(each: Sequence[Cues]) -> Cues:
    mean: Cues = {}
    for cues in each:
        add_cues(mean, cues, 1 / len(each))
    return mean


def add_cues(cues: Cues, more: Cues, share: float) -> None:
    for name, value in more.items():
        if value:
            cues[name] = cues.get(name, 0.0) + value * share
