"""Learn a site's template once, and replay it on its other pages."""

from annotator.wrappers.files import from_json, load_wrapper, save_wrapper, to_json
from annotator.wrappers.model import Wrapper, WrapperError

__all__ = ["Wrapper", "WrapperError", "from_json", "load_wrapper", "save_wrapper", "to_json"]
