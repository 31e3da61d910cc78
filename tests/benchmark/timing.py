"""Times whole processes, pair by pair against a baseline."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path


@dataclass
class Job:
    command: list
    folder: Path | None = None
    stdin: str = ""
    # Untimed, before each run.
    prepare: Callable[[], object] = str
    statuses: tuple = (0,)
    prints: str = ""
    omits: str | None = None
    peak_mb: float = 0

    def seconds(self):
        self.prepare()
        with tempfile.TemporaryFile() as source, tempfile.TemporaryFile() as output:
            source.write(self.stdin.encode())
            source.seek(0)
            start = time.perf_counter()
            process = subprocess.Popen(self.command, cwd=self.folder, stdin=source, stdout=output, stderr=output)
            _, status, usage = os.wait4(process.pid, 0)
            elapsed = time.perf_counter() - start
            process.returncode = os.waitstatus_to_exitcode(status)
            output.seek(0)
            printed = output.read().decode()
        # A run that did the wrong thing quickly is no result.
        assert process.returncode in self.statuses and self.prints in printed, (self.command, printed[:2000])
        assert self.omits is None or self.omits not in printed, (self.command, printed[:2000])
        self.peak_mb = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
        return elapsed


@dataclass
class Baseline:
    name: str
    # Their times are added up.
    make_jobs: Callable[[], list[Job]]


@dataclass
class Row:
    """Jobs are made only when their row is run, because inputs are slow to make."""

    work: str
    make_job: Callable[[], Job]
    baseline: Baseline
    goal: float | None = None


def python(code, *arguments):
    return Job([sys.executable, "-c", code, *arguments])


BARE_PYTHON = Baseline("bare Python", lambda: [python("pass")])
# A fixed yardstick, so that ratios can be compared from release to release.
THE_IMPORT = Baseline(
    "the import",
    lambda: [
        python("import git, markdown_it, pathspec, rapidfuzz, rich.console, typer; from pydantic import BaseModel")
    ],
)
OWN_LIBRARIES = Baseline(
    "today's libraries", lambda: [python("import locket, markdown_it, msgspec, rapidfuzz, rich.console, typer")]
)


def measure(job, baseline, quick):
    """The median times and the median of the pairs' ratios, after one pair to warm the caches."""
    start = time.perf_counter()
    _pair(job, baseline)
    pairs = [_pair(job, baseline) for _ in range(_repeats(time.perf_counter() - start, quick))]
    own, other = (statistics.median(times) for times in zip(*pairs, strict=True))
    return own, other, statistics.median(a / b for a, b in pairs)


def _pair(job, baseline):
    return job.seconds(), sum(part.seconds() for part in baseline)


def _repeats(seconds, quick):
    if quick or seconds > 2:
        return 3
    return 31 if seconds < 0.35 else 11
