"""A softmax over options, pulled toward weights that were written down from general knowledge."""

import json
import tomllib
import zlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy import optimize, sparse

import annotator.weights

Weights = dict[str, float]


@dataclass(frozen=True)
class Decision:
    """Options by their cues, with how right each one is, from 0 to 1."""

    site: str
    options: Sequence[Mapping[str, float]]
    rightness: Sequence[float]
    weight: float = 1.0


def prior(name: str) -> Weights:
    """A table's name becomes the prefix of its cues."""
    stated = tomllib.loads((Path(__file__).parent / "priors" / f"{name}.toml").read_text("utf-8"))
    flat = {cue: value for cue, value in stated.items() if not isinstance(value, dict)}
    tables = {family: cues for family, cues in stated.items() if isinstance(cues, dict)}
    return flat | {f"{family}: {cue}": value for family, cues in tables.items() for cue, value in cues.items()}


def fit(decisions: Sequence[Decision], start: Weights, pull: float) -> Weights:
    options = [option for decision in decisions for option in decision.options]
    names = sorted({*start, *(name for option in options for name in option)})
    index = {name: position for position, name in enumerate(names)}
    cues = sparse.csr_matrix(
        (
            [value for option in options for value in option.values()],
            [index[name] for option in options for name in option],
            np.cumsum([0, *map(len, options)]),
        ),
        shape=(len(options), len(names)),
    )
    sizes = np.array([len(decision.options) for decision in decisions])
    starts = np.cumsum(sizes) - sizes
    rightness = np.array([each for decision in decisions for each in decision.rightness])
    importance = np.array([decision.weight for decision in decisions])
    origin = np.array([start.get(name, 0.0) for name in names])

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        scores = cues @ weights
        odds = np.exp(scores - np.repeat(np.maximum.reduceat(scores, starts), sizes)) + 1e-200
        total, right = np.add.reduceat(odds, starts), np.add.reduceat(odds * rightness, starts)
        slope = odds / np.repeat(total, sizes) - odds * rightness / np.repeat(right, sizes)
        distance = weights - origin
        value = importance @ np.log(total / right) + pull / 2 * distance @ distance
        return value, cues.T @ (slope * np.repeat(importance, sizes)) + pull * distance

    fitted = optimize.minimize(loss, origin, jac=True, method="L-BFGS-B").x
    return {name: rounded for name, weight in zip(names, fitted, strict=True) if (rounded := round(float(weight), 2))}


def fold_of(site: str, folds: int) -> int:
    # Sites that share a word, and so often their software, stay together.
    return zlib.crc32(site.partition("/")[2].partition("-")[0].encode()) % folds


def held_out_fits(decisions: Sequence[Decision], start: Weights, pull: float, folds: int = 6) -> Iterator[Weights]:
    """For each fold, the weights that are fitted without its sites."""
    for fold in range(folds):
        yield fit([decision for decision in decisions if fold_of(decision.site, folds) != fold], start, pull)


def save(name: str, weights: Weights) -> None:
    path = Path(annotator.weights.__file__).with_name(f"{name}.json")
    path.write_text(json.dumps(weights, indent=1, ensure_ascii=False) + "\n", "utf-8")
