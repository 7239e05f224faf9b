"""A page's search forms, reduced to what they ask."""

import re
from dataclasses import dataclass

from annotator.building.criteria import Criterion, criteria_of
from annotator.building.known import language_of
from annotator.building.searching import search_fields
from annotator.page import Page
from annotator.page.forms import read_forms


@dataclass(frozen=True, slots=True)
class Survey:
    """One search form."""

    source: str
    site: str  # its host or, where the page does not tell, its source
    language: str
    criteria: tuple[Criterion, ...]


def survey_page(page: Page, source: str) -> list[Survey]:
    surveys = []
    stated = re.match(r"[a-z]{2,3}(?![a-z])", page.language.strip().lower())
    searches = [(form, fields) for form in read_forms(page) if (fields := search_fields(form))]
    addresses = [*(form.action for form, _ in searches), page.base or ""]
    site = next(filter(None, map(_host, addresses)), source)
    for _, fields in searches:
        criteria = criteria_of(fields)
        language = stated[0] if stated else language_of(each.label for each in criteria if each.shown)
        surveys.append(Survey(source, site, language, criteria))
    return surveys


def _host(address: str) -> str:
    found = re.match(r"(?:https?:)?//(?:www\.)?([^/?#]+)", address.lower())
    return found[1] if found else ""
