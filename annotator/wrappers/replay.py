"""From a wrapper and a page to its records."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from operator import itemgetter
from urllib.parse import urlsplit

from annotator.annotation.items import identity, reading_of
from annotator.annotation.lexicon import lexicon_of
from annotator.annotation.runs import clean
from annotator.annotation.segments import WORDY_TYPES
from annotator.ontology.model import Concept, Ontology, ValueType
from annotator.page import Page, read_page
from annotator.page.addresses import followable
from annotator.records import Item, Record
from annotator.values import Locale, read_column
from annotator.wrappers.model import Rule, Wrapper, WrapperError
from annotator.wrappers.rules import COLONS, follow, worded
from annotator.wrappers.sheet import Sheet, find_records

_LABELLED = re.compile(r"([^\W\d][^:：]{1,30}?)\s*(?::\s|：)\s*(\S.*)")
_BY_RULE = "wrapper", ("a rule of the wrapper",), None  # an item's method, evidence and confidence
_WORDED = re.compile(r"\w")
Taken = tuple[int, str, str, float, Rule]  # a record, a value's text, its path, its place in the sheet, and its rule


def read_facts(html: str, base_url: str | None = None) -> Page:
    """A replay has no use for the tag tree."""
    return read_page(html, base_url, bare=True)


@dataclass(frozen=True, slots=True)
class Replayed:
    records: list[Record]
    sheet: Sheet
    columns: dict[Concept, list[tuple[int, Item]]]  # each value with the index of its record
    spare: list[int]  # how many texts of each record no rule took


class Replay:
    """Replays a wrapper on one page, a column at a time."""

    def __init__(self, wrapper: Wrapper, page: Page, ontology: Ontology, within: str | None = None) -> None:
        self._wrapper, self._page, self._lexicon = wrapper, page, lexicon_of(ontology)
        self.sheet = Sheet(find_records(page.document, wrapper.records, within))
        self._used = bytearray(len(self.sheet.texts))
        self._rows: list[list[tuple[float, Item]]] = [[] for _ in self.sheet.records]
        self._concepts = concepts = {concept.name: concept for concept in ontology.concepts}
        if unknown := [name for name in wrapper.concepts if name not in concepts]:
            raise WrapperError(f"the wrapper names {unknown[0]!r}, which is no concept of the {ontology.name} ontology")

    def run(self) -> Replayed:
        wrapper, sheet = self._wrapper, self.sheet
        taken = {
            self._concepts[name]: self.take(rules, self._concepts[name]) for name, rules in wrapper.concepts.items()
        }
        for rule in wrapper.unlabelled:
            label = rule.label or rule.header
            for record, text, path, place, _ in self.take((rule,), None):
                self._rows[record].append((place, Item(None, text, path, rule.attribute, label, label)))
        spare = self._keep_the_rest(taken)
        amount = next((each[0][1] for concept, each in taken.items() if each and concept.type is ValueType.MONEY), "")
        host = urlsplit(self._page.url or "").hostname or ""
        locale = Locale(self._page.language, host, amount.strip("0123456789.,-' "))
        columns = {concept: self._items(concept, values, locale) for concept, values in taken.items()}
        urls, images = self._addresses(wrapper.link), self._addresses(wrapper.image)
        records = []
        for (index, first, last, _, _), row, paths in zip(sheet.records, self._rows, sheet.paths, strict=True):
            if row:
                row.sort(key=itemgetter(0))
                items = tuple([item for _, item in row])
                records.append(Record(items, sheet.text(first, last), paths, urls.get(index), images.get(index)))
        return Replayed(records, sheet, columns, spare)

    def take(self, rules: Sequence[Rule], concept: Concept | None) -> list[Taken]:
        """A concept's texts: from the first rule that finds one in a record, or from all if it may have many."""
        taken: list[Taken] = []
        sheet, used, many = self.sheet, self._used, concept is not None and concept.many
        answered: set[int] = set()
        words: dict[str, list[str]] = {}
        for rule in rules:
            cells = sheet.select(rule.css)
            if answered:
                cells = [cell for cell in cells if cell[0] not in answered]
            for record, text, path, first, last in follow(rule, sheet, cells, many):
                used[first:last] = b"\1" * (last - first)
                for each in words.get(text) or words.setdefault(text, worded(text, concept, self._lexicon)):
                    taken.append((record, each, path, first, rule))
                if not many:
                    answered.add(record)
            if len(answered) == len(sheet.records):
                break
        return taken

    def _items(self, concept: Concept, taken: list[Taken], locale: Locale) -> list[tuple[int, Item]]:
        column, name, items = None, concept.name, []
        if concept.type not in WORDY_TYPES:
            texts = list({each[1]: None for each in taken})
            column = dict(zip(texts, read_column(concept.type, texts, locale), strict=True))
        seen = set()
        for record, text, path, place, rule in taken:
            if (reading := reading_of(text, rule.attribute, concept, column, self._lexicon)) is None:
                continue
            if concept.many:
                if (key := (record, identity(reading, concept))) in seen:
                    continue
                seen.add(key)
            # Quicker than Item(), whose constructor is written in Python.
            fields = (name, reading[0], path, rule.attribute, rule.label or rule.header, None)
            item = tuple.__new__(Item, fields + reading[1:] + _BY_RULE)
            if rule.split or rule.find or rule.pattern:  # the parts of one text keep their order
                place += self.sheet.text(int(place), int(place) + 1).find(text) / 1e4 + 1e-4
            self._rows[record].append((place, item))
            items.append((record, item))
        return items

    def _keep_the_rest(self, taken: dict[Concept, list[Taken]]) -> list[int]:
        """Texts that no rule took stay unlabelled, unless they have a label that the ontology knows."""
        sheet, used, ignore, spare = self.sheet, self._used, self._wrapper.ignore, []
        for (record, first, last, _, _), row in zip(sheet.records, self._rows, strict=True):
            count, index, label, labelled = 0, first - 1, None, -1
            while (index := used.find(0, index + 1, last)) >= 0:
                text = sheet.texts[index].lstrip()
                if text.endswith(COLONS) and len(text) < 32:
                    label, labelled = text[:-1].rstrip() or None, index + 1
                elif text not in ignore and _WORDED.search(text):
                    count += 1
                    label = label if labelled == index else None
                    if (":" in text or "：" in text) and not label and (pair := _LABELLED.match(text)):
                        label, text = pair.groups()
                    path, text = sheet.holders[index], clean(text)
                    named = self._lexicon.lookup(label).label if label else ()
                    if len(named) == 1 and not any(each[0] == record for each in taken.get(named[0], ())):
                        values, rule = worded(text, named[0], self._lexicon), Rule(label=label)
                        taken.setdefault(named[0], []).extend((record, each, path, index, rule) for each in values)
                    else:
                        row.append((index, Item(None, text, path, None, label, None if named else label)))
            spare.append(count)
        return spare

    def _addresses(self, rules: Sequence[Rule]) -> dict[int, str]:
        addresses: dict[int, str] = {}
        for rule in rules:
            for record, text, *_ in follow(rule, self.sheet, self.sheet.select(rule.css), False):
                if record not in addresses and (address := followable(text)):
                    addresses[record] = self._page.resolve(address)
        return addresses
