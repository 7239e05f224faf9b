"""The decisions from which the ranking of lists, and the choice of an ontology, are fitted."""

from math import exp

from annotator import Settings, load_ontology
from annotator.annotation import PageReader
from annotator.annotation.detection import fit_cues
from annotator.mining import Miner
from annotator.ontology import FOR_RESULTS
from annotator.page import read_page, to_html
from fitting.corpus import LabelledPage, cut_down, record_f1
from fitting.loglinear import Decision

# By the records left. An emptied page counts least: a real one would say that it found nothing.
_WEIGHTS = {3: 0.3, 2: 0.34, 1: 0.44, 0: 0.02}
_BOOK_WEIGHT = 0.4  # half of the pages list books, which must not make that the answer for any page


def list_decisions(labelled: LabelledPage) -> list[Decision]:
    """The page as it is, and cut down, since short lists are rare and hard; each also with scrambled class names."""
    variants = [(page, _WEIGHTS[len(page.gold["records"])]) for page in cut_down(labelled, tuple(_WEIGHTS))]
    variants.append((labelled, 1.0))
    variants += [(page.disguised(), weight / 2) for page, weight in variants]
    return [decision for page, weight in variants if (decision := list_decision(page, weight))]


def list_decision(labelled: LabelledPage, weight: float) -> Decision | None:
    page = read_page(to_html(labelled.data))
    options = Miner(page, Settings()).options(PageReader(page, load_ontology(labelled.gold["domain"])))
    f1s = [
        record_f1(labelled.gold, list(map(page.tree.text_of, found.records)) if found else []) for found, _ in options
    ]
    if max(f1s) < 0.7:
        return None
    if weight < 0.5:
        del options[0][1]["no results, page states a count"]  # it is the count of the whole page
    return Decision(
        labelled.site,
        [cues for _, cues in options],
        [exp(25 * (f1 - max(f1s))) for f1 in f1s],
        weight * labelled.weight,
    )


def ontology_decisions(labelled: LabelledPage) -> list[Decision]:
    page = read_page(to_html(labelled.data))
    cues = fit_cues(page, Miner(page, Settings()), tuple(map(load_ontology, FOR_RESULTS)))
    weight = labelled.weight * (_BOOK_WEIGHT if labelled.gold["domain"] == "book" else 1)
    rightness = [float(ontology.name == labelled.gold["domain"]) for ontology in cues]
    return [Decision(labelled.site, list(cues.values()), rightness, weight)] if labelled.gold["records"] else []
