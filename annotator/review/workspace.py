"""A folder that keeps the queue of candidates and the decisions about them."""

import getpass
import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple, Self

from annotator.annotation.lexicon import lexicon_of
from annotator.errors import DecisionError, OntologyError, WorkspaceError
from annotator.ontology import BUILT_IN, Ontology, load_ontology
from annotator.ontology.spelling import spelling_key
from annotator.records import Result
from annotator.review.corrections import Draft
from annotator.review.database import Database
from annotator.review.decisions import Decision, Lesson, Log, Place, Verdict
from annotator.review.knowledge import Knowledge
from annotator.review.queue import Candidate, Queue
from annotator.review.rules import Rules
from annotator.review.samples import SampledResult, SamplePage, Samples, Template
from annotator.review.sightings import Sighting, digest, is_control, keyword_sightings, sightings_in
from annotator.review.sites import site_of
from annotator.review.suggestions import Adviser, Suggestion
from annotator.review.templates import Corrected
from annotator.wrappers.replay import read_facts

OntologyName = str | os.PathLike[str] | Ontology


class Identity(NamedTuple):
    """All that the queue needs of an ontology."""

    iri: str
    name: str
    origin: str


def queue_entry(result: Result) -> tuple[Identity, str, list[Sighting], SamplePage | None]:
    """The arguments of `Workspace.queue`, which any process can work out.

    A page is known by its records, so it counts once however often and under whatever name it is read.
    """
    identity = Identity(result.ontology.iri, result.ontology.name, result.ontology.origin)
    sample = result.sample if isinstance(result, SampledResult) else None
    return identity, digest(record.text for record in result), sightings_in(result), sample


