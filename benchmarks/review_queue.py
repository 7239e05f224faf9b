"""How long the queue's operations take with 100,000 candidates: `python -m benchmarks.review_queue`."""

import tempfile
import time
from collections.abc import Callable

from annotator import load_ontology
from annotator.review import Verdict, Workspace
from annotator.review.sightings import Sample, Sighting

CANDIDATES, ON_A_PAGE = 100_000, 100


def sighting(number: int) -> Sighting:
    label = "Field " + "".join(chr(97 + int(digit)) for digit in str(number))
    samples = [Sample(f"value {number} {index}", "words before " * 8, " words after" * 8) for index in range(3)]
    key = label.lower().replace(" ", "")
    return Sighting(key, "label", number % 97 + 1, {label: 1}, {}, samples, [sample.value for sample in samples])


def timed(name: str, job: Callable[[], object]) -> None:
    start = time.perf_counter()
    job()
    print(f"{name:34}{(time.perf_counter() - start) * 1000:9.1f} ms")


def main() -> None:
    book = load_ontology("book")
    with tempfile.TemporaryDirectory() as folder, Workspace(folder) as workspace:
        for start in range(0, CANDIDATES, ON_A_PAGE):
            workspace.queue(book, str(start), list(map(sighting, range(start, start + ON_A_PAGE))))
        timed("queue a page of 10 labels", lambda: workspace.queue(book, "new", list(map(sighting, range(10)))))
        timed("the top 50, with suggestions", lambda: workspace.suggestions(workspace.candidates(limit=50)))
        timed("count", workspace.count)
        timed("search", lambda: workspace.candidates(search="bcdef", limit=50))
        timed("one decision", lambda: workspace.decide([Verdict("subconcept", 5, "author")]))
        timed("1,000 decisions", lambda: workspace.decide([Verdict("reject", each) for each in range(1000, 2000)]))
        timed("undo them", workspace.undo)
        timed("all, with suggestions", lambda: workspace.suggestions(workspace.candidates()))


if __name__ == "__main__":
    main()
