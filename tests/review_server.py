"""The review page's server, as a process."""

import subprocess
import sys
from contextlib import contextmanager

SERVE = [sys.executable, "-m", "annotator", "review", "serve"]


@contextmanager
def serving(folder, port=0):
    command = [*SERVE, "--workspace", folder, "--port", str(port), "--user", "reviewer"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process.stdout.readline().strip()
        finally:
            process.terminate()
