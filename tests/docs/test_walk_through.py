"""Plays the walk-through, and holds each block of output to the real command's. `UPDATE_DOCS=1` rewrites them."""

import os
import re
import subprocess
from datetime import UTC, datetime

from support import PROJECT

PAGE = PROJECT / "docs/workflow.md"
# What happens off the page, a file that the page shows, or a command with its output.
STEP = re.compile(
    r"<!-- run\n(?P<script>.*?)-->"
    r"|<!-- write (?P<path>\S+) -->\n```\w+\n(?P<content>.*?)```"
    r"|```console\n\$ (?P<command>[^\n]*)\n.*?```",
    re.DOTALL,
)
DAY = "2027-01-04"


def test_the_walk_through_shows_real_output(folder, monkeypatch):
    # With fixed dates and contents, the commits get the same names on every run.
    for who in ("AUTHOR", "COMMITTER"):
        monkeypatch.setenv(f"GIT_{who}_DATE", f"{DAY}T12:00:00Z")

    def bash(script, **options):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
        return subprocess.run(["bash", "-ec", script], cwd=folder.root, **pipes, **options).stdout

    def played(step):
        if step["command"]:
            output = bash(step["command"]).replace(datetime.now(UTC).date().isoformat(), DAY)
            return f"```console\n$ {step['command']}\n{output}```"
        if step["script"]:
            bash(step["script"], check=True)
        else:
            folder.write(step["path"], step["content"])
        return step[0]

    page = PAGE.read_text("utf-8")
    real = STEP.sub(played, page)
    if os.environ.get("UPDATE_DOCS"):
        PAGE.write_text(real, "utf-8")
    else:
        assert page == real
    assert re.findall(r"(?m)^(?:PASS|FAIL|UNSURE)\b", real) == ["FAIL", "FAIL", "PASS"]
