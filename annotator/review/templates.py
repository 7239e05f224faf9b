"""A page meets the templates that a workspace knows: it gets its template's corrections, or may become a sample."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import fields, replace

from msgspec import Struct

from annotator.ontology import BUILT_IN, Ontology
from annotator.page import Page
from annotator.records import Result
from annotator.review.samples import (
    MOST_TEMPLATES,
    PAGES_PER_TEMPLATE,
    SampledResult,
    sample_of,
    template_key,
)
from annotator.review.sightings import digest
from annotator.review.sites import Site, host_of, site_of
from annotator.settings import Settings
from annotator.wrappers import Wrapper, fits
from annotator.wrappers.replay import read_facts


class Corrected(Struct, frozen=True):
    """A template that has corrections in force."""

    key: str
    name: str
    ontology: str  # its IRI
    sites: list[Site]  # its samples'
    wrapper: Wrapper | None
    problems: list[str]


class TemplateReader:
    """It remembers the samples that it has offered, so a long run compresses only a few pages."""

    def __init__(self, corrected: Sequence[Corrected], sampled: Mapping[str, Sequence[str]]) -> None:
        self._corrected = {each.key: each for each in corrected}
        self._known = frozenset(sampled)
        self._offered = {key: set(digests) for key, digests in sampled.items()}

    def read(
        self,
        html: str,
        base_url: str | None,
        ontology: Ontology | None,
        within: str | None,
        settings: Settings,
        annotate: Callable[[str, Ontology | None, Wrapper | None], Result],
    ) -> Result:
        """`annotate` replays a wrapper or, with none or with one that the site has outgrown, mines the page."""
        page = read_facts(html, base_url)
        site = site_of(page) if self._corrected else None
        own = {key: each for key, each in self._corrected.items() if site and any(map(site.is_like, each.sites))}
        result = None
        for template, wrapper in _fitting(own.values(), page, ontology):
            attempt = annotate(html, ontology, wrapper)
            if not attempt.notice:
                return replace(attempt, notice="; ".join(template.problems) or None)
            result = result or replace(attempt, notice=f"{_set_aside(template)}: {attempt.notice}")
        if result is None:
            result = annotate(html, ontology, None)
        if not result:
            return result
        key = template_key(result, page.document)
        if not result.notice and (missed := self._missed(own, key, result)):
            cause = "; ".join(missed.problems) or "the site has changed, or this is another of its templates"
            result = replace(result, notice=f"{_set_aside(missed)}: {cause}. The page was mined afresh")
        while key in self._corrected:  # the changed site is a template of its own, to be corrected in its turn
            key += "+"
        if not self._wants(key, result):
            return result
        parts = {each.name: getattr(result, each.name) for each in fields(result)}
        return SampledResult(**parts, sample=sample_of(result, key, page.title, within, settings))

    def _missed(self, own: Mapping[str, Corrected], key: str, result: Result) -> Corrected | None:
        """Of the site's corrected templates, the one that a mined page was expected to have."""
        if key in own:
            return own[key]
        if key in self._known or not host_of(result.url):
            return None
        return next((each for each in own.values() if each.ontology == result.ontology.iri), None)  # a redesign?

    def _wants(self, key: str, result: Result) -> bool:
        if len(self._offered) > 10 * MOST_TEMPLATES:  # a crawl's templates have no end, and memory has
            self._offered.clear()
        offered = self._offered.setdefault(key, set())
        if len(offered) >= PAGES_PER_TEMPLATE or (page := digest(record.text for record in result)) in offered:
            return False
        offered.add(page)
        return True


def _fitting(
    templates: Iterable[Corrected], page: Page, ontology: Ontology | None
) -> Iterator[tuple[Corrected, Wrapper]]:
    for each in templates:
        if (
            (wrapper := each.wrapper)
            and (each.ontology == ontology.iri if ontology else wrapper.ontology in BUILT_IN)
            and fits(wrapper, page.document)
        ):
            yield each, wrapper


def _set_aside(template: Corrected) -> str:
    return f"the corrections for {template.name} were not applied"
