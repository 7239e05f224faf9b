"""A page or two of each template, kept so that an expert can see its records and correct them."""

import re
import zlib
from collections import Counter
from dataclasses import dataclass, field

import msgspec
from msgspec import Struct
from selectolax.lexbor import LexborHTMLParser

from annotator.records import Result
from annotator.review.database import Database
from annotator.review.sightings import digest
from annotator.review.sites import host_of
from annotator.settings import Settings

PAGES_PER_TEMPLATE = 2
MOST_TEMPLATES = 200
LARGEST_PAGE = 500_000  # bytes, compressed
_VARYING = re.compile(r":nth-child\(\d+\)|\d+")
_CORRECTED = "SELECT key FROM decisions WHERE undone_at IS NULL"


class Facts(Struct, frozen=True):
    """What names a sample, and what it takes to annotate it as before."""

    name: str
    source: str | None
    url: str | None
    within: str | None
    settings: Settings


class SamplePage(Struct, frozen=True):
    template: str
    ontology: str  # its IRI
    digest: str  # of its records' text
    facts: Facts
    page: bytes  # compressed
    id: int = 0  # given by the workspace

    @property
    def html(self) -> str:
        return zlib.decompress(self.page).decode(errors="replace")


@dataclass(frozen=True, slots=True)
class SampledResult(Result):
    """A worker's result, which carries its page to the process that has the workspace."""

    sample: SamplePage | None = field(default=None, repr=False)


class Template(Struct, frozen=True):
    key: str
    ontology: str
    samples: dict[int, Facts]  # by their numbers
    corrections: int

    @property
    def name(self) -> str:
        return next(iter(self.samples.values())).name


def template_key(result: Result, document: LexborHTMLParser) -> str:
    """The same for pages of one site whose lists stand in the same place, and whose records start alike."""
    record = result[len(result) // 2]  # the first is often styled apart
    steps = []
    node = document.css_first(record.paths[0]) if record.paths else None
    while node is not None and (node := node.parent) is not None and node.tag not in ("body", "html"):
        classes = (node.attributes.get("class") or "").split()
        steps.append(f"{node.tag} {node.attributes.get('id') or ''} {classes[:1]}")
    starts = Counter(_VARYING.sub("", each.items[0].path) for each in result[:9] if each.items)
    place = _VARYING.sub("", " ".join([*steps, *(path for path, _ in starts.most_common(1))]))
    return "template:" + digest([result.ontology.iri, host_of(result.url), place])


def sample_of(result: Result, template: str, title: str, within: str | None, settings: Settings) -> SamplePage | None:
    """None if the page is too large to keep."""
    page = zlib.compress(result.html.encode(errors="replace"), 3)
    if len(page) > LARGEST_PAGE:
        return None
    # A file's name need not be valid text.
    source = result.source and result.source.encode(errors="replace").decode()
    facts = Facts((host_of(result.url) or source or title or "a page")[-80:], source, result.url, within, settings)
    return SamplePage(template, result.ontology.iri, digest(record.text for record in result), facts, page)


class Samples:
    """The caller holds the transaction around each change."""

    def __init__(self, database: Database) -> None:
        self._rows = database.rows

    def _closed(self) -> set[str]:
        """The templates that take no more samples. A new one would change a corrected template's wrapper."""
        statement = f"SELECT template FROM samples GROUP BY template HAVING count(*) >= ? OR template IN ({_CORRECTED})"
        return {template for (template,) in self._rows(statement, PAGES_PER_TEMPLATE)}

    def keep(self, sample: SamplePage) -> None:
        if sample.template in self._closed():
            return
        self._rows(
            "INSERT OR IGNORE INTO samples VALUES (NULL, ?, ?, ?, ?, ?)",
            *(sample.template, sample.ontology, sample.digest, msgspec.json.encode(sample.facts).decode(), sample.page),
        )
        self._rows(
            f"""DELETE FROM samples WHERE template IN (
                SELECT template FROM samples WHERE template NOT IN ({_CORRECTED})
                GROUP BY template ORDER BY max(id) DESC LIMIT -1 OFFSET ?)""",
            MOST_TEMPLATES,
        )

    def templates(self) -> list[Template]:
        """In the order in which they were first seen."""
        corrections = Counter(key for (key,) in self._rows(f"{_CORRECTED} AND key LIKE 'template:%'"))
        found: dict[str, Template] = {}
        for number, key, ontology, facts in self._rows("SELECT id, template, ontology, facts FROM samples ORDER BY id"):
            template = found.setdefault(key, Template(key, ontology, {}, corrections[key]))
            template.samples[number] = msgspec.json.decode(facts, type=Facts)
        return list(found.values())

    def digests(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for template, known_by in self._rows("SELECT template, digest FROM samples"):
            found.setdefault(template, []).append(known_by)
        return found

    def of(self, template: str) -> list[SamplePage]:
        statement = "SELECT ontology, digest, facts, page, id FROM samples WHERE template = ? ORDER BY id"
        return [
            SamplePage(template, ontology, known_by, msgspec.json.decode(facts, type=Facts), page, number)
            for ontology, known_by, facts, page, number in self._rows(statement, template)
        ]
