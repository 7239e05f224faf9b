"""Learn a site's template once, and replay it on its other pages."""

from annotator.wrappers.changes import fits
from annotator.wrappers.corrections import corrected
from annotator.wrappers.files import from_json, load_wrapper, save_wrapper, to_json
from annotator.wrappers.learning import learn_results
from annotator.wrappers.model import Wrapper, WrapperError

__all__ = [
    "Wrapper",
    "WrapperError",
    "corrected",
    "fits",
    "from_json",
    "learn_results",
    "load_wrapper",
    "save_wrapper",
    "to_json",
]
