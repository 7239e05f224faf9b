"""Fit and save weights. With --held-out, say instead how often they are right on sites that were left out."""

import argparse
from concurrent.futures import ProcessPoolExecutor

from annotator.weights import weigh
from fitting.corpus import tune_pages
from fitting.labels import label_decisions
from fitting.lists import list_decisions, ontology_decisions
from fitting.loglinear import Decision, Weights, fit, fold_of, held_out_fits, prior, save
from fitting.own_pages import own_pages

# Each file of weights: where its decisions come from, and how hard the prior pulls.
MODELS = {"lists": (list_decisions, 1.0), "labels": (label_decisions, 3.0), "ontologies": (ontology_decisions, 1.0)}


def share_right(decisions: list[Decision], fits: list[Weights]) -> float:
    right = 0.0
    for decision in decisions:
        weights = fits[fold_of(decision.site, len(fits))]
        scores = [weigh(option, weights) for option in decision.options]
        right += decision.weight * (decision.rightness[scores.index(max(scores))] > 0.5)
    return right / sum(decision.weight for decision in decisions)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m fitting", description=__doc__)
    parser.add_argument("models", nargs="*", default=list(MODELS), help=f"some of: {', '.join(MODELS)}")
    parser.add_argument("--held-out", action="store_true")
    options = parser.parse_args()
    pages = [*tune_pages(), *own_pages()]
    for name in options.models:
        decide, pull = MODELS[name]
        with ProcessPoolExecutor() as pool:
            decisions = [decision for each in pool.map(decide, pages) for decision in each]
        if options.held_out:
            fits = list(held_out_fits(decisions, prior(name), pull))
        else:
            save(name, (fits := [fit(decisions, prior(name), pull)])[0])
        print(f"{name}: {share_right(decisions, fits):.3f} of {len(decisions)} decisions are right")


if __name__ == "__main__":
    main()
