"""`annotator ontology`."""

import shutil
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from annotator.cli.build import build
from annotator.cli.messages import say, usage_errors
from annotator.cli.options import listing_format_option, output_option, workspace_option
from annotator.cli.output import STANDARD_OUTPUT, choose_listing_format, open_output, refuse_overwriting
from annotator.errors import AnnotatorError, OntologyError
from annotator.export.text import counted
from annotator.ontology import BUILT_IN, Ontology, load_ontology
from annotator.ontology.loading import read_files, shipped_paths
from annotator.sources import Source

if TYPE_CHECKING:
    from annotator.review import Decision

_SYNTAXES = {"": "turtle", ".ttl": "turtle", ".owl": "rdfxml", ".rdf": "rdfxml", ".xml": "rdfxml"}


@click.group(commands=[build])
def ontology() -> None:
    """Look into an ontology, check it, and write it out with all that it has learnt.

    \b
    Example:
      annotator ontology export book --workspace ws -o book.ttl
    """


def _choosing(command: Callable[..., None]) -> Callable[..., None]:
    argument = click.argument("name", metavar="[ONTOLOGY]", required=False)
    option = click.option(
        "--ontology",
        "option",
        metavar="NAME|FILE",
        help=f"The same as ONTOLOGY: your own OWL file, or one of: {', '.join(BUILT_IN)}.  "
        "[default: the workspace's only one]",
    )
    return argument(option(workspace_option(command)))


def _chosen(name: str | None, option: str | None, workspace: Path | None) -> str | None:
    if name and option and name != option:
        raise click.UsageError("give the ontology once: as an argument, or with --ontology")
    if not (name or option or workspace):
        raise click.UsageError(f"give an OWL file, a --workspace, or one of: {', '.join(BUILT_IN)}")
    return name or option or None


def _base_and_decisions(name: str | None, workspace: Path | None) -> tuple[Ontology, list["Decision"]]:
    """The decisions are those in force, the earliest first."""
    if not workspace:
        return load_ontology(name or ""), []
    from annotator.review import Workspace

    with Workspace(workspace) as opened:
        base = opened.base(name)
        return base, [each for each in reversed(opened.history(base)) if not each.undone_at]


def _spare_files(output: str, base: Ontology | None, workspace: Path | None) -> None:
    if output != STANDARD_OUTPUT and Path(output).exists():
        if any(Source(str(path)).is_at(Path(output).stat()) for path in shipped_paths()):
            raise AnnotatorError(f"{output} is shipped with the annotator, and is never changed: choose another file")
        inputs = [*(read_files(base.origin).paths if base else ()), *(workspace.glob("*.sqlite*") if workspace else ())]
        refuse_overwriting(output, [Source(str(path)) for path in inputs])


@ontology.command()
@_choosing
@click.option("--concept", metavar="NAME", help="Show this concept's sub-concepts, instances and patterns.")
@listing_format_option
@output_option
def show(
    name: str | None, option: str | None, workspace: Path | None, concept: str | None, format: str | None, output: str
) -> None:
    """List an ONTOLOGY's main concepts or, with none given, the built-in ontologies.

    With a workspace, what its decisions have taught is included and marked.

    \b
    Examples:
      annotator ontology show
      annotator ontology show book --concept author --workspace ws
    """
    from annotator.export.listing import write_listing
    from annotator.ontology import overview
    from annotator.review.evolution import evolved, learnt_by

    base = None
    with usage_errors():
        format = choose_listing_format(format, output)
        columns: tuple[str, ...] = overview.ONTOLOGY_COLUMNS
        if not (name or option or workspace or concept):
            rows = [overview.ontology_row(load_ontology(each)) for each in BUILT_IN]
        else:
            base, decisions = _base_and_decisions(_chosen(name, option, workspace), workspace)
            lessons = [decision.lesson for decision in decisions]
            working, learnt = evolved(base, lessons), learnt_by(lessons)
            if concept:
                entries = overview.entry_rows(overview.find_concept(working, concept), learnt)
                rows = list(overview.entry_lines(entries) if format == "table" else entries)
            else:
                rows = [overview.concept_row(each, learnt) for each in working.concepts]
            columns = overview.ENTRY_COLUMNS if concept else overview.CONCEPT_COLUMNS
            columns += ("learnt",) if workspace else ()
        _spare_files(output, base, workspace)
    with open_output(output) as stream:
        write_listing(rows, columns, stream, format)


