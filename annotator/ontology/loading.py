"""From a name or a path to an Ontology, with imports resolved on this machine only."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from urllib.parse import urljoin, urlsplit

from annotator.errors import OntologyError
from annotator.ontology.concepts import read_concepts
from annotator.ontology.folder import ontology_folder
from annotator.ontology.graph import Document, Graph
from annotator.ontology.model import Ontology, Phrase
from annotator.ontology.outline import Outline
from annotator.ontology.relative import read_document
from annotator.ontology.syntax import read_triples
from annotator.ontology.terms import ANN, COMMON, IMPORTS, OURS, OWL, PARENTS, TYPE, local_name

FOR_RESULTS = ("book", "product", "paper", "job", "movie", "property", "web")  # those that `annotate` chooses among
BUILT_IN = (*FOR_RESULTS, "camera")
_SHARED = ("common", "names", "vocabulary")
_CATALOGUE = "catalog-v001.xml"


@dataclass(frozen=True, slots=True)
class Files:
    """An ontology's file, and the domain files that it imports."""

    path: Path
    origin: str
    main: Document
    imported: dict[Path, Document]  # each after its own imports
    skipped: list[str]  # the imports that are not on this machine

    @property
    def paths(self) -> list[Path]:
        return [self.path, *self.imported]

    @property
    def domain(self) -> list[Document]:
        """In the order in which their concepts come."""
        return [*self.imported.values(), self.main]

    @property
    def graph(self) -> Graph:
        return Graph([*reversed(self.domain), *shared_documents()])

    def outline(self) -> Outline:
        return Outline(self.graph, self.domain, self.path.stem)


def load_ontology(name_or_path: str | os.PathLike[str]) -> Ontology:
    """A built-in ontology by name, or a file in Turtle, RDF/XML or OWL/XML. Raises OntologyError."""
    if isinstance(name_or_path, str) and name_or_path in BUILT_IN:
        return _built_in(name_or_path)
    return assemble(read_files(name_or_path))


def read_files(name_or_path: str | os.PathLike[str]) -> Files:
    if isinstance(name_or_path, str) and name_or_path in BUILT_IN:
        path, origin, document = _shipped_path(name_or_path), name_or_path, _shipped(name_or_path)
    else:
        path = Path(name_or_path)
        if not path.suffix and len(path.parts) <= 1 and not os.path.isfile(path):
            raise OntologyError(
                f"unknown ontology {os.fspath(name_or_path)!r}: give a file or one of {', '.join(BUILT_IN)}"
            )
        origin, document = os.path.abspath(path), _read(path, path)
    files = Files(path, origin, document, {}, [])
    with _blaming(path):
        _add_imports(files, document, path, {path.resolve()})
    return files


def assemble(files: Files) -> Ontology:
    with _blaming(files.path):
        for document in files.domain:
            _refuse_unknown_terms(document)
        graph, outline = files.graph, files.outline()
        nodes = [member.node for member in graph.documents]
        phrases = {phrase: graph.entries(nodes, ANN + phrase) for phrase in Phrase}
        terms = frozenset(term for each in files.domain for term, _ in (*each.literals, *each.targets, *each.sources))
        concepts = read_concepts(graph, outline)
        return Ontology(files.path.stem, files.main.iri, outline.record_class, concepts, phrases, files.origin, terms)


def shared_documents() -> list[Document]:
    """Those that apply to every ontology, imported or not."""
    return [_shipped(name) for name in _SHARED]


def shipped_paths() -> list[Path]:
    return [*map(_shipped_path, (*BUILT_IN, *_SHARED, "literals")), ontology_folder() / _CATALOGUE]


@cache
def _built_in(name: str) -> Ontology:
    return assemble(read_files(name))


def _shipped_path(name: str) -> Path:
    return ontology_folder() / f"{name}.ttl"


@cache
def _shipped(name: str) -> Document:
    path = _shipped_path(name)
    with _blaming(path):
        return Document(read_triples(path.read_bytes(), OURS + name), OURS + name)


@contextmanager
def _blaming(path: Path) -> Iterator[None]:
    try:
        yield
    except (OntologyError, OSError, ValueError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise OntologyError(" ".join(f"{path}: {cause}".splitlines())) from error


def _read(path: Path, main: Path) -> Document:
    """A user's file: the `main` one, or one that it imports."""
    with _blaming(path):
        return read_document(path, Path(os.path.realpath(main)).parent)


def _add_imports(files: Files, document: Document, path: Path, seen: set[Path]) -> None:
    for iri in document.targets.get((document.node, IMPORTS), ()):
        name = iri.removeprefix(OURS)
        if name in _SHARED:
            continue
        if iri.startswith(OURS) and name not in BUILT_IN:
            raise OntologyError(f"imports <{iri}>, but the built-in ontologies are {', '.join(BUILT_IN)}")
        source = _shipped_path(name) if name in BUILT_IN else _local_copy(iri, path)
        if source is None:
            files.skipped.append(iri)
        elif source.resolve() not in seen:
            seen.add(source.resolve())
            imported = _shipped(name) if name in BUILT_IN else _read(source, files.path)
            _add_imports(files, imported, source, seen)
            files.imported[source] = imported


def _local_copy(iri: str, importer: Path) -> Path | None:
    """The file that an import names, itself or through the catalogue that Protégé keeps beside the importer."""
    from urllib.request import url2pathname

    from lxml import etree

    catalogue = importer.resolve().with_name(_CATALOGUE)
    if catalogue.is_file():
        try:
            entries = etree.fromstring(catalogue.read_bytes(), etree.XMLParser(resolve_entities=False)).iter("{*}uri")
        except etree.XMLSyntaxError as error:
            raise OntologyError(f"{catalogue.name} is not valid XML: {error.msg}") from error
        copies = {entry.get("name"): entry.get("uri", "") for entry in entries}
        iri = urljoin(catalogue.as_uri(), copies.get(iri, iri))
    address = urlsplit(iri)
    on_this_machine = address.scheme == "file" and not address.netloc and not address.path.startswith("//")
    return Path(url2pathname(address.path)) if on_this_machine else None


def _refuse_unknown_terms(document: Document) -> None:
    """A misspelt term would otherwise be ignored in silence."""
    declared = _shipped("vocabulary").sources[OWL + "AnnotationProperty", TYPE]
    for _, predicate in (*document.literals, *document.targets):
        if predicate.startswith(ANN) and predicate not in declared:
            raise OntologyError(f"ann:{local_name(predicate)} is not in the vocabulary: see docs/ontologies.md")
    for parent, predicate in document.sources:
        if predicate in PARENTS and parent.startswith(COMMON) and (parent, TYPE) not in _shipped("common").targets:
            raise OntologyError(f"common:{local_name(parent)} is not a shared concept: see docs/ontologies.md")
