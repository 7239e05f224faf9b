"""A page's forms, with all that a browser needs to submit them and a reader to fill them in."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from selectolax.lexbor import LexborNode

from annotator.page.facts import Page
from annotator.page.field_labels import Caption, Captions
from annotator.page.markup import parse_html

_CONTROLS = "input, select, textarea, button"
_INPUT_TYPES = frozenset(
    """hidden text search tel url email password date month week time datetime-local number range color checkbox
    radio file submit image reset button""".split()
)
_ENCTYPES = ("application/x-www-form-urlencoded", "multipart/form-data", "text/plain")
_METHODS = ("get", "post", "dialog")
_TAG = re.compile(r"<(?:/form|form|input|select|textarea|button)(?=[\s/>])", re.IGNORECASE)
_BLANKS = re.compile(r"[ \t\n\f\r]+")
_PLACE = "data-source-offset"


@dataclass(frozen=True, slots=True)
class Option:
    value: str
    text: str
    selected: bool = False  # as the page opens, so also the first of a list that marks none
    disabled: bool = False
    group: str = ""


@dataclass(frozen=True, slots=True)
class Field:
    """One control. Each radio button and check box is a field of its own."""

    name: str
    type: str  # an input's or a button's type, "select" or "textarea"
    value: str  # as the page opens; of a select, its first selected option's
    caption: Caption
    id: str = ""
    options: tuple[Option, ...] = ()
    checked: bool = False
    disabled: bool = False  # itself, or by its fieldset
    multiple: bool = False
    required: bool = False
    readonly: bool = False
    dirname: str = ""  # the name under which the text's direction is sent
    form_action: str | None = None  # these three, on a submit button, replace the form's
    form_method: str | None = None
    form_enctype: str | None = None

    @property
    def label(self) -> str:
        return self.caption.label

    @property
    def submits(self) -> bool:
        return self.type in ("submit", "image")


@dataclass(frozen=True, slots=True)
class Form:
    index: int  # among the page's <form> elements, from 0
    action: str  # absolute where the page's address is known
    method: str  # "get", "post" or "dialog"
    enctype: str
    accept_charset: str
    fields: tuple[Field, ...]  # buttons too, in the order in which a browser sends them
    id: str = ""
    name: str = ""
    classes: str = ""
    role: str = ""  # "search" also inside a search landmark

    @property
    def buttons(self) -> tuple[Field, ...]:
        """The submit buttons. The first is the one that Enter presses."""
        return tuple(field for field in self.fields if field.submits)


def read_forms(page: Page) -> tuple[Form, ...]:
    elements = page.document.css("form")
    if not elements:
        return ()
    by_id = {element.attributes["id"]: element for element in reversed(page.document.css("[id]"))}
    fields: dict[int, list[Field]] = {element.mem_id: [] for element in elements}
    captions = Captions(page, by_id)
    for control, opened in zip(page.document.css(_CONTROLS), _open_forms(page), strict=False):
        if "form" in control.attributes:
            owner = by_id.get(control.attributes["form"])
        else:
            owner = next(_ancestors(control, "form"), None) if opened is None else elements[opened]
        if owner is not None and owner.mem_id in fields:
            fields[owner.mem_id].append(_field(control, captions, page))
    return tuple(_form(index, each, fields[each.mem_id], page) for index, each in enumerate(elements))


def _open_forms(page: Page) -> list[int | None]:
    """For each control, the form that was open in the markup, which in a sloppy table is not around it in the tree.

    The tree does not show where a form ended, so a copy is parsed in which the tags carry their offsets.
    """

    def marked(tag: re.Match[str]) -> str:
        return f"<!{_PLACE}={tag.start()}>{tag[0]}" if tag[0][1] == "/" else f"{tag[0]} {_PLACE}={tag.start()} "

    copy = parse_html(_TAG.sub(marked, page.html))
    controls = [int(_get(control, _PLACE) or 0) for control in copy.css(_CONTROLS)]
    changes: dict[int, int | None] = {int(_get(form, _PLACE) or 0): n for n, form in enumerate(copy.css("form"))}
    for node in copy.root.traverse(include_text=True) if copy.root else ():
        if node.is_comment_node and (end := re.fullmatch(rf"<!--{_PLACE}=(\d+)-->", node.html or "")):
            changes[int(end[1])] = None
    current, opened = None, {}
    for offset in sorted([*changes, *controls]):
        current = opened[offset] = changes.get(offset, current)
    return [opened[offset] for offset in controls]


def _form(index: int, element: LexborNode, fields: list[Field], page: Page) -> Form:
    in_landmark = any(each.tag == "search" or _get(each, "role") == "search" for each in _ancestors(element))
    return Form(
        index=index,
        action=_address(_get(element, "action"), page),
        method=_one_of(_get(element, "method"), _METHODS),
        enctype=_one_of(_get(element, "enctype"), _ENCTYPES),
        accept_charset=_get(element, "accept-charset").strip(),
        fields=tuple(fields),
        id=_get(element, "id"),
        name=_get(element, "name"),
        classes=_get(element, "class"),
        role=_get(element, "role") or ("search" if in_landmark else ""),
    )


def _field(element: LexborNode, captions: Captions, page: Page) -> Field:
    stated, kind = element.attributes, _type(element)
    options = _options(element) if kind == "select" else ()
    if kind == "select":
        value = next((option.value for option in options if option.selected), "")
    elif kind == "textarea":
        value = element.text()
    else:
        value = "on" if kind in ("checkbox", "radio") and "value" not in stated else _get(element, "value")
    return Field(
        name=_get(element, "name"),
        type=kind,
        value=value,
        caption=captions.of(element, kind),
        id=_get(element, "id"),
        options=options,
        checked="checked" in stated and kind in ("checkbox", "radio"),
        disabled=_is_disabled(element),
        multiple="multiple" in stated,
        required="required" in stated,
        readonly="readonly" in stated,
        dirname=_get(element, "dirname"),
        form_action=_address(_get(element, "formaction"), page) if "formaction" in stated else None,
        form_method=_one_of(_get(element, "formmethod"), _METHODS) if "formmethod" in stated else None,
        form_enctype=_one_of(_get(element, "formenctype"), _ENCTYPES) if "formenctype" in stated else None,
    )


def _type(element: LexborNode) -> str:
    stated = _get(element, "type").lower()
    if element.tag == "input":
        return stated if stated in _INPUT_TYPES else "text"
    return _one_of(stated, ("submit", "reset", "button")) if element.tag == "button" else element.tag or ""


def _options(select: LexborNode) -> tuple[Option, ...]:
    elements = select.css("option")
    groups = [next(_ancestors(element, "optgroup"), None) for element in elements]
    disabled = [
        "disabled" in element.attributes or (group is not None and "disabled" in group.attributes)
        for element, group in zip(elements, groups, strict=True)
    ]
    chosen = {index for index, element in enumerate(elements) if "selected" in element.attributes}
    if "multiple" not in select.attributes:
        drops_down = not re.match(r"\s*0*([2-9]|[1-9]\d)", _get(select, "size"))
        chosen = {max(chosen)} if chosen else {disabled.index(False)} if drops_down and not all(disabled) else set()
    options = []
    for index, (element, group) in enumerate(zip(elements, groups, strict=True)):
        text = _BLANKS.sub(" ", element.text()).strip(" ")
        value = _get(element, "value") if "value" in element.attributes else text
        shown = " ".join((_get(element, "label") or text).split())
        options.append(Option(value, shown, index in chosen, disabled[index], _get(group, "label") if group else ""))
    return tuple(options)


def _is_disabled(element: LexborNode) -> bool:
    """A disabled fieldset disables all that is not in its legend."""
    inner = element
    for outer in _ancestors(element):
        if outer.tag == "fieldset" and "disabled" in outer.attributes and inner.tag != "legend":
            return True
        inner = outer
    return "disabled" in element.attributes


def _address(stated: str, page: Page) -> str:
    """An empty action is the page itself, whatever its <base>."""
    return page.resolve(stated) if stated.strip() else page.url or ""


def _one_of(stated: str, allowed: tuple[str, ...]) -> str:
    return stated.lower() if stated.lower() in allowed else allowed[0]


def _get(element: LexborNode, name: str) -> str:
    return element.attributes.get(name) or ""


def _ancestors(element: LexborNode, tag: str | None = None) -> Iterator[LexborNode]:
    parent = element.parent
    while parent is not None and parent.is_element_node:
        if tag in (None, parent.tag):
            yield parent
        parent = parent.parent
