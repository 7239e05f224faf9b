"""Files that are either whole or not there."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from annotator.errors import AnnotatorError


@contextmanager
def atomic_file(path: str | Path, draft: Path | None = None) -> Iterator[BinaryIO]:
    """A stream whose content takes the file's place only if the block ends without an error.

    `draft` is where it waits until then, for a caller that has the sole use of that name.
    """
    try:
        if os.path.exists(path) and not os.path.isfile(path):  # a pipe or a device cannot be replaced
            with open(path, "wb") as stream:
                yield stream
        else:
            with _replacing(Path(os.path.realpath(path)), draft) as stream:
                yield stream
    except BrokenPipeError:
        raise
    except OSError as error:
        raise AnnotatorError(f"cannot write {path}: {error.strerror or error}") from error


@contextmanager
def _replacing(target: Path, draft: Path | None) -> Iterator[BinaryIO]:
    draft = draft or target.with_name(f".annotator-{os.urandom(6).hex()}.part")
    try:
        draft.unlink(missing_ok=True)
        with open(draft, "xb") as stream:
            if target.exists():
                shutil.copymode(target, draft)
            yield stream
        os.replace(draft, target)
    finally:
        draft.unlink(missing_ok=True)
