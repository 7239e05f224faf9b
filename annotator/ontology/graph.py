"""Ontology files as indexed statements, and several of them seen as one."""

import re
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import TypeVar

from annotator.ontology.model import Name
from annotator.ontology.syntax import Triple, Typed
from annotator.ontology.terms import OWL, TYPE

T = TypeVar("T")
_PARTING_BAR = re.compile(r"(?<!\\)\|")


def as_entry(text: str) -> str:
    """The literal that holds this one entry, bars and all."""
    return text.replace("|", "\\|")


def _parted(text: str) -> list[str]:
    return [part.replace("\\|", "|") for part in _PARTING_BAR.split(text)] if "\\|" in text else text.split("|")


def joined(parts: Iterable[tuple[T, ...]]) -> tuple[T, ...]:
    """The parts' members, once each. A lone part is returned itself, so that ontologies share it."""
    filled = [part for part in parts if part]
    return filled[0] if len(filled) == 1 else tuple(dict.fromkeys(chain.from_iterable(filled)))


class Document:
    """One file's statements, in the file's order."""

    def __init__(self, triples: Sequence[Triple], address: str) -> None:
        self.triples = triples
        self.literals: dict[tuple[str, str], list[Name]] = {}
        self.targets: dict[tuple[str, str], list[str]] = {}
        self.sources: dict[tuple[str, str], list[str]] = {}
        self.types: list[tuple[str, str]] = []
        self._entries: dict[tuple[str, tuple[str, ...]], tuple[Name, ...]] = {}
        for subject, predicate, target in triples:
            if isinstance(target, str):
                self.targets.setdefault((subject, predicate), []).append(target)
                self.sources.setdefault((target, predicate), []).append(subject)
                if predicate == TYPE:
                    self.types.append((subject, target))
            else:
                name = Name(target.text) if isinstance(target, Typed) else target
                self.literals.setdefault((subject, predicate), []).append(name)
        self.node = self.sources.get((OWL + "Ontology", TYPE), [address])[0]
        self.iri = address if self.node.startswith("_:") else self.node

    def entries(self, subject: str, predicates: tuple[str, ...]) -> tuple[Name, ...]:
        """The words and phrases that the literals hold, where a "|" with no backslash parts one from the next."""
        key = subject, predicates
        if key not in self._entries:
            found: list[Name] = []
            for predicate in predicates:
                for literal in self.literals.get((subject, predicate), ()):
                    text = " ".join(literal.text.split())
                    if text == literal.text and text and "|" not in text:
                        found.append(literal)
                    else:
                        language = literal.language
                        found += [Name(entry, language) for entry in map(str.strip, _parted(text)) if entry]
            self._entries[key] = tuple(dict.fromkeys(found))
        return self._entries[key]


class Graph:
    """A file and its imports. Where one value is wanted, the earlier document's wins."""

    def __init__(self, documents: Sequence[Document]) -> None:
        self.documents = documents

    def entries(self, subjects: Iterable[str], *predicates: str) -> tuple[Name, ...]:
        return joined(document.entries(subject, predicates) for subject in subjects for document in self.documents)

    def texts(self, subjects: Iterable[str], *predicates: str) -> list[str]:
        """Whole literals, unsplit."""
        keys = [(subject, predicate) for subject in subjects for predicate in predicates]
        return [name.text for key in keys for document in self.documents for name in document.literals.get(key, ())]

    def targets(self, subjects: Iterable[str], *predicates: str) -> list[str]:
        keys = [(subject, predicate) for subject in subjects for predicate in predicates]
        return [term for key in keys for document in self.documents for term in document.targets.get(key, ())]

    def sources(self, targets: Iterable[str], *predicates: str) -> list[str]:
        keys = [(target, predicate) for target in targets for predicate in predicates]
        return [term for key in keys for document in self.documents for term in document.sources.get(key, ())]
