"""Times drift's commands and hooks, each against a baseline, and prints a Markdown table.

python tests/benchmark/run.py [--quick] [--seed N] [WORD ...]
"""

import argparse
import os
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent / "support"))

from command_rows import command_rows
from hook_rows import hook_rows
from projects import Projects
from support import BIN
from timing import measure


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="smaller inputs and fewer pairs")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("words", nargs="*", help="only the rows that hold one of these")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="drift-benchmark-") as scratch:
        _use_throwaway_home(scratch)
        projects = Projects(Path(scratch), options.seed, options.quick)
        print("| Work | ms | MB | Baseline | ms | Ratio | Goal |\n|---|--:|--:|---|--:|--:|---|")
        for row in [*hook_rows(projects), *command_rows(projects)]:
            if not options.words or any(word in row.work for word in options.words):
                print(_measured(row, options.quick), flush=True)


def _use_throwaway_home(folder):
    names = {f"GIT_{who}_{what}": "dev" for who in ("AUTHOR", "COMMITTER") for what in ("NAME", "EMAIL")}
    path = f"{BIN}{os.pathsep}{os.environ['PATH']}"
    os.environ.clear()
    os.environ.update(names, HOME=folder, PATH=path, LANG="C.UTF-8")


def _measured(row, quick):
    job = row.make_job()
    own, other, ratio = measure(job, row.baseline.make_jobs(), quick)
    goal = ""
    if row.goal is not None:
        goal = f"≤ {row.goal}: {'met' if ratio <= row.goal else 'MISSED'}"
    cells = [row.work, f"{own * 1e3:,.0f}", f"{job.peak_mb:.0f}", row.baseline.name, f"{other * 1e3:,.0f}"]
    return f"| {' | '.join(cells)} | {ratio:.2f} | {goal} |"


if __name__ == "__main__":
    main()
