"""The candidate table: what pages have shown, summed up, most frequent first."""

from collections import Counter
from collections.abc import Mapping, Sequence

import msgspec
from msgspec import Struct, field

from annotator.review.database import Database
from annotator.review.sightings import CandidateKind, Sample, Sighting

_MOST_SAMPLES = 6
_MOST_VALUES = 200
_COLUMNS = "id, ontology, key, kind, label, records, pages, evidence"
_UNDECIDED = """records > 0 AND NOT EXISTS (
    SELECT 1 FROM decisions WHERE decisions.key = candidates.key AND decisions.ontology = candidates.ontology
    AND undone_at IS NULL)"""
# A slot's key is a digest, so it is found by the values that it shows.
_MATCHING = """(?1 IS NULL OR ontology = ?1) AND (?2 IS NULL OR kind = ?2)
    AND (?3 = '' OR instr(iif(kind = 'slot', spelling_key(label), key), ?3))"""


class Evidence(Struct):
    spellings: dict[str, int] = field(default_factory=dict)  # with their numbers of records
    guesses: dict[str, int] = field(default_factory=dict)  # records by the concept that the heuristics gave
    samples: list[Sample] = field(default_factory=list)
    values: list[str] = field(default_factory=list)  # the first distinct ones


class Candidate(Struct, frozen=True):
    """Something that an ontology cannot name."""

    id: int
    ontology: str  # its IRI
    key: str
    kind: CandidateKind
    label: str  # its commonest spelling or, for a slot, a few of its values
    records: int
    pages: int
    evidence: Evidence


class Queue:
    def __init__(self, database: Database) -> None:
        self._database = database

    def replace_page(self, ontology: str, page: str, sightings: Sequence[Sighting]) -> None:
        """Count a page's sightings in place of those that it gave before. The caller holds the transaction."""
        rows = self._database.rows
        earlier = rows("SELECT tallies FROM pages WHERE ontology = ? AND digest = ?", ontology, page)
        before = earlier[0][0] if earlier else "[]"
        counted = msgspec.json.decode(before, type=list[Sighting])
        # What a decision has since named keeps its counts, so that it waits again if the decision is undone.
        keys = {sighting.key for sighting in sightings}
        sightings = [*sightings, *(each for each in counted if each.key not in keys and self._decided(ontology, each))]
        tallies = [msgspec.structs.replace(sighting, samples=[], values=[]) for sighting in sightings]
        stored = msgspec.json.encode(tallies).decode()
        if before != stored:
            for sighting in counted:
                self._count(ontology, sighting, -1)
            for sighting in sightings:
                self._count(ontology, sighting, 1)
            rows("INSERT OR REPLACE INTO pages VALUES (?, ?, ?)", ontology, page, stored)

    def _decided(self, ontology: str, sighting: Sighting) -> bool:
        statement = "SELECT 1 FROM decisions WHERE key = ? AND ontology = ? AND undone_at IS NULL"
        return bool(self._database.rows(statement, sighting.key, ontology))

    def _count(self, ontology: str, sighting: Sighting, sign: int) -> None:
        known = self._select("key = ? AND ontology = ?", sighting.key, ontology)
        evidence = known[0].evidence if known else Evidence()
        evidence.spellings = _summed(evidence.spellings, sighting.spellings, sign)
        evidence.guesses = _summed(evidence.guesses, sighting.guesses, sign)
        # Later pages add one sample each, so that the samples show several sites.
        fresh = [each for each in sighting.samples if all(each != other for other in evidence.samples)]
        evidence.samples = (evidence.samples + fresh[: 1 if evidence.samples else None])[:_MOST_SAMPLES]
        evidence.values = list(dict.fromkeys(evidence.values + sighting.values))[:_MOST_VALUES]
        label = next(iter(evidence.spellings), "") or " | ".join(evidence.values[:3])
        self._database.rows(
            """INSERT INTO candidates VALUES (NULL, ?1, ?2, ?3, ?4, ?5, ?6, ?7)
            ON CONFLICT (key, ontology) DO UPDATE SET
            kind = iif(?3 = 'keyword', kind, ?3), label = iif(records + ?5 > 0, ?4, label),
            records = records + ?5, pages = pages + ?6, evidence = ?7""",
            *(ontology, sighting.key, sighting.kind, label, sign * sighting.records, sign),
            msgspec.json.encode(evidence).decode(),
        )

    def waiting(
        self, ontology: str | None, kind: str | None, search: str, limit: int | None, offset: int
    ) -> list[Candidate]:
        order = "ORDER BY records DESC, pages DESC, id LIMIT ?4 OFFSET ?5"
        return self._select(
            f"{_MATCHING} AND {_UNDECIDED} {order}", ontology, kind, search, -1 if limit is None else limit, offset
        )

    def count(self, ontology: str | None, kind: str | None, search: str) -> int:
        statement = f"SELECT count(*) FROM candidates INDEXED BY queue WHERE {_MATCHING} AND {_UNDECIDED}"
        return int(self._database.rows(statement, ontology, kind, search)[0][0])

    def with_key(self, key: str) -> list[Candidate]:
        return self._select("key = ?", key)

    def with_id(self, number: int) -> list[Candidate]:
        return self._select("id = ?", number) if 0 < number < 2**63 else []

    def slots_shown_as(self, label: str) -> list[Candidate]:
        return self._select("kind = 'slot' AND label = ?", label)

    def _select(self, condition: str, *parameters: object) -> list[Candidate]:
        rows = self._database.rows(f"SELECT {_COLUMNS} FROM candidates WHERE {condition}", *parameters)
        return [
            Candidate(number, ontology, key, kind, label, records, pages, _EVIDENCE.decode(evidence))
            for number, ontology, key, kind, label, records, pages, evidence in rows
        ]


_EVIDENCE = msgspec.json.Decoder(Evidence)


def _summed(totals: Mapping[str, int], more: Mapping[str, int], sign: int) -> dict[str, int]:
    summed = Counter(totals)
    summed.update({name: sign * count for name, count in more.items()})
    return dict((+summed).most_common())
