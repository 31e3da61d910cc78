"""A pull request as a CI job meets it: a clone of the trial merge, an event file, and the action's own steps."""

import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import yaml
from support import PROJECT, Repo

ACTION_FOLDER = PROJECT / ".github/actions/verify"
ACTION = yaml.safe_load((ACTION_FOLDER / "action.yml").read_text("utf-8"))
HANDOFF = ".agent/handoff.md"
BILLING = "src/billing.py"


class Pull(Repo):
    """The author's repository, on a branch that left main."""

    def __init__(self, root):
        super().__init__(root)
        self.git("init", "-q", "-b", "main")
        self.fork_point = self.commit(BILLING, "src/auth.py", "legacy/old.py", "tests/test_billing.py")
        self.git("switch", "-qc", "work")

    def start_from(self, files):
        """Commits files to main, before the branch has any commit."""
        self.on_main(files)
        self.git("merge", "-q", "--ff-only", "main")

    def on_main(self, files):
        self.git("switch", "-q", "main")
        for path, content in files.items():
            self.write(path, content)
        self.commit()
        self.git("switch", "-q", "work")

    def work(self, *paths, **sections):
        """Commits a change to the billing code, with a handoff that lists it."""
        self.handoff(**{"done": [f"`{BILLING}`: the end date"]} | sections)
        return self.commit(BILLING, *paths)

    def clone(self, ref, depth=0):
        """As the checkout action does it: one ref, detached, and the branches only with the whole history."""
        job = Job(Path(tempfile.mkdtemp(dir=self.root.parent), "checkout"))
        job.git("init", "-q")
        extent = [f"--depth={depth}"] if depth else ["+refs/heads/*:refs/remotes/origin/*"]
        job.git("fetch", "-q", self.root.as_uri(), f"+{ref}:refs/remotes/job", *extent)
        job.git("checkout", "-q", "--detach", "refs/remotes/job")
        return job

    def trial_merge(self):
        """Main moves on first, so that a wrong base shows as a stray file."""
        self.on_main({"src/moved_on.py": os.urandom(4).hex()})
        self.git("switch", "-q", "--detach", "main")
        self.git("merge", "-q", "--no-ff", "-m", "Trial merge", "work")
        self.git("update-ref", "refs/pull/1/merge", "HEAD")
        self.git("switch", "-q", "work")
        return self.git("rev-parse", "refs/pull/1/merge")

    def open(self, body=None, labels=(), author="dev", branch="work", depth=0, ref="refs/pull/1/merge"):
        """The event's base.sha is always older than the commit under the trial merge."""
        merge = self.trial_merge()
        job = self.clone(ref, depth)
        pull_request = {
            "body": body,
            "labels": [{"name": label} for label in labels],
            "user": {"login": author},
            "base": {"ref": "main", "sha": self.fork_point},
            "head": {"ref": branch, "sha": self.git("rev-parse", "work"), "repo": None},
        }
        job.env |= {"GITHUB_REF": "refs/pull/1/merge", "GITHUB_SHA": merge, "GITHUB_BASE_REF": "main"}
        return job.event("pull_request", {"pull_request": pull_request})

    def enqueue(self):
        merge = self.trial_merge()
        group = {"base_sha": self.git("rev-parse", "main"), "head_sha": merge}
        return self.clone("refs/pull/1/merge").event("merge_group", {"merge_group": group})


@dataclass
class Step:
    status: int
    log: str
    verdict: str
    checklist: str
    summary: str

    def annotations(self, level):
        return [line for line in self.log.split("\n") if line.startswith(f"::{level} ")]


class Job(Repo):
    def __init__(self, root):
        super().__init__(root)
        self.env = {}

    def event(self, name, payload):
        file = self.root.parent / "event.json"
        file.write_text(json.dumps(payload))
        self.env |= {"GITHUB_EVENT_NAME": name, "GITHUB_EVENT_PATH": str(file)}
        return self

    def drift(self, *arguments, env=None, **options):
        return super().drift(*arguments, env=self.env | (env or {}), **options)

    def action(self, install=False, **given):
        """Runs the steps of action.yml. Without `install`, the Python under test stands in for the new venv."""
        values = {f"inputs.{name}": spec["default"] for name, spec in ACTION["inputs"].items()}
        values |= {f"inputs.{name.replace('_', '-')}": value for name, value in given.items()}
        temp = Path(tempfile.mkdtemp(prefix="runner temp ", dir=self.root.parent))
        if not install:
            python = Repo(temp).write("drift-venv/bin/python", f'#!/bin/sh\nexec {shlex.quote(sys.executable)} "$@"\n')
            python.chmod(0o755)
        for step in (step for step in ACTION["runs"]["steps"] if install or step["id"] != "install"):
            done = self._run(step, values, temp)
            if done.returncode:
                break
        outputs = {name: _filled(spec["value"], values) for name, spec in ACTION["outputs"].items()}
        checklist = outputs["checklist"] and Path(outputs["checklist"]).read_text("utf-8")
        return Step(done.returncode, done.stdout, outputs["verdict"], checklist, (temp / "summary").read_text("utf-8"))

    def _run(self, step, values, temp):
        runner = Repo(temp)
        env = {name: _filled(value, values) for name, value in step["env"].items()} | {
            "RUNNER_TEMP": str(temp),
            "GITHUB_ACTION_PATH": str(ACTION_FOLDER),
            "GITHUB_OUTPUT": str(runner.write("output", "")),
            "GITHUB_STEP_SUMMARY": str(runner.write("summary", "")),
        }
        done = subprocess.run(
            [step["shell"], "--noprofile", "--norc", "-eo", "pipefail", runner.write("step.sh", step["run"])],
            cwd=self.root,
            env=os.environ | self.env | env,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        assert done.returncode != 3, done.stdout
        for name, _, value in (line.partition("=") for line in runner.read("output").splitlines()):
            values[f"steps.{step['id']}.outputs.{name}"] = value
        return done


def _filled(template, values):
    def first_set(found):
        return next(filter(None, map(values.get, found[1].split(" || "))), "")

    return re.sub(r"\$\{\{ (.+?) \}\}", first_set, template)
