"""A draft as a Turtle file that is pleasant to edit."""

import re
import textwrap
from collections.abc import Iterable, Iterator
from itertools import count

from pyoxigraph import Literal

from annotator.building.drafting import Draft, DraftConcept
from annotator.export.text import counted
from annotator.ontology.graph import as_entry
from annotator.ontology.model import Name, ValueType
from annotator.ontology.spelling import spelling_key
from annotator.ontology.terms import ANN, COMMON, OURS, OWL, RDFS, SCHEMA, SKOS
from annotator.review.rules import RESERVED_NAMES
from annotator.review.suggestions import concept_name

_PREFIXES = {"ann": ANN, "common": COMMON, "owl": OWL, "rdfs": RDFS, "schema": SCHEMA, "skos": SKOS}
_LISTED = (ValueType.PERSON, ValueType.ISBN)
_NOT_IN_A_NAME = re.compile(r"[^0-9A-Za-z_À-ÖØ-öø-˿Ͱ-ͽͿ-\u1fff\u3001-\ud7ff]")  # by Turtle's grammar


class _Terms:
    """Gives each term a local name of its own."""

    def __init__(self) -> None:
        self._taken = set(map(spelling_key, RESERVED_NAMES))

    def new(self, text: str, capitals: bool = False) -> str:
        stem = _NOT_IN_A_NAME.sub("", concept_name(text))[:56].strip("_") or "value"
        stem = stem.title().replace("_", "") if capitals else stem
        names = (stem if number == 1 else f"{stem}_{number}" for number in count(1))
        name = next(name for name in names if self._key(name, capitals) not in self._taken)
        self._taken.add(self._key(name, capitals))
        return f":{name}"

    def _key(self, name: str, capitals: bool) -> str:
        return f":{name}" if capitals else spelling_key(name)


def to_turtle(draft: Draft, name: str) -> str:
    """The same forms give the same text, in whatever order they come."""
    terms = _Terms()
    iri = f"https://example.org/{_NOT_IN_A_NAME.sub('-', name.lower())}"
    record = terms.new(name, capitals=True)
    mains = [terms.new("title" if each.type is ValueType.TITLE else each.names[0][0].text) for each in draft.concepts]
    blocks = [
        "\n".join(f"@prefix {prefix}: <{namespace}> ." for prefix, namespace in {"": f"{iri}#", **_PREFIXES}.items()),
        _statement(
            f"<{iri}> a owl:Ontology",
            f"owl:imports <{OURS}common>",
            _said("rdfs:label", [Name(name)]),
            f"ann:recordClass {record}",
        ),
        _statement(f"{record} a owl:Class"),
        *("\n".join(_concept(each, main, terms)) for each, main in zip(draft.concepts, mains, strict=True)),
    ]
    return "\n\n".join(blocks) + "\n"


def _concept(concept: DraftConcept, term: str, terms: _Terms) -> Iterator[str]:
    own, *narrower = concept.names or [()]
    is_title = concept.type is ValueType.TITLE
    yield f"# Asked for on {counted(concept.sites, 'site')}." if concept.sites else "# Every record has a title."
    yield _statement(
        f"{term} a owl:DatatypeProperty{'' if concept.type in _LISTED else ', owl:FunctionalProperty'}",
        f"rdfs:subPropertyOf common:{concept.parent}" if concept.parent else "",
        _said("rdfs:label", own),
        "" if concept.parent else f'ann:valueType "{concept.type}"',
        "ann:property schema:name" if is_title and not concept.parent else "",
        "" if concept.guessed else "ann:guessed false",
        _said("ann:after", concept.units),
        _said("ann:hint", map(Name, concept.hints)),
    )
    for names in narrower:
        narrow = terms.new(names[0].text)
        yield _statement(f"{narrow} a owl:DatatypeProperty ; rdfs:subPropertyOf {term}", _said("rdfs:label", names))
    lists: dict[str, list[str]] = {}
    for first, *others in (instance.labels for instance in concept.instances):
        if others:
            yield _statement(
                f"{terms.new(first.text, capitals=True)} a owl:NamedIndividual ; ann:instanceOf {term}",
                _said("rdfs:label", [first]),
                _said("skos:altLabel", others),
            )
        else:
            lists.setdefault(first.language, []).append(first.text)
    for language, texts in sorted(lists.items()):
        yield _statement(f"{term} ann:instances {_long_list(texts, language)}")


def _long_list(texts: list[str], language: str) -> str:
    quoted = str(Literal(" | ".join(map(as_entry, texts))))
    lines = textwrap.wrap(quoted, 90, break_long_words=False, break_on_hyphens=False)
    wrapped = "\n    ".join(lines)
    return (f'""{wrapped}""' if len(lines) > 1 else quoted) + (f"@{language}" if language else "")


def _said(predicate: str, names: Iterable[Name]) -> str:
    literals = ", ".join(str(Literal(as_entry(name.text), language=name.language or None)) for name in names)
    return f"{predicate} {literals}" if literals else ""


def _statement(*parts: str) -> str:
    return " ;\n    ".join(filter(None, parts)) + " ."
