"""The errors that a user can cause and mend."""


class AnnotatorError(Exception):
    """The root of our errors. Its message is one line that names the cause."""


class PageError(AnnotatorError):
    """A page cannot be read."""


class OntologyError(AnnotatorError):
    """An ontology cannot be found, read or used."""


class WorkspaceError(AnnotatorError):
    """A workspace cannot be opened or written."""


class DecisionError(AnnotatorError):
    """A decision is refused."""
