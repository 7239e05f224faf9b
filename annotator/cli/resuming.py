"""A batch whose output is a file: its pages go to a journal, and the file is made from that at the end."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from importlib.metadata import version
from typing import TYPE_CHECKING

from msgspec import msgpack
from msgspec.structs import replace

from annotator.batches.journal import Journal, fingerprint, input_terms
from annotator.cli.batch import Batch, Outcome, outputs
from annotator.cli.messages import say, usage_errors
from annotator.export.text import counted

if TYPE_CHECKING:
    from annotator.review.knowledge import Knowledge

_OUTCOME = msgpack.Decoder(Outcome[bytes])


def begin(journal: Journal, batch: Batch, options: Mapping[str, object], resume: bool) -> "Knowledge | None":
    """Gives the workspace's knowledge as it was when the run first began, so that all its pages are read alike."""
    terms = {name: fingerprint(value) for name, value in options.items()}
    known = batch.workspace.knowledge() if batch.workspace else None
    with usage_errors():
        terms = {"annotator's version": version("deepweb-annotator"), **terms, **input_terms(batch.files(), resume)}
        first_known = journal.begin(terms, msgpack.encode(known), resume)
    return known and msgpack.decode(first_known, type=type(known))


def earlier(journal: Journal, batch: Batch) -> Iterator[Outcome[bytes]]:
    """The interrupted run's pages, which count as this run's. Its failures are said again."""
    if done := len(journal):
        say(f"Resuming after {counted(done, 'page')}")
    for outcome in map(_OUTCOME.decode, journal):
        batch.count(outcome)
        if outcome.output is None:
            say(outcome.messages[0])
        yield outcome


@contextmanager
def advising(journal: Journal, batch: Batch) -> Iterator[None]:
    """The journal outlives a block that is interrupted after any page was read, and the user is told."""
    try:
        yield
    except BaseException:
        journal.is_spent = not batch.pages
        if batch.pages:
            say(f"Stopped after {counted(len(journal), 'page')}. To go on, run the same command with --resume")
        raise
    journal.is_spent = True


def keep(journal: Journal, outcome: Outcome[bytes]) -> None:
    report = outcome.report and (outcome.report[0], None)
    journal.add(msgpack.encode(replace(outcome, queued=None, report=report)))


def pieces(journal: Journal) -> Iterator[bytes]:
    return outputs(map(_OUTCOME.decode, journal))
