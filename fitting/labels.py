"""The decisions from which the weights of labelling are fitted."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from annotator import load_ontology
from annotator.annotation.labelling import Labeller, Round
from annotator.annotation.options import UNGUESSED, Option
from annotator.annotation.pieces import Piece
from annotator.annotation.runs import Run
from annotator.annotation.wording import wordings
from annotator.ontology.model import Concept
from fitting.corpus import LabelledPage, pair_records, right_list, scorer, without_labels
from fitting.loglinear import Decision

Golds = Sequence[dict[str, list[str]] | None]  # each record's labelled texts by concept


def label_decisions(labelled: LabelledPage) -> list[Decision]:
    """The page as it is, with its class names scrambled, with no labels either, and as if it held just one record."""
    decisions = []
    for variant, weight in ((labelled, 1.0), (labelled.disguised(), 0.3), (without_labels(labelled).disguised(), 0.4)):
        if labelled.gold["records"] and (found := right_list(variant)):
            page, records = found
            by_found = {
                j: labelled.gold["records"][i]["items"] for i, j in pair_records(labelled.gold, page, records).items()
            }
            golds = [by_found.get(index) for index in range(len(records.records))]
            ontology = load_ontology(labelled.gold["domain"])
            decisions += _decisions(labelled, Labeller(records.records, page, ontology), golds, weight)
            if len(golds) > 2 and golds[1]:
                decisions += _decisions(
                    labelled, Labeller(records.records[1:2], page, ontology), golds[1:2], weight / 5
                )
    return decisions


def _decisions(labelled: LabelledPage, labeller: Labeller, golds: Golds, weight: float) -> Iterator[Decision]:
    judged = set(scorer().DOMAINS[labelled.gold["domain"]]) - set(labelled.gold["unjudged"])
    first = labeller.title_round()
    titles = [next(iter(row), None) for row in first.assign(labeller.lexicon)]
    titles_right = []
    for index, (pieces, gold) in enumerate(zip(first.pieces, golds, strict=True)):
        right = [piece for piece in pieces if gold and "title" in judged and _holds_title(piece, gold)]
        titles_right.append({(piece, labeller.lexicon.title) for piece in right})
        if right and titles[index] not in right:
            titles[index] = min(right, key=lambda piece: piece.run.attribute is not None)
    counts = _tally(first, titles_right, golds, judged)
    second = labeller.value_round(titles)
    values_right = [
        {
            (piece, option.concept)
            for piece, slot in zip(pieces, slots, strict=True)
            for option in second.options.get(slot, ())
            if gold and _is_right(piece, option.concept, runs, labeller, gold)
        }
        for pieces, slots, runs, gold in zip(second.pieces, second.alignment.rows, labeller.runs, golds, strict=True)
    ]
    counts += _tally(second, values_right, golds, judged)
    options = {id(option): option for round_ in (first, second) for each in round_.options.values() for option in each}
    for choice, count in counts.items():
        cues = [_cues(options[option]) if option else {} for option, _ in choice]
        yield Decision(
            labelled.site, cues, [float(right) for _, right in choice], labelled.weight * weight * count / len(golds)
        )


def _tally(round_: Round, rights: Sequence[set[Any]], golds: Golds, judged: set[str]) -> Counter[Any]:
    """Each concept chooses among a record's pieces, and each piece among the concepts. Option 0 is "none"."""
    counts: Counter[Any] = Counter()
    for pieces, slots, right, gold in zip(round_.pieces, round_.alignment.rows, rights, golds, strict=True):
        if gold is None:
            continue
        by_concept: dict[Concept, list[tuple[int, bool]]] = {}
        by_piece: dict[Piece, list[tuple[int, bool]]] = {}
        found = {concept for _, concept in right}
        for piece, slot in zip(pieces, slots, strict=True):
            for option in round_.options.get(slot, ()):
                concept = option.concept
                # Where the labelled value is not among the pieces, the fault is in the cutting.
                if (
                    concept.name not in judged
                    or option.family == UNGUESSED
                    or (concept.name in gold and concept not in found)
                ):
                    continue
                is_right = (piece, concept) in right
                if not (is_right and (piece.continues, concept) in right):
                    by_concept.setdefault(concept, []).append((id(option), is_right))
                    by_piece.setdefault(piece, []).append((id(option), is_right))
        choices = [*by_concept.values(), *(each for each in by_piece.values() if any(right for _, right in each))]
        for choice in choices:
            counts[*dict.fromkeys(choice), (0, not any(right for _, right in choice))] += 1
    return counts


def _cues(option: Option) -> dict[str, float]:
    cues = {name: value for name, value in (option.looks | option.evidence).items() if value}
    shared = {f"any: {name}": value for name, value in cues.items()}
    return shared | {f"{option.family}: {name}": value for name, value in cues.items()}


def _holds_title(piece: Piece, gold: dict[str, list[str]]) -> bool:
    score = scorer()
    text = score.squash(piece.text)
    return any(
        score.agrees("title", title, piece.text)
        or (score.squash(title) in text and (" / " in piece.text or len(text) < len(score.squash(title)) + 25))
        or (piece.text.endswith(("...", "…")) and len(text) > 4 and score.squash(title).startswith(text))
        for title in gold.get("title", ())
    )


def _is_right(
    piece: Piece, concept: Concept, runs: Sequence[Run], labeller: Labeller, gold: dict[str, list[str]]
) -> bool:
    return concept.name in gold and any(
        scorer().agrees(concept.name, text, wording.text)
        for wording in wordings(piece, concept, runs, labeller.lexicon)
        for text in gold[concept.name]
    )
