"""`annotator review`."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from annotator.cli.messages import say, usage_errors
from annotator.cli.options import listing_format_option, output_option, required_workspace_option, user_option
from annotator.cli.output import choose_listing_format, open_output
from annotator.cli.serve import serve
from annotator.errors import DecisionError
from annotator.export.text import counted, printable
from annotator.ontology.model import ValueType
from annotator.sources import Source

if TYPE_CHECKING:
    from annotator.review import Decision, Workspace

_TABLE_ROWS = 30
ontology_option = click.option(
    "--ontology", metavar="NAME|FILE", help="Only this ontology. Needed only where several are in question."
)


def _deciding(command: Callable[..., None]) -> Callable[..., None]:
    return required_workspace_option(ontology_option(user_option(command)))


def _listing(command: Callable[..., None]) -> Callable[..., None]:
    limit = click.option(
        "--limit",
        type=click.IntRange(1),
        metavar="N",
        help=f"At most this many.  [default: {_TABLE_ROWS} in a table, else all]",
    )
    return required_workspace_option(ontology_option(listing_format_option(output_option(limit(command)))))


@contextmanager
def _opened(folder: Path) -> Iterator["Workspace"]:
    from annotator.review import Workspace

    with Workspace(folder) as workspace:
        yield workspace


def _report(decisions: Sequence["Decision"], heading: str = "Decision") -> None:
    for decision in decisions:
        click.echo(printable(f"{heading} {decision.id}: {decision.lesson}"))


def _by_label_or_number(candidate: str) -> str | int:
    number = candidate.removeprefix("#")
    return int(number) if number.isdecimal() and len(number) < 16 else candidate


@click.group(commands=[serve])
def review() -> None:
    """Decide on what annotation could not name. The next run knows the answers.

    \b
    Example:
      annotator annotate pages/ --workspace ws
      annotator review serve --workspace ws
    """


@review.command("list")
@_listing
@click.option("--kind", type=click.Choice(["label", "slot", "keyword"]), help="Only candidates of this kind.")
def list_(
    workspace: Path, ontology: str | None, format: str | None, output: str, limit: int | None, kind: str | None
) -> None:
    """List the candidates that wait, most frequent first, each with a suggested decision.

    As CSV, the list is a sheet to fill in and give to `review import`.

    \b
    Examples:
      annotator review list --workspace ws
      annotator review list --workspace ws -o queue.csv
    """
    from annotator.export.listing import write_listing
    from annotator.review.listings import QUEUE_COLUMNS, queue_rows
    from annotator.review.sheet import write_sheet

    with usage_errors():
        format = choose_listing_format(format, output)
    with _opened(workspace) as opened:
        shown = opened.candidates(ontology, kind=kind, limit=limit or (_TABLE_ROWS if format == "table" else None))
        with open_output(output) as stream:
            if format == "csv":
                write_sheet(opened, shown, stream)
            else:
                write_listing(queue_rows(opened, shown), QUEUE_COLUMNS, stream, format)
        total = opened.count(ontology, kind=kind)
    say(f"{counted(total, 'candidate')} waiting" + (f"; {len(shown):,} shown" if len(shown) < total else ""))


@review.command()
@click.argument("candidates", nargs=-1, required=True)
@click.option("--as", "concept", metavar="CONCEPT", help="Make each a sub-concept of this main concept.")
@click.option("--new", metavar="NAME", help="Make a new main concept with this name.")
@click.option(
    "--type",
    "value_type",
    type=click.Choice([each.value for each in ValueType], case_sensitive=False),
    metavar="TYPE",
    help=f"The new concept's value type: {', '.join(ValueType)}.  [default: that of its values]",
)
@_deciding
def accept(
    candidates: tuple[str, ...],
    concept: str | None,
    new: str | None,
    value_type: str | None,
    workspace: Path,
    ontology: str | None,
    user: str | None,
) -> None:
    """Accept CANDIDATES, each given by its label or its number. With neither --as nor --new, follow the suggestion.

    \b
    Examples:
      annotator review accept "Penned by" --as author --workspace ws
      annotator review accept "Shelf mark" --new shelf_mark --workspace ws
    """
    from annotator.review import Verdict

    if concept is not None and new is not None:
        raise click.UsageError("give either --as or --new")
    if value_type and new is None:
        raise click.UsageError("--type goes with --new")
    names = list(map(_by_label_or_number, candidates))
    with _opened(workspace) as opened:
        if new is not None:
            first = Verdict("concept", names[0], new, ValueType(value_type) if value_type else None, (), ontology)
            verdicts = [first, *(Verdict("subconcept", name, new, ontology=ontology) for name in names[1:])]
        elif concept is not None:
            verdicts = [Verdict("subconcept", name, concept, ontology=ontology) for name in names]
        else:
            found = [opened.candidate(name, ontology) for name in names]
            verdicts = [each.verdict(own) for each, own in zip(opened.suggestions(found), found, strict=True)]
            if any(verdict.action == "reject" for verdict in verdicts):
                raise DecisionError("the suggestion is to reject: to accept, give --as or --new")
        _report(opened.decide(verdicts, user))


@review.command()
@click.argument("candidates", nargs=-1, required=True)
@_deciding
def reject(candidates: tuple[str, ...], workspace: Path, ontology: str | None, user: str | None) -> None:
    """Reject CANDIDATES, each given by its label or its number. They are never asked again.

    \b
    Example:
      annotator review reject "Share" --workspace ws
    """
    from annotator.review import Verdict

    with _opened(workspace) as opened:
        verdicts = [Verdict("reject", _by_label_or_number(name), ontology=ontology) for name in candidates]
        _report(opened.decide(verdicts, user))


@review.command()
@click.argument("values", nargs=-1, required=True)
@click.option("--as", "concept", metavar="CONCEPT", required=True, help="The main concept that they are values of.")
@_deciding
def confirm(values: tuple[str, ...], concept: str, workspace: Path, ontology: str | None, user: str | None) -> None:
    """Confirm VALUES as instances of a concept, so that they are known with no label.

    \b
    Example:
      annotator review confirm "Marlin & Tern" --as publisher --workspace ws
    """
    from annotator.review import Verdict

    with _opened(workspace) as opened:
        _report(opened.decide([Verdict("instances", None, concept, None, values, ontology)], user))


@review.command()
@click.argument("decision", type=click.IntRange(1), required=False)
@_deciding
def undo(decision: int | None, workspace: Path, ontology: str | None, user: str | None) -> None:
    """Take back the DECISION with this number or, by default, those of the latest command.

    \b
    Example:
      annotator review undo --workspace ws
    """
    with _opened(workspace) as opened:
        _report(opened.undo(decision, user, ontology), "Undid decision")


@review.command()
@_listing
def history(workspace: Path, ontology: str | None, format: str | None, output: str, limit: int | None) -> None:
    """List the decisions, the latest first, with who made them and when.

    \b
    Example:
      annotator review history --workspace ws
    """
    from annotator.export.listing import write_listing
    from annotator.review.listings import HISTORY_COLUMNS, history_rows

    with usage_errors():
        format = choose_listing_format(format, output)
    with _opened(workspace) as opened, open_output(output) as stream:
        decisions = opened.history(ontology, limit or (_TABLE_ROWS if format == "table" else None))
        write_listing(history_rows(opened, decisions), HISTORY_COLUMNS, stream, format)
    if not decisions:
        say("no decisions yet")


@review.command("import")
@click.argument("sheet", type=click.Path(allow_dash=True, readable=False))
@required_workspace_option
@user_option
def import_(sheet: str, workspace: Path, user: str | None) -> None:
    """Record the decisions in a SHEET from `review list`, saved as CSV. If any row is wrong, none is recorded.

    \b
    Example:
      annotator review import queue.csv --workspace ws
    """
    from annotator.errors import AnnotatorError
    from annotator.review.sheet import import_sheet

    with _opened(workspace) as opened:
        try:
            decisions, repeated = import_sheet(Source(sheet).read(), opened, user)
        except AnnotatorError as error:
            raise DecisionError(f"{sheet}: {error}") from error
    _report(decisions)
    say(f"{counted(len(decisions), 'decision')} recorded" + (f"; {repeated:,} already in force" if repeated else ""))
