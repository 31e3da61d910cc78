"""Times whole processes, pair by pair against a baseline, and prints a Markdown table.

python tests/benchmark/run.py [--quick] [--seed N] [WORD ...]
"""

import argparse
import itertools
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent / "support"))

from support import BIN, DRIFT
from workloads import Generator

LIBRARIES = "import git, markdown_it, pathspec, rapidfuzz, rich.console, typer; from pydantic import BaseModel"
JSON_LOOP = "import json, sys\nfor line in open(sys.argv[1], 'rb'): json.loads(line)"
CALLS = itertools.count()


@dataclass
class Job:
    command: list
    folder: Path | None = None
    stdin: Callable[[], str] = str
    # Untimed, before each run.
    prepare: Callable[[], object] = str
    statuses: tuple = (0,)
    prints: str = ""
    peak_mb: float = 0

    def seconds(self):
        self.prepare()
        with tempfile.TemporaryFile() as source, tempfile.TemporaryFile() as output:
            source.write(self.stdin().encode())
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
        self.peak_mb = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
        return elapsed


class Benchmark:
    def __init__(self, scratch, seed, quick):
        self.scratch, self.quick = scratch, quick
        self.generator = Generator(seed)
        self.task = cache(self._task)

    def _task(self, items, changed, tracked=50):
        repo = self.generator.task(self.scratch / f"{items}-{changed}-{tracked}", items, changed, tracked)
        for host in ("claude", "codex", "cursor"):
            repo.drift("install", host)
        return repo

    def drift(self, *arguments, size=(8, 5), **options):
        return Job([DRIFT, *arguments], self.task(*size).root, **options)

    def verify(self, *arguments, **options):
        return self.drift("verify", "--reply", ".agent/reply.txt", *arguments, **options)

    def hook(self, event, size=(8, 5), before=(), prints="", host="claude", **fields):
        """Through the shell, as the host runs the command that `drift install` wrote."""
        repo = self.task(*size)
        settings = json.loads(repo.read(".claude/settings.local.json"))
        command = settings["hooks"]["Stop"][0]["hooks"][0]["command"].replace("hook claude", f"hook {host}")

        def payload():
            common = {"session_id": "s", "cwd": str(repo.root), "tool_use_id": f"call{next(CALLS)}"}
            return json.dumps(common | {"hook_event_name": event} | fields)

        def prepare():
            shutil.rmtree(repo.root / ".git/drift/agents", ignore_errors=True)
            shutil.rmtree(repo.root / ".git/drift/records", ignore_errors=True)
            for job in before:
                subprocess.run(job.command, input=job.stdin().encode(), stdout=subprocess.DEVNULL, check=True)

        return Job(["sh", "-c", command], repo.root, payload, prepare, prints=prints)

    def rows(self):
        """(work, job, baseline name, baseline, goal). Jobs are functions, because inputs are slow to make."""
        bare = "bare Python", lambda: [Job([sys.executable, "-c", "pass"])]
        libraries = "the import", lambda: [Job([sys.executable, "-c", LIBRARIES])]
        usual = "the usual task", lambda: [self.verify()]
        big, files, megabytes = (1000, 1000), (10_000 if self.quick else 100_000), (20 if self.quick else 500)
        yield from self._hook_rows(bare, libraries)
        yield "`verify --reply`, the usual task", self.verify, *libraries, 0.85
        yield (
            "1,000 items and files",
            partial(self.verify, size=big),
            "100 of each",
            lambda: [self.verify(size=(100, 100))],
            5,
        )
        reworded = partial(self.drift, "verify", "--reply", ".agent/reworded.txt", statuses=(1,))
        yield "1,000 items, all reworded", partial(reworded, size=(1000, 5)), *usual, 10
        status = lambda: Job(["git", "status"], self.task(8, 5, files).root)  # noqa: E731
        both = "the usual task + 2 `git status`", lambda: [self.verify(), status(), status()]
        yield f"a repository of {files:,} files", partial(self.verify, size=(8, 5, files)), *both, 1
        for host, size in itertools.product(("claude", "codex"), (megabytes, 1)):
            file = cache(partial(self._transcript, host, size))
            job = lambda file=file: self.drift("verify", "--transcript", file(), prints="8 of 8 items repeated")  # noqa: E731
            loop = "a `json.loads` loop", lambda file=file: [Job([sys.executable, "-c", JSON_LOOP, file()])]
            yield (
                f"`--transcript`, {size} MB, {host}",
                job,
                *(loop if size > 1 else libraries),
                0.5 if size > 1 else None,
            )
        yield "`verify`, a failing reply", reworded, *libraries, None
        for name, size in (("8 items", (8, 5)), ("1,000 items", big)):
            for work, job in self._commands(size):
                yield f"`{work}`, {name}", job, *libraries, None
        for command in (["prompt"], ["demo"], ["doctor"], ["--version"], ["install", "claude"]):
            yield f"`{' '.join(command)}`", partial(self.drift, *command), *libraries, None
        yield from ((f"`{work}`", job, *libraries, None) for work, job in self._one_way_commands())

    def _hook_rows(self, bare, libraries):
        edit = {"tool_name": "Edit", "tool_input": {"file_path": "src/part0/file1.py"}}
        shell = {"tool_name": "Bash", "tool_input": {"command": "cd src && pytest -q 2>&1 | tail -n 5"}}
        yield "idle `PreToolUse`, an edit", partial(self.hook, "PreToolUse", **edit), *bare, 2
        yield "idle `PreToolUse`, a shell command", partial(self.hook, "PreToolUse", **shell), *bare, 2
        yield "idle `PreToolUse`, Codex", partial(self.hook, "PreToolUse", host="codex", **shell), *bare, 2
        yield "idle `postToolUse`, Cursor", partial(self.hook, "postToolUse", host="cursor"), *bare, 2
        yield "idle `Stop`", partial(self.hook, "Stop"), *bare, 2
        for name, size in (("8 items", (8, 5)), ("1,000 items", (1000, 1000))):
            compact = partial(self.hook, "SessionStart", size, source="compact", prints="drift recite")

            def after_compaction(event, prints, size=size, compact=compact, **fields):
                return self.hook(event, size, [compact()], prints, **fields)

            def recite(file, prints, size=size, run=after_compaction):
                command = f"drift recite <<'EOF'\n{self.task(*size).read(f'.agent/{file}')}\nEOF"
                return run("PreToolUse", prints, tool_name="Bash", tool_input={"command": command})

            def audit(size=size, run=after_compaction):
                return run("PostCompact", "", compact_summary=self.task(*size).read(".agent/reworded.txt"))

            def stop(size=size):
                return self.hook("Stop", size, [self.hook("PreToolUse", size, **edit)])

            goal = 0.4 if size == (8, 5) else None
            yield f"hook: a right recitation, {name}", partial(recite, "reply.txt", '"allow"'), *libraries, goal
            yield f"hook: a wrong recitation, {name}", partial(recite, "reworded.txt", '"deny"'), *libraries, goal
            yield (
                f"hook: a held edit, {name}",
                partial(after_compaction, "PreToolUse", '"deny"', **edit),
                *libraries,
                None,
            )
            yield f"hook: `PreCompact`, {name}", partial(self.hook, "PreCompact", size), *libraries, None
            yield f"hook: the brief, {name}", compact, *libraries, None
            yield f"hook: the summary audit, {name}", audit, *libraries, None
            yield f"hook: `Stop` after edits, {name}", stop, *libraries, None
            yield (
                f"hook: a new conversation, {name}",
                partial(self.hook, "SessionStart", size, source="startup"),
                *libraries,
                None,
            )

    def _commands(self, size):
        for name in ("json", "markdown", "github", "junit"):
            yield f"verify --format {name}", partial(self.verify, "--format", name, size=size)
        for name in ("recall", "scope", "handoff", "relapse"):
            yield f"verify --only {name}", partial(self.verify, "--only", name, size=size)
        yield "verify --summary", partial(self.verify, "--summary", ".agent/reworded.txt", size=size)
        yield "verify --baseline", partial(self.verify, "--baseline", ".agent/reworded.txt", size=size, statuses=(1,))
        yield "verify --run-tests", partial(self.verify, "--run-tests", size=size)
        yield (
            "recite",
            partial(self.drift, "recite", size=size, stdin=lambda: self.task(*size).read(".agent/reply.txt")),
        )
        yield "show", partial(self.drift, "show", size=size)
        yield "pin", partial(self.drift, "pin", size=size)

    def _one_way_commands(self):
        def undone_by(command, undo):
            repo = self.task(8, 4)
            return self.drift(*command.split(), size=(8, 4), prepare=lambda: repo.drift(*undo.split()))

        for command, undo in (("uninstall claude", "install claude"), ("close", "init"), ("init", "close")):
            yield command, partial(undone_by, command, undo)

    def _transcript(self, host, megabytes):
        path = self.scratch / f"{host}-{megabytes}.jsonl"
        return self.generator.transcript(path, megabytes, host, self.task(8, 5).read(".agent/reply.txt"))


