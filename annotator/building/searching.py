"""Which of a form's fields belong to a search, and not to a login, a newsletter, an order or a comment."""

from collections.abc import Iterator, Sequence

from annotator.building.wording import has_stem, is_word
from annotator.ontology.terms import spoken
from annotator.page.forms import Field, Form

_PERSONAL = ("password", "email", "file", "textarea")
_UNFILLED = ("hidden", "submit", "image", "reset", "button")


def search_fields(form: Form) -> list[Field]:
    """The fields that a reader fills in to search. There are none in a form with another purpose."""
    # The host is left out, since a site may be called anything.
    address = form.action.partition("?")[0].split("//", 1)[-1].partition("/")[2] if "//" in form.action else form.action
    markup = spoken(f"{form.id} {form.name} {form.classes} {form.role} {address.partition('?')[0]}")
    if _is_search(form.fields, markup, form.method):
        chosen = list(form.fields)
    else:  # some frameworks wrap a whole page, with its search, in one form
        chosen = [field for part in _parts(form.fields) if _is_search(part, "", "post") for field in part]
    return [field for field in chosen if field.type not in _UNFILLED]


def _is_search(fields: Sequence[Field], markup: str, method: str) -> bool:
    filled = [field for field in fields if field.type not in _UNFILLED]
    if any(
        field.type in _PERSONAL or "mail" in spoken(field.name).replace("email", "mail").split() for field in filled
    ):
        return False
    buttons = [spoken(f"{each.label} {each.name}") for each in fields if each.submits or each.type == "button"]
    searching = sum(has_stem("searching", button) for button in buttons)
    others = sum(has_stem("other_purpose", button) and not has_stem("searching", button) for button in buttons)
    if searching or others:
        return searching >= others
    if has_stem("other_purpose", markup):
        return False
    has_box = any(field.type == "search" or is_word("keyword_name", field.name) for field in filled)
    return method == "get" or has_box or has_stem("searching", markup)


def _parts(fields: Sequence[Field]) -> Iterator[Sequence[Field]]:
    """Each run of fields, with the button that ends it."""
    start = 0
    for end, field in enumerate(fields, 1):
        if field.submits:
            yield fields[start:end]
            start = end
