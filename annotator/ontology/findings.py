"""What a check of an ontology reports."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, slots=True)
class Finding:
    """An error is a fault to mend. A warning may well be meant."""

    severity: Literal["error", "warning"]
    rule: str
    message: str