class Workspace:
    """Made on first use. Any number of processes may share one, and each thread opens its own."""

    def __init__(self, folder: str | os.PathLike[str]) -> None:
        self.folder = Path(folder)
        self._database = Database(self.folder)
        self._queue, self._log = Queue(self._database), Log(self._database)
        self._samples = Samples(self._database)
        self._bases: dict[str, Ontology] = {}
        self._known: tuple[object, Knowledge] | None = None
        self._whole: tuple[Knowledge, Knowledge] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._database.close()

    # Ontologies

    def ontologies(self) -> dict[str, str]:
        """The name of each ontology that has been used here, by its IRI."""
        return dict(self._database.rows("SELECT iri, name FROM ontologies ORDER BY name"))

    def base(self, ontology: OntologyName | None = None) -> Ontology:
        """A built-in ontology, a file, or one that was used here by its name or IRI. By default, the only such."""
        if isinstance(ontology, Ontology):
            return ontology
        known = self._database.rows("SELECT iri, name, origin FROM ontologies")
        named = [
            origin
            for iri, name, origin in known
            if ontology in (None, iri) or (ontology == name and name not in BUILT_IN)
        ]
        if len(named) > 1 or (ontology is None and not named):
            names = ", ".join(self.ontologies().values()) or "none yet"
            raise WorkspaceError(f"choose an ontology with --ontology; this workspace has {names}")
        origin = named[0] if named else os.fspath(ontology or "")
        if origin not in self._bases:
            self._bases[origin] = load_ontology(origin)
        return self._bases[origin]

    def ontology(self, base: OntologyName | None = None) -> Ontology:
        """The working ontology: the base, with all that the decisions in force teach."""
        base = self.base(base)
        self._bases.setdefault(base.origin, base)
        return self._taught().ontology(base)

    def knowledge(self) -> Knowledge:
        """What the decisions in force teach, as a value that other processes can use without the database."""
        taught = self._taught()
        if self._whole is None or self._whole[0] is not taught:
            corrected = [self._corrected(each) for each in reversed(self.templates()) if each.corrections]
            self._whole = taught, Knowledge(taught.lessons, corrected, self._samples.digests())
        return self._whole[1]

    def _taught(self) -> Knowledge:
        """Without the wrappers, which take time to work out."""
        revision = self._database.rows("SELECT max(id), count(undone_at) FROM decisions")
        if self._known is None or self._known[0] != revision:
            self._known = revision, Knowledge([(each.ontology, each.lesson) for each in self._log.in_force()])
        return self._known[1]

    # The queue

    def queue_result(self, result: Result) -> None:
        self.queue(*queue_entry(result))

    def queue_keywords(
        self, ontology: OntologyName, source: str | None, text: str, keywords: Iterable[tuple[str, str]]
    ) -> None:
        """Queue those of a page's keywords, each with a sentence that holds it, that the ontology does not know."""
        working = self.ontology(ontology)
        lookup = lexicon_of(working).lookup
        unknown = [each for each in keywords if not (lookup(each[0]).label or lookup(each[0]).instance)]
        sightings = {each.key: each for each in keyword_sightings(unknown, source) if each.key}
        self.queue(working, digest(["keywords", text]), list(sightings.values()))

    def queue(
        self, ontology: Ontology | Identity, page: str, sightings: Sequence[Sighting], sample: SamplePage | None = None
    ) -> None:
        with self._database.writing(durable=False):
            self._remember(ontology)
            self._queue.replace_page(ontology.iri, page, sightings)
            if sample:
                self._samples.keep(sample)

    def _remember(self, ontology: Ontology | Identity) -> None:
        self._database.rows(
            """INSERT INTO ontologies VALUES (?1, ?2, ?3)
            ON CONFLICT DO UPDATE SET name = ?2, origin = ?3 WHERE origin != ?3""",
            *(ontology.iri, ontology.name, ontology.origin),
        )

    def candidates(
        self,
        ontology: OntologyName | None = None,
        *,
        kind: str | None = None,
        search: str = "",
        limit: int | None = None,
        offset: int = 0,
    ) -> list[Candidate]:
        """Those that wait for a decision, most frequent first."""
        return self._queue.waiting(self._iri(ontology), kind, spelling_key(search), limit, offset)

    def count(self, ontology: OntologyName | None = None, *, kind: str | None = None, search: str = "") -> int:
        return self._queue.count(self._iri(ontology), kind, spelling_key(search))

    def candidate(self, name: str | int, ontology: OntologyName | None = None) -> Candidate:
        """By its label in any spelling, or by its number. Raises DecisionError."""
        found = self._named(name, ontology)
        found = [each for each in found if each.records and not self.decisions_about(each)] or found[:1]
        if len(found) > 1:
            names = " and ".join(self.ontologies()[each.ontology] for each in found)
            raise DecisionError(f'"{name}" is queued in {names}: choose one with --ontology, or give its number')
        if not found and isinstance(name, int):
            raise DecisionError(f"there is no candidate number {name}")
        if not found:
            raise DecisionError(f'"{name}" is not in the queue; to decide on a new label, give --ontology')
        return found[0]

    def _named(self, name: str | int, ontology: OntologyName | None) -> list[Candidate]:
        if isinstance(name, int):
            found = self._queue.with_id(name)
        else:
            found = self._queue.with_key(spelling_key(name)) or self._queue.slots_shown_as(name)
        return [each for each in found if ontology is None or each.ontology == self._iri(ontology)]

    def suggestions(self, candidates: Sequence[Candidate]) -> list[Suggestion]:
        advisers = {iri: Adviser(self.ontology(iri)) for iri in {candidate.ontology for candidate in candidates}}
        return [advisers[candidate.ontology].suggest(candidate) for candidate in candidates]

    def _iri(self, ontology: OntologyName | None) -> str | None:
        return None if ontology is None else self.base(ontology).iri

    # Templates

    def templates(self) -> list[Template]:
        """Those of which a sample page is kept."""
        return self._samples.templates()

    def template_of(self, sample: int) -> Template | None:
        return next((each for each in self.templates() if sample in each.samples), None)

    def draft(self, template: Template) -> Draft:
        """Its wrapper and its samples' records, under the decisions in force."""
        decisions = sorted(self._log.about(template.key, template.ontology), key=lambda decision: decision.id)
        return Draft(self._samples.of(template.key), self.ontology(template.ontology), decisions)

    def correct(self, place: Place, concept: str | None, who: str | None = None) -> Decision:
        """Give a sample's value, and those in its place on all the template's pages, this label or none.

        Raises DecisionError.
        """
        with self._database.writing():
            if (template := self.template_of(place.sample)) is None:
                raise DecisionError(f"this workspace keeps no sample page number {place.sample}")
            self.draft(template).check(place, concept)
            lesson = Lesson("correction", template.name, concept, place=place)
            batch = self._log.next_batch()
            return self._log.add(batch, template.ontology, template.key, lesson, who or getpass.getuser())

    def _corrected(self, template: Template) -> Corrected:
        sites = [site_of(read_facts(each.html, each.facts.url)) for each in self._samples.of(template.key)]
        try:
            draft = self.draft(template)
            wrapper, problems = draft.in_force, draft.problems
        except OntologyError as error:  # its file has moved, which need not stop work on other templates
            wrapper, problems = None, [str(error)]
        return Corrected(template.key, template.name, template.ontology, sites, wrapper, problems)

    # Decisions

    def decide(self, verdicts: Iterable[Verdict], who: str | None = None) -> list[Decision]:
        """Record all the verdicts as one batch or, if any is refused, none. Raises DecisionError."""
        decisions = []
        rules: dict[str, Rules] = {}
        with self._database.writing():
            batch = self._log.next_batch()
            for verdict in verdicts:
                base, candidate = self._subject(verdict)
                key = candidate.key if candidate else spelling_key(str(verdict.candidate or ""))
                if key and (earlier := self._log.about(key, base.iri)):
                    raise DecisionError(f"already decided: {earlier[0].lesson}. Undo decision {earlier[0].id} first")
                if base.iri not in rules:
                    self._remember(base)
                    rules[base.iri] = Rules(self.ontology(base))
                lesson = rules[base.iri].lesson(verdict, candidate)
                decisions.append(self._log.add(batch, base.iri, key, lesson, who or getpass.getuser()))
        return decisions

    def _subject(self, verdict: Verdict) -> tuple[Ontology, Candidate | None]:
        name = verdict.candidate
        if name is None and verdict.action == "instances" and verdict.values:
            return self.base(verdict.ontology), None
        if isinstance(name, str) and spelling_key(name) and not self._named(name, verdict.ontology):
            if verdict.ontology:
                return self.base(verdict.ontology), None  # the expert knows a label that no page has shown yet
            if verdict.action == "reject" and len(self.ontologies()) == 1 and is_control(name, lexicon_of(self.base())):
                return self.base(), None  # no slip of the pen: the queue keeps such wording out
        candidate = self.candidate(name or "", verdict.ontology)
        return self.base(verdict.ontology or candidate.ontology), candidate

    def decisions_about(self, candidate: Candidate) -> list[Decision]:
        return self._log.about(candidate.key, candidate.ontology)

    def count_decisions(self) -> int:
        """Those in force."""
        return int(self._database.rows("SELECT count(*) FROM decisions WHERE undone_at IS NULL")[0][0])

    def history(self, ontology: OntologyName | None = None, limit: int | None = None) -> list[Decision]:
        """The latest first, with those that were undone."""
        return self._log.latest(self._iri(ontology), limit)

    def undo(
        self,
        number: int | None = None,
        who: str | None = None,
        ontology: OntologyName | None = None,
        *,
        batch: int | None = None,
    ) -> list[Decision]:
        """Take back one decision or a batch: by default, the latest that is in force. Its candidates wait again."""
        with self._database.writing():
            in_force = self._log.in_force(self._iri(ontology))
            if batch is None and in_force:
                batch = in_force[-1].batch
            undone = [each for each in in_force if (each.batch == batch if number is None else each.id == number)]
            if not undone:
                raise DecisionError(
                    "there is nothing to undo" if number is None else f"no decision {number} is in force"
                )
            made = {(each.ontology, each.lesson.concept) for each in undone if each.lesson.action == "concept"}
            for each in in_force:
                if each.id > undone[-1].id and (each.ontology, each.lesson.concept) in made:
                    raise DecisionError(f"decision {each.id} needs that concept ({each.lesson}): undo it first")
            return self._log.undo(undone, who or getpass.getuser())
