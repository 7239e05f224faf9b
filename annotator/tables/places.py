"""CSS selectors for many elements of one page."""

import re

from selectolax.lexbor import LexborNode

from annotator.page.tree import selector_step

_POSITION = re.compile(r"nth-child\(([0-9]+)\)")


class Places:
    """Counts each parent's children once, however many of them are asked about."""

    def __init__(self) -> None:
        self._steps: dict[int, str] = {}

    def of(self, element: LexborNode) -> str:
        steps = []
        while element.tag != "body" and (parent := element.parent) is not None:
            if element.mem_id not in self._steps:
                children = enumerate((child for child in parent.iter() if child.is_element_node), 1)
                self._steps.update(
                    (child.mem_id, selector_step(child.tag or "", position)) for position, child in children
                )
            steps.append(self._steps[element.mem_id])
            element = parent
        return "".join(["body", *reversed(steps)])


def page_order(place: str) -> tuple[int, ...]:
    return tuple(map(int, _POSITION.findall(place)))
