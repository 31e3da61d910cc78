"""The commands that people type."""

import json
from functools import partial

from projects import LARGE, USUAL, Size
from timing import BARE_PYTHON, OWN_LIBRARIES, THE_IMPORT, Baseline, Job, Row, python

JSON_LOOP = "import json, sys\nfor line in open(sys.argv[1], 'rb'): json.loads(line)"


def command_rows(projects):
    yield from _verify_rows(projects)
    yield from _transcript_rows(projects)
    for name, size in (("8 rules", USUAL), ("1,000 rules", LARGE)):
        for work, make_job in _sized_commands(projects, size):
            yield Row(f"`{work}`, {name}", make_job, THE_IMPORT)
    for command in ("prompt", "demo", "doctor", "--version", "install claude"):
        yield Row(f"`{command}`", partial(projects.drift, *command.split()), THE_IMPORT)
    one_way = {"uninstall claude": "install claude", "close": "init", "init": "close"}
    for command, undo in (one_way | {"init --from .agent/reply.txt": "close"}).items():
        yield Row(f"`{command}`", partial(_undone_by, projects, command, undo), THE_IMPORT)
    status_line = json.dumps({"session_id": "s", "context_window": {"used_percentage": 41}})
    yield Row("`status`", partial(projects.drift, "status", stdin=status_line, prints="41%"), BARE_PYTHON, 3)


def _verify_rows(projects):
    usual = Baseline("the usual task", lambda: [projects.verify()])
    reworded = partial(projects.drift, "verify", "--reply", ".agent/reworded.txt", statuses=(1,))
    yield Row("`verify --reply`, the usual task", projects.verify, THE_IMPORT, 0.85)
    yield Row("`verify --reply`, the usual task", projects.verify, OWN_LIBRARIES, 1)
    yield Row("`verify`, a failing reply", reworded, THE_IMPORT)

    hundred = Baseline("100 of each", lambda: [projects.verify(size=Size(100, 100))])
    yield Row("1,000 rules and files", partial(projects.verify, size=LARGE), hundred, 5)
    yield Row("1,000 rules, all reworded", partial(reworded, size=Size(1000, 5)), usual, 10)

    wide = Size(8, 5, tracked=10_000 if projects.quick else 100_000)

    def usual_and_status():
        status = Job(["git", "status"], projects.task(wide).root)
        return [projects.verify(), status, status]

    both = Baseline("the usual task + 2 `git status`", usual_and_status)
    yield Row(f"a repository of {wide.tracked:,} files", partial(projects.verify, size=wide), both, 1)


def _transcript_rows(projects):
    def read(host, megabytes):
        return projects.drift("verify", "--transcript", projects.transcript(host, megabytes), prints="8 of 8")

    def json_loop(host):
        return [python(JSON_LOOP, projects.transcript(host, size))]

    size = projects.large_megabytes
    for host in ("claude", "codex"):
        loop = Baseline("a `json.loads` loop", partial(json_loop, host))
        yield Row(f"`--transcript`, {size} MB, {host}", partial(read, host, size), loop, 0.5)
        yield Row(f"`--transcript`, 1 MB, {host}", partial(read, host, 1), THE_IMPORT)


def _sized_commands(projects, size):
    verify, drift = partial(projects.verify, size=size), partial(projects.drift, size=size)
    for name in ("json", "markdown", "github", "junit"):
        yield f"verify --format {name}", partial(verify, "--format", name)
    for name in ("recall", "scope", "handoff", "relapse"):
        yield f"verify --only {name}", partial(verify, "--only", name)
    yield "verify --summary", partial(verify, "--summary", ".agent/reworded.txt")
    yield "verify --baseline", partial(verify, "--baseline", ".agent/reworded.txt", statuses=(1,))
    yield "verify --run-tests", partial(verify, "--run-tests")
    yield "recite", lambda: drift("recite", stdin=projects.task(size).read(".agent/reply.txt"))
    yield "show", partial(drift, "show")
    yield "pin", partial(drift, "pin")


def _undone_by(projects, command, undo):
    """In a repository of its own, since these end the task."""
    size = Size(8, 4)
    return projects.drift(*command.split(), size=size, prepare=lambda: projects.task(size).drift(*undo.split()))
