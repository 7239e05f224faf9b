"""Which part of a long list a request asks for."""

from dataclasses import dataclass

from flask import request, url_for


@dataclass(frozen=True, slots=True)
class Paging:
    number: int  # from 1
    size: int
    total: int

    @property
    def start(self) -> int:
        return (self.number - 1) * self.size

    @property
    def end(self) -> int:
        return min(self.start + self.size, self.total)

    def address(self, step: int) -> str:
        """Of the same list, so many pages on."""
        kept = {name: request.args.get(name) or None for name in ("search", "ontology", "kind")}
        return url_for(".show", page=self.number + step, **kept)  # type: ignore[arg-type]


def asked_page(total: int, size: int) -> Paging:
    """Past the end, the last page: a list shrinks while it is worked on."""
    last = (total + size - 1) // size
    return Paging(max(1, min(request.args.get("page", 1, int), last)), size, total)
