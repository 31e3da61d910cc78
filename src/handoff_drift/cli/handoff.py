"""`drift show` and `drift prompt`."""

import sys
from pathlib import Path

from handoff_drift.cli.output import say, write
from handoff_drift.task.find import read_task
from handoff_drift.task.project import Project
from handoff_drift.task.sources import find_sources

TEXTS = Path(__file__).parent.parent / "texts"


def run_show(handoff: Path | None, as_json: bool) -> None:
    from handoff_drift.render.show import show_json, show_text

    task = read_task(Project(), handoff)
    write(show_json(task) if as_json else show_text(task, sys.stdout))


def run_prompt(name: str, handoff: Path | None) -> None:
    text = (TEXTS / "prompts" / f"{name}.txt").read_text("utf-8")
    say(*text.replace("{handoff}", find_sources(Project(), handoff).name).splitlines())
