import json
import subprocess
import sys
import sysconfig
import venv
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, encoding="utf-8", **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_a_wheel_installed_elsewhere_works_with_its_ontologies(tmp_path):
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, ROOT)  # an sdist, and its wheel
    [wheel] = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        shipped = set(archive.namelist())
    data = [path for path in (ROOT / "annotator").rglob("*.*") if path.suffix != ".pyc"]
    assert {path.relative_to(ROOT).as_posix() for path in data} <= shipped
    assert {f"annotator/ontologies/{path.name}" for path in (ROOT / "ontologies").glob("*.ttl")} <= shipped

    environment = tmp_path / "environment"
    venv.create(environment, symlinks=True)
    paths = sysconfig.get_paths("venv", vars={"base": environment, "platbase": environment})
    python, command = Path(paths["scripts"], "python"), Path(paths["scripts"], "annotator")
    run(sys.executable, "-m", "pip", "--python", python, "install", "--no-deps", "--no-index", wheel)
    # Borrows the libraries, but not the editable install: .pth files in a borrowed folder are not read.
    Path(paths["purelib"], "libraries.pth").write_text(sysconfig.get_path("purelib"))

    where = "from annotator.ontology.folder import ontology_folder; print(ontology_folder())"
    assert Path(run(python, "-c", where, cwd=tmp_path).strip()).is_relative_to(environment.resolve())
    page = ROOT / "result_pages" / "bookshop.html"
    found = json.loads(run(command, "annotate", page, "--format", "json", "--report", "reports", cwd=tmp_path))
    assert found[0]["ontology"] == "book"
    assert {"title", "author", "price"} <= {item["concept"] for item in found[0]["items"]}
    assert (tmp_path / "reports" / "bookshop.html").is_file()
