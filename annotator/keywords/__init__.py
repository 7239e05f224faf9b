"""The keywords of a page. Word lists and dictionaries are loaded when a page needs them."""

from annotator.errors import AnnotatorError
from annotator.keywords.model import MIN_CONFIDENCE, TOP, Keyword
from annotator.memory import collector_paused
from annotator.page import Markup, read_page, to_html
from annotator.weights import load_weights

__all__ = ["Keyword", "extract_keywords"]


@collector_paused()
def extract_keywords(
    page: Markup,
    top: int = TOP,
    *,
    min_confidence: float = MIN_CONFIDENCE,
    base_url: str | None = None,
    within: str | None = None,
) -> list[Keyword]:
    """At most `top` keywords of a page, best first. After the first five, those below `min_confidence` are left out.

    `page` is bytes, markup, a `Path` or an lxml tree. `within` is a CSS selector that narrows the page.
    """
    from annotator.keywords.ranking import candidates, choose

    if top < 1:
        raise AnnotatorError(f"top must be 1 or more, not {top}")
    if not 0 <= min_confidence <= 1:
        raise AnnotatorError(f"min_confidence must be from 0 to 1, not {min_confidence}")
    parsed = read_page(to_html(page), base_url, within)
    found = candidates(parsed)
    parsed.tree.release()
    return choose(found, load_weights("keywords"), top, min_confidence)
