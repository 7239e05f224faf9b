"""Where the built-in ontology files are."""

from pathlib import Path


def ontology_folder() -> Path:
    """Inside the package when installed from a wheel, and beside it in a checkout."""
    package = Path(__file__).resolve().parent.parent
    shipped = package / "ontologies"
    return shipped if shipped.is_dir() else package.parent / "ontologies"
