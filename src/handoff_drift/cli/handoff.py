"""`drift show`, `drift init` and `drift prompt`."""

import sys
from pathlib import Path

from handoff_drift.cli.output import say, write
from handoff_drift.errors import DriftError
from handoff_drift.task.find import find_sources, read_task
from handoff_drift.task.project import Project

TEXTS = Path(__file__).parent.parent / "texts"


def run_show(handoff: Path | None, as_json: bool) -> None:
    from handoff_drift.render.show import show_json, show_text

    task = read_task(Project(), handoff)
    write(show_json(task) if as_json else show_text(task, sys.stdout))


def run_init(handoff: Path | None) -> None:
    sources = find_sources(Project(), handoff)
    file, name = sources.file, sources.name
    file.parent.mkdir(parents=True, exist_ok=True)
    try:
        with file.open("xb") as new:
            new.write((TEXTS / "handoff.md").read_bytes())
    except FileExistsError as error:
        raise DriftError(
            f"{name} exists, and was left as it is. To start a new task, run `drift close` first."
        ) from error
    say(f"Wrote {name}. Replace the bracketed hints, then check it with `drift show`.")


def run_prompt(name: str) -> None:
    text = (TEXTS / "prompts" / f"{name}.txt").read_text("utf-8")
    say(*text.replace("{handoff}", find_sources(Project()).name).splitlines())
