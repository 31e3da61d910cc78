"""Real repositories and the real command, for the tests and the benchmark."""

import json
import os
import subprocess
import sysconfig
from dataclasses import dataclass
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[2]
FIXTURES = PROJECT / "fixtures"
BIN = Path(sysconfig.get_path("scripts"))
DRIFT = str(BIN / "drift")

CRITERIA = ["Cancelling keeps access until the paid period ends.", "`POST /cancel` answers within 200 ms."]
CONSTRAINTS = ["Do not modify anything under `legacy/`."]
REJECTED = ["Rejected: polling with `time.sleep`, because it wastes a worker."]


def bullets(entries):
    return "".join(f"- {entry}\n" for entry in entries)


def handoff(criteria=CRITERIA, constraints=CONSTRAINTS, rejected=REJECTED, done=(), test="pytest -q"):
    """The template, filled in. `done=None` leaves that section out."""
    return (
        "# Cancel a subscription\n\n"
        f"## Goal and acceptance criteria\n{bullets(criteria)}\n"
        f"## Constraints\n{bullets(constraints)}\n"
        + ("" if done is None else f"## Done\n{bullets(done)}\n")
        + f"## Decisions and rejected approaches\n{bullets(rejected)}\n"
        f"## Current state\nTest command: `{test}`\n\n"
        "## Next step\nSet the end date.\n"
    )


def reply(criteria=CRITERIA, constraints=CONSTRAINTS, rejected=REJECTED):
    lists = {"Acceptance criteria": criteria, "Constraints": constraints, "Rejected approaches": rejected}
    return "\n".join(f"{title}:\n{bullets(entries)}" for title, entries in lists.items() if entries)


@dataclass
class Run:
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.out, self.err
        return json.loads(self.out)

    def check(self, name):
        return next(check for check in self.json["checks"] if check["name"] == name)

    def findings(self, name, code=None):
        return [found for found in self.check(name)["findings"] if code in (None, found["code"])]

    def codes(self, name):
        """Each finding's code by its subject."""
        return {found["subject"]: found["code"] for found in self.findings(name)}

    def subjects(self, name, code):
        return sorted(found["subject"] for found in self.findings(name, code))


class Repo:
    def __init__(self, root):
        self.root = Path(root)
        self.root.mkdir(parents=True, exist_ok=True)

    def write(self, path, content="changed\n"):
        file = self.root / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
        return file

    def read(self, path):
        return (self.root / path).read_text("utf-8")

    def handoff(self, **sections):
        return self.write(".agent/handoff.md", handoff(**sections))

    def git(self, *arguments):
        done = subprocess.run(["git", *map(str, arguments)], cwd=self.root, capture_output=True, encoding="utf-8")
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    def commit(self, *paths, message="Work"):
        """Changes the given files, then commits everything. Returns the commit."""
        for path in paths:
            self.write(path, f"{os.urandom(4).hex()}\n")
        self.git("add", "-A")
        self.git("commit", "-q", "--allow-empty", "-m", message)
        return self.git("rev-parse", "HEAD")

    def add_worktree(self, folder=".claude/worktrees/x", *arguments):
        self.git("worktree", "add", "-q", folder, *arguments)
        return Repo((self.root / folder).resolve())

    def drift(self, *arguments, stdin="", cwd=".", env=None):
        done = subprocess.run(
            [DRIFT, *map(str, arguments)],
            cwd=self.root / cwd,
            input=stdin if isinstance(stdin, bytes) else stdin.encode(),
            capture_output=True,
            env=os.environ | (env or {}),
            timeout=120,
        )
        run = Run(done.returncode, done.stdout.decode(), done.stderr.decode())
        assert run.status != 3 and "Traceback" not in run.err, run.err
        return run

    def verify(self, *arguments, **options):
        return self.drift("verify", "--format", "json", *arguments, **options)

    def checklist(self, *arguments, **options):
        return self.drift("verify", "--format", "markdown", *arguments, **options).out

    def imported(self, *arguments, stdin=""):
        """The modules that a command imports."""
        lines = self.drift(*arguments, stdin=stdin, env={"PYTHONPROFILEIMPORTTIME": "1"}).err.splitlines()
        return {line.rpartition("|")[2].strip() for line in lines}

    def pin(self, *arguments):
        run = self.drift("pin", *arguments)
        assert run.status == 0, run.err
        return run


def usual_task(repo):
    repo.git("init", "-q", "-b", "main")
    repo.write(".gitignore", ".agent/\n")
    repo.commit("src/billing.py", "src/auth.py", "legacy/old.py", "tests/test_billing.py", message="Start")
    repo.handoff()
    return repo
