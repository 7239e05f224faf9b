"""`annotator ontology`."""

import click


@click.group()
def ontology() -> None:
    """Look into an ontology, check it, and write it out with all that it has learnt.

    \b
    Example:
      annotator ontology export book --workspace ws -o book.ttl
    """
