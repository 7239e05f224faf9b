"""What HermiT, the reasoner that comes with owlready2, makes of an ontology's axioms."""

import os
import re
import subprocess
import tempfile
from importlib.util import find_spec
from pathlib import Path

from annotator.ontology.findings import Finding
from annotator.ontology.loading import Files, shared_documents
from annotator.ontology.merging import merged
from annotator.ontology.syntax import Triple
from annotator.ontology.terms import ANN, LABELS, OWL, RDFS, local_name
from annotator.ontology.writing import n_triples

_CLASS = re.compile(r"^\t<?(\S+?)>?$", re.MULTILINE)
_CAUSE = re.compile(r"(?:Exception|Error): (.+)")


def check_logic(files: Files, java: str, seconds: float) -> list[Finding]:
    """Run as a process of our own, because owlready2's call has no time limit."""
    package = find_spec("owlready2")
    hermit = Path((package and package.origin) or "").with_name("hermit")
    with tempfile.TemporaryDirectory() as folder:
        axioms = Path(folder, "axioms.nt")
        axioms.write_bytes(n_triples(_axioms(files)))
        command = [
            *(java, "-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8", "-Xmx2g"),
            *("-cp", f"{hermit}{os.pathsep}{hermit / 'HermiT.jar'}", "org.semanticweb.HermiT.cli.CommandLine"),
            *("--ignoreUnsupportedDatatypes", "--no-prefixes", "--unsatisfiable", axioms.as_uri()),
        ]
        try:
            done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace", timeout=seconds)
        except subprocess.TimeoutExpired:
            return [_no_verdict(f"it was stopped after {seconds:g} s; raise --time-limit")]
        except OSError as error:
            return [_no_verdict(f"cannot run {java}: {error.strerror}")]
    if "InconsistentOntologyException" in done.stderr:
        return [Finding("error", "inconsistent", "HermiT finds that the axioms contradict each other")]
    if done.returncode or ("owl:Nothing" not in done.stdout and OWL + "Nothing" not in done.stdout):
        said = (done.stderr + done.stdout).strip()
        cause = _CAUSE.search(said)
        return [_no_verdict((cause[1] if cause else said.partition("\n")[0] or "Java gave no answer")[:300])]
    classes = sorted({*_CLASS.findall(done.stdout)} - {OWL + "Nothing", "owl:Nothing"})
    return [Finding("error", "unsatisfiable", f"HermiT finds that nothing can be a {local_name(c)}") for c in classes]


def _axioms(files: Files) -> list[Triple]:
    """With no import left, under any vocabulary's name for it, HermiT has nothing to fetch. Wording has no logic."""
    shared = [each for document in shared_documents() for each in document.triples if each[0] != document.node]
    return [
        (subject, predicate, target)
        for subject, predicate, target in (*merged(files), *shared)
        if local_name(predicate).lower() != "imports"
        and not predicate.startswith(ANN)
        and predicate not in (*LABELS, RDFS + "comment")
    ]


def _no_verdict(cause: str) -> Finding:
    return Finding("warning", "no-verdict", f"HermiT gave no verdict: {cause}")