def measure(job, baseline, quick):
    """The median times and the median of the pairs' ratios, after one pair to warm the caches."""
    warm = job.seconds() + sum(part.seconds() for part in baseline)
    count = 3 if quick or warm > 1.5 else 41 if warm < 0.1 else 11
    pairs = [(job.seconds(), sum(part.seconds() for part in baseline)) for _ in range(count)]
    own, other = (statistics.median(times) for times in zip(*pairs, strict=True))
    return own, other, statistics.median(a / b for a, b in pairs)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="smaller inputs and fewer pairs")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("words", nargs="*", help="only the rows that hold one of these")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="drift-benchmark-") as scratch:
        names = {f"GIT_{who}_{what}": "dev" for who in ("AUTHOR", "COMMITTER") for what in ("NAME", "EMAIL")}
        path = f"{BIN}{os.pathsep}{os.environ['PATH']}"
        os.environ.clear()
        os.environ.update(names, HOME=scratch, PATH=path, LANG="C.UTF-8")
        print("| Work | ms | MB | Baseline | ms | Ratio | Goal |\n|---|--:|--:|---|--:|--:|---|")
        for work, make, name, make_baseline, goal in Benchmark(Path(scratch), options.seed, options.quick).rows():
            if not options.words or any(word in work for word in options.words):
                job = make()
                own, other, ratio = measure(job, make_baseline(), options.quick)
                verdict = "" if goal is None else f"≤ {goal}: {'met' if ratio <= goal else 'MISSED'}"
                cells = [
                    work,
                    f"{own * 1e3:,.0f}",
                    f"{job.peak_mb:.0f}",
                    name,
                    f"{other * 1e3:,.0f}",
                    f"{ratio:.2f}",
                    verdict,
                ]
                print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
