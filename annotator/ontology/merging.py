"""An ontology's files as the statements of one, which means the same under any name and in any folder."""

from collections.abc import Iterator
from itertools import count

from annotator.ontology.graph import Document
from annotator.ontology.loading import Files, shared_documents
from annotator.ontology.outline import DECLARATIONS
from annotator.ontology.syntax import Triple, unread_axioms
from annotator.ontology.terms import ANN, IMPORTS, OWL, RDFS, TYPE


def merged(files: Files) -> list[Triple]:
    """In the files' order, which is the order of the concepts and decides between rival statements."""
    iri = files.main.iri
    numbers = count(1)
    parts = [list(_as_part(files, document, numbers)) for document in reversed(files.domain)]
    # An importer's statements win over those of its imports, but its concepts come after theirs.
    declared = [each for part in reversed(parts) for each in part if each[1] == TYPE and each[2] in DECLARATIONS]
    own = [*(declared if files.imported else ()), *(each for part in parts for each in part)]
    # Without the shared files an editor would guess what their terms are, so they are declared before their use.
    shared = [(term, TYPE, kind) for each in shared_documents() for term, kind in each.types if term != each.node]
    borrowed = {target for _, _, target in own} - {subject for subject, _, _ in own}
    return [
        (iri, TYPE, OWL + "Ontology"),
        *(each for each in shared if each[2] == OWL + "AnnotationProperty"),
        (iri, ANN + "recordClass", files.outline().record_class),  # a file may leave it to be told from its name
        *(each for each in shared if each[0] in borrowed),
        *own,
    ]


def losses(files: Files) -> list[str]:
    """What the files say and `merged` does not."""
    return [
        f"{path.name}: its {kind} axioms are not read in full from OWL/XML; save it as Turtle or RDF/XML to keep them"
        for path in files.paths
        for kind in unread_axioms(path.read_bytes())
    ]


def _as_part(files: Files, document: Document, numbers: Iterator[int]) -> Iterator[Triple]:
    """Parsers name blank nodes at random, so they are numbered as they come."""
    iri = files.main.iri
    shared = {each.iri for each in shared_documents()}
    names = {document.node: document.iri}

    def named(term: str) -> str:
        if term.startswith("_:") and term not in names:
            names[term] = f"_:b{next(numbers)}"
        return names.get(term, term)

    for subject, predicate, target in document.triples:
        if subject == document.node:
            if predicate == IMPORTS and target in shared:
                # We apply these anyway, and Protégé's library gives up on a `urn:` import that it cannot find.
                subject, predicate = iri, RDFS + "seeAlso"
            elif predicate == IMPORTS and target not in files.skipped:
                continue
            elif predicate == IMPORTS or predicate.startswith(ANN):
                subject = iri
            elif document is not files.main and (predicate == OWL + "versionIRI" or target == OWL + "Ontology"):
                continue  # a file is one ontology
        yield named(subject), predicate, named(target) if isinstance(target, str) else target
