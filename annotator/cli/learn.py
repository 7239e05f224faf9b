"""`annotator learn`."""

import click

from annotator.cli.messages import say, usage_errors
from annotator.cli.options import output_option
from annotator.cli.output import STANDARD_OUTPUT, open_output, refuse_overwriting
from annotator.errors import PageError
from annotator.ontology import BUILT_IN, load_ontology
from annotator.page import Markup, to_html
from annotator.pipeline import learn_named
from annotator.sources import Source, find_sources

_LEAST_AGREEMENT = 0.9


@click.command()
@click.argument("pages", nargs=-1, required=True, type=click.Path(allow_dash=True, readable=False))
@click.option(
    "--ontology",
    metavar="NAME|FILE",
    help=f"Your own OWL file, or one of: {', '.join(BUILT_IN)}.  [default: the best fit for most pages]",
)
@output_option
def learn(pages: tuple[str, ...], ontology: str | None, output: str) -> None:
    """Learn a wrapper from a few of a site's result pages, to read its other pages faster.

    \b
    Example:
      annotator learn page1.html page2.html -o site.json
      annotator annotate pages/ --wrapper site.json
    """
    from annotator.wrappers import save_wrapper, to_json

    sources = list(find_sources(pages))
    with usage_errors():
        refuse_overwriting(output, [*sources, Source(ontology)] if ontology else sources)
        chosen = load_ontology(ontology) if ontology else None
    wrapper = learn_named(list(map(_named_page, sources)), chosen)
    if output == STANDARD_OUTPUT:
        with open_output(output) as stream:
            stream.write(to_json(wrapper))
    else:
        save_wrapper(wrapper, output)
    learnt = wrapper.learnt
    assert learnt is not None
    for page in learnt.left_out:
        say(f"Left out {page}")
    say(f"Learnt {', '.join(wrapper.concepts)} from {learnt.pages} of {len(sources)} pages.")
    say(f"Replay and mining agree on {learnt.agreement:.0%} of the values.")
    if learnt.agreement < _LEAST_AGREEMENT:
        say("Check its output before you rely on it: these pages may be too irregular for a wrapper.")


def _named_page(source: Source) -> tuple[str | None, Markup]:
    try:
        to_html(page := source.markup())  # refuses binary data while its name is at hand
    except PageError as error:
        raise PageError(f"{source.name}: {error}") from error
    return source.name, page
