"""Our rules for an ontology that loads: what would make annotation wrong, slow, or other than was meant."""

import re
from collections.abc import Iterator

from annotator.ontology.ambiguity import shared_instances, shared_names
from annotator.ontology.backtracking import slow_text
from annotator.ontology.findings import Finding
from annotator.ontology.loading import Files
from annotator.ontology.merging import losses
from annotator.ontology.model import Ontology, Phrase, ValueType
from annotator.ontology.terms import ANN, COMMON, LABELS, PARENTS, TYPE, is_public, local_name, spoken

_ON_ONTOLOGY = {ANN + name for name in (*Phrase, "recordClass")}
_UNLIKE_TEXTS = ("a", "Zz 9", "7", "书", "?")


def check_rules(ontology: Ontology, files: Files) -> Iterator[Finding]:
    """The ontology is that of the files, with whatever it has learnt since."""
    yield from shared_names(ontology)
    yield from shared_instances(ontology)
    yield from _patterns(ontology)
    yield from _titles(ontology)
    yield from _unlabelled(ontology, files)
    yield from _strays(files)
    for iri in dict.fromkeys(files.skipped):
        message = f"<{iri}> is not on this machine and is never fetched: map it to a file in catalog-v001.xml"
        yield Finding("warning", "skipped-import", message)
    yield from (Finding("warning", "unread-axiom", message) for message in losses(files))


def _patterns(ontology: Ontology) -> Iterator[Finding]:
    for concept in ontology.concepts:
        for pattern in concept.patterns:
            if (text := slow_text(pattern)) is not None:
                message = f"{concept.name}: {pattern} backtracks dangerously on texts that start {text[:12]!r}"
                yield Finding("error", "slow-pattern", message)
            elif all(re.search(pattern, text) for text in _UNLIKE_TEXTS):
                yield Finding("error", "bad-pattern", f"{concept.name}: {pattern} is found in any text")
            elif "\b" in pattern:
                message = f"{concept.name}: {pattern!r} holds a backspace: in Turtle, write \\\\b for a word's edge"
                yield Finding("error", "bad-pattern", message)


def _titles(ontology: Ontology) -> Iterator[Finding]:
    titles = [concept.name for concept in ontology.concepts if concept.type is ValueType.TITLE]
    if not titles:
        message = 'no concept is the record\'s title: name one title, or give one ann:valueType "title"'
        yield Finding("warning", "no-title", message)
    elif len(titles) > 1:
        yield Finding("warning", "several-titles", f"{' and '.join(titles)} are each a title, and a record has one")


def _unlabelled(ontology: Ontology, files: Files) -> Iterator[Finding]:
    graph, outline = files.graph, files.outline()
    for concept in ontology.concepts:
        # With no label stated, a concept's labels are its terms' names, or else inherited or learnt.
        members = outline.members(concept.iri)
        by_name = {spoken(local_name(member)) for member in members}
        texts = {name.text for name in concept.labels}
        if not graph.entries(members, *LABELS) and concept.iri in ontology.terms and by_name >= texts:
            known = ", ".join(f'"{name.text}"' for name in concept.labels)
            message = f"{concept.name} has no label" + (f", so pages must call it {known}" if known else "")
            yield Finding("warning", "no-label", message)


def _strays(files: Files) -> Iterator[Finding]:
    """Wording that reaches no concept, mostly because a term is misspelt."""
    graph, outline = files.graph, files.outline()
    members = {member for term in outline.main_concepts for member in outline.members(term)}
    nodes = {document.node for document in files.domain}
    messages = []

    def is_declared(term: str) -> bool:
        return bool(graph.targets([term], TYPE, ANN + "instanceOf", *PARENTS))

    for subject, predicate, target in (triple for document in files.domain for triple in document.triples):
        if predicate == ANN + "instanceOf":
            if target not in members and not str(target).startswith(COMMON):
                name = local_name(target) if isinstance(target, str) else repr(target.text)
                messages.append(f"{local_name(subject)} is an instance of {name}, which is no concept")
        elif predicate in _ON_ONTOLOGY:
            if subject not in nodes:
                messages.append(f"ann:{local_name(predicate)} is on {local_name(subject)}, and belongs on the ontology")
        elif subject in members or subject.startswith((COMMON, "_:")):
            continue
        elif predicate.startswith(ANN):
            messages.append(f"{local_name(subject)} is no concept, so its ann:{local_name(predicate)} does nothing")
        elif predicate in LABELS and "#" in subject and not (is_public(subject) or is_declared(subject)):
            messages.append(f"{local_name(subject)} is not declared, so its labels do nothing")
    return (Finding("warning", "unused", message) for message in dict.fromkeys(messages))
