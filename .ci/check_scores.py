"""Fail if a corpus score has dropped below the one in benchmarks/scores.json."""

import argparse
import json
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
RECORDED = ROOT / "benchmarks" / "scores.json"
TASKS = {"records": ["--only", "^tune/"], "classic": []}
TOLERANCE = 0.01

Scores = dict[str, dict[str, float]]  # each task's site_f1, by measure


def measure() -> Scores:
    scores = {}
    for task, options in TASKS.items():
        command = [str(ROOT.parent / "shared" / "score"), task, *options, "--json"]
        done = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, check=False)
        if done.returncode:
            sys.exit(f"scoring {task} failed")
        scores[task] = {name: figures["site_f1"] for name, figures in json.loads(done.stdout)["all"].items()}
    return scores


def holds(recorded: Scores, measured: Scores) -> bool:
    """Prints each score beside its record. One that is no longer measured counts as 0."""
    drops = 0
    for task, measures in recorded.items():
        for name, before in measures.items():
            now = measured.get(task, {}).get(name, 0)
            dropped = round(before - now, 4) > TOLERANCE
            drops += dropped
            print(f"{task:9}{name:9}{now:.4f} (recorded {before:.4f}){'  DROPPED' if dropped else ''}")
    return not drops


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--record", action="store_true", help="write the present scores to that file")
    if parser.parse_args().record:
        RECORDED.write_text(json.dumps(measure(), indent=2) + "\n", "utf-8")
        print(RECORDED.read_text("utf-8"), end="")
    elif not RECORDED.exists():
        sys.exit("no scores are recorded: run .ci/check_scores.py --record")
    elif not holds(json.loads(RECORDED.read_text("utf-8")), measure()):
        sys.exit(f"a score is more than {TOLERANCE} below the recorded one")


if __name__ == "__main__":
    main()
