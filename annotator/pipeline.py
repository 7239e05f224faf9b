"""One page in, its labelled records out."""

import os
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from annotator.annotation import PageReader, label_records
from annotator.annotation.detection import best_fitting
from annotator.annotation.lexicon import lexicon_of
from annotator.memory import collector_paused
from annotator.mining import Miner
from annotator.ontology import FOR_RESULTS, load_ontology
from annotator.ontology.model import Ontology
from annotator.page import Markup, read_page, to_html
from annotator.records import Result
from annotator.settings import Settings

if TYPE_CHECKING:
    from annotator.review import Workspace
    from annotator.review.knowledge import Knowledge
    from annotator.wrappers import Wrapper

_Named = str | os.PathLike[str] | Ontology


@collector_paused()
def annotate(
    page: Markup,
    ontology: str | os.PathLike[str] | Ontology | None = None,
    *,
    base_url: str | None = None,
    within: str | None = None,
    settings: Settings = Settings(),  # noqa: B008  (frozen, so safe to share)
    source: str | None = None,
    workspace: "Workspace | Knowledge | None" = None,
    wrapper: "str | os.PathLike[str] | Wrapper | None" = None,
) -> Result:
    """Find the records of a result page and label their values.

    `page` is bytes, markup, a `Path` or an lxml tree. `ontology` is a built-in name or a file; without
    it, the built-in one that fits best is used. `within` is a CSS selector that narrows the page.
    With a `workspace`, its decisions are used, and the page's candidates enter its queue. With only its
    `knowledge()`, which can be pickled, nothing is queued.
    A `wrapper` from `learn` is replayed; if the site has changed, the page is mined and `notice` says why.
    """
    if source is None and isinstance(page, os.PathLike):
        source = os.fspath(page)

    def read(page: Markup, ontology: _Named | None, wrapper: "str | os.PathLike[str] | Wrapper | None") -> Result:
        if wrapper is None:
            result, _ = _mined(to_html(page), ontology, base_url, within, settings, workspace)
        else:
            result = _replayed(page, ontology, base_url, within, settings, workspace, wrapper)
        return replace(result, source=source)

    if workspace is None or wrapper is not None:
        result = read(page, ontology, wrapper)
    else:  # an expert may have corrected the page's template
        templates = (workspace.knowledge() if hasattr(workspace, "knowledge") else workspace).templates
        given = None if ontology is None else _loaded(ontology)
        result = templates.read(to_html(page), base_url, given, within, settings, read)
    if workspace is not None and result and hasattr(workspace, "queue_result"):
        workspace.queue_result(result)
    return result


def learn(pages: Iterable[Markup], ontology: _Named | None = None) -> "Wrapper":
    """A wrapper for the template that most of these pages share. Its `learnt` says how well it agrees with mining."""
    listed = [pages] if isinstance(pages, str | bytes | os.PathLike) else pages
    return learn_named([(None, page) for page in listed], ontology)


def learn_named(pages: list[tuple[str | None, Markup]], ontology: _Named | None) -> "Wrapper":
    from annotator.wrappers import learn_results

    given = None if ontology is None else _loaded(ontology)
    results = [annotate(page, given, source=name) for name, page in pages]
    for chosen, _ in Counter(result.ontology for result in results if result).most_common(1):
        results = [r if r.ontology is chosen else annotate(r.html, chosen, source=r.source) for r in results]
    wrapper = learn_results(results)
    is_utf8 = all(_strict_utf8(page) == result.html for (_, page), result in zip(pages, results, strict=True))
    return msgspec.structs.replace(wrapper, encoding="utf-8") if is_utf8 else wrapper


def _strict_utf8(page: Markup) -> str | None:
    with suppress(UnicodeDecodeError, OSError):
        data = Path(page).read_bytes() if isinstance(page, os.PathLike) else page
        return data.decode("utf-8-sig") if isinstance(data, bytes) else None
    return None


def _loaded(ontology: _Named) -> Ontology:
    return ontology if isinstance(ontology, Ontology) else load_ontology(ontology)


def _replayed(
    page: Markup,
    ontology: _Named | None,
    base_url: str | None,
    within: str | None,
    settings: Settings,
    workspace: "Workspace | Knowledge | None",
    wrapper: "str | os.PathLike[str] | Wrapper",
) -> Result:
    from annotator.wrappers import Wrapper, load_wrapper
    from annotator.wrappers.changes import changes
    from annotator.wrappers.replay import Replay, read_facts

    wrapper = wrapper if isinstance(wrapper, Wrapper) else load_wrapper(wrapper)
    ontology = _loaded(wrapper.ontology if ontology is None else ontology)
    extended = ontology if workspace is None else workspace.ontology(ontology)
    html = (wrapper.encoding and _strict_utf8(page)) or to_html(page)
    parsed = read_facts(html, base_url)
    replayed = Replay(wrapper, parsed, extended, within).run()
    if (change := next(changes(wrapper, replayed, lexicon_of(extended)), None)) is None:
        return Result(tuple(replayed.records), extended, None, parsed.url, None, html)
    result, denied = _mined(html, ontology, base_url, within, settings, workspace)
    if denied and not replayed.records:
        return result
    return replace(result, notice=f"the site has changed ({change}), so the page was mined afresh")


def _mined(
    html: str,
    ontology: _Named | None,
    base_url: str | None,
    within: str | None,
    settings: Settings,
    workspace: "Workspace | Knowledge | None",
) -> tuple[Result, bool]:
    """The result, and whether the page has no records and says so."""
    parsed = read_page(html, base_url, within)
    miner = Miner(parsed, settings)
    if ontology is None:
        ontology = best_fitting(parsed, miner, [load_ontology(name) for name in FOR_RESULTS])
    ontology = _loaded(ontology)
    if workspace is not None:
        ontology = workspace.ontology(ontology)
    reader = PageReader(parsed, ontology)
    choice = miner.choose(reader)
    denied = not choice.chosen and reader.statements.denial is not None
    records = label_records(choice.chosen.records, parsed, ontology, settings.min_confidence) if choice.chosen else []
    reason = choice.reason
    if within is not None and not parsed.tree.root.children:
        reason = f"nothing on the page matches {within!r}"
    parsed.tree.release()
    return Result(tuple(records), ontology, None, parsed.url, reason, html), denied