@ontology.command()
@_choosing
@click.option(
    "-f",
    "--format",
    type=click.Choice(["turtle", "rdfxml"], case_sensitive=False),
    help="The syntax.  [default: turtle, or rdfxml if -o ends in .owl, .rdf or .xml]",
)
@output_option
def export(name: str | None, option: str | None, workspace: Path | None, format: str | None, output: str) -> None:
    """Write an ONTOLOGY and the workspace's decisions as one OWL file, which --ontology takes.

    \b
    Examples:
      annotator ontology export book --workspace ws -o my-book.ttl
      annotator ontology export --workspace ws --format rdfxml
    """
    from annotator.ontology.merging import losses
    from annotator.review.evolution import check_decisions
    from annotator.review.export import exported

    with usage_errors():
        if not (format := format or _SYNTAXES.get(Path(output).suffix.lower())):
            raise AnnotatorError(f"cannot tell the syntax of {output}: give --format, or end the name in .ttl or .owl")
        base, decisions = _base_and_decisions(_chosen(name, option, workspace), workspace)
        _spare_files(output, base, workspace)
    files = read_files(base.origin)
    content = exported(files, [decision.lesson for decision in decisions], format)
    with open_output(output) as stream:
        stream.write(content)
    findings = list(check_decisions(base, decisions))
    for message in (*losses(files), *(finding.message for finding in findings)):
        say(f"Warning: {message}")
    taught = sum(bool(each.lesson.concept) and not each.lesson.place for each in decisions)
    taught -= sum(each.severity == "error" for each in findings)
    say(f"Exported {base.name}" + (f" with {counted(taught, 'decision')}" if workspace else ""))


@ontology.command()
@_choosing
@listing_format_option
@output_option
@click.option("--reasoner/--no-reasoner", default=True, help="Whether to run HermiT, where Java is present.")
@click.option(
    "--time-limit",
    type=click.FloatRange(0, 86_400, min_open=True),
    default=60,
    show_default=True,
    metavar="SECONDS",
    help="Stop HermiT after this long.",
)
def check(
    name: str | None,
    option: str | None,
    workspace: Path | None,
    format: str | None,
    output: str,
    reasoner: bool,
    time_limit: float,
) -> None:
    """Look for faults in an ONTOLOGY and the workspace's decisions. Errors give exit status 1, and warnings do not.

    \b
    Examples:
      annotator ontology check recipe.ttl
      annotator ontology check book --workspace ws
    """
    from dataclasses import asdict

    from annotator.export.listing import write_listing
    from annotator.ontology.checks import check_rules
    from annotator.ontology.findings import Finding
    from annotator.ontology.reasoner import check_logic
    from annotator.review.evolution import check_decisions, evolved

    name, base = _chosen(name, option, workspace), None
    with usage_errors():
        format = choose_listing_format(format, output)
        refuse_overwriting(output, [Source(name)] if name else [])
        try:
            base, decisions = _base_and_decisions(name, workspace)
        except OntologyError as error:
            if name and not Path(name).is_file() and not workspace:
                raise
            findings = [Finding("error", "not-loaded", str(error))]
        _spare_files(output, base, workspace)
    if base:
        files, working = read_files(base.origin), evolved(base, [decision.lesson for decision in decisions])
        findings = [*check_decisions(base, decisions), *check_rules(working, files)]
        if reasoner and (java := shutil.which("java")):
            logic = check_logic(files, java, time_limit)
            findings += logic
            if not logic:
                say("HermiT: consistent, with no unsatisfiable class")
        elif reasoner:
            say("HermiT was not run: Java is not installed")
    findings.sort(key=lambda finding: finding.severity)
    with open_output(output) as stream:
        write_listing(map(asdict, findings), ("severity", "rule", "message"), stream, format)
    errors = sum(finding.severity == "error" for finding in findings)
    say(f"{counted(errors, 'error')}, {counted(len(findings) - errors, 'warning')}")
    sys.exit(1 if errors else 0)
