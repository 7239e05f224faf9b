"""A file's relative IRIs, named so that they are the same on every machine."""

import posixpath
from pathlib import Path

from annotator.ontology.graph import Document
from annotator.ontology.syntax import read_triples
from annotator.ontology.terms import OURS, OWL

# The parsers resolve against a made-up host and top folder, which tell a relative IRI from one written as `file:`.
_HOST = "file://relative.invalid"
_TOP = _HOST + "/top"


def read_document(path: Path, home: Path) -> Document:
    """A user's file. Its relative IRIs are named by their path from the folder `home`, but imports stay addresses."""
    content = path.read_bytes()
    base, start = _TOP + _uri_path(path), _uri_path(home)

    def named(iri: str) -> str:
        if not iri.startswith(_HOST):
            return iri
        address, mark, fragment = iri.removeprefix(_HOST).partition("#")
        if iri.startswith(_TOP + "/"):
            address = posixpath.relpath(address.removeprefix("/top"), start) + "/" * address.endswith("/")
        return f"{OURS}file:{address}{mark}{fragment}"

    def located(iri: str) -> str:
        return "file://" + iri.removeprefix(_TOP).removeprefix(_HOST) if iri.startswith(_HOST) else iri

    triples = []
    for subject, predicate, target in read_triples(content, base):
        if isinstance(target, str):
            target = located(target) if predicate == OWL + "imports" else named(target)
        triples.append((named(subject), named(predicate), target))
    return Document(triples, named(base))


def _uri_path(path: Path) -> str:
    return path.resolve().as_uri().removeprefix("file://")
