"""`drift init`."""

import os
import re
import shlex
import sys
from pathlib import Path

from handoff_drift.cli.handoff import TEXTS
from handoff_drift.cli.output import say, write
from handoff_drift.errors import DriftError
from handoff_drift.handoff.draft.documents import read_documents
from handoff_drift.handoff.draft.draft import draft_handoff
from handoff_drift.handoff.draft.write import fill_template
from handoff_drift.handoff.handoff import OWN_FOLDER
from handoff_drift.handoff.parse import parse_handoff
from handoff_drift.render.draft import draft_text
from handoff_drift.task.place import Place
from handoff_drift.task.project import Project
from handoff_drift.task.sources import find_sources
from handoff_drift.task.start import record_start

_GIT_PATTERN_MARK = re.compile(r"[\\*?\[ ]")


def run_init(handoff: Path | None, source: Path | None) -> None:
    project = Project()
    if project.worktree:
        # In a worktree, the new handoff is its own and not its home's.
        project = Project(Place(project.worktree, project.worktree))
    sources = find_sources(project, handoff)
    shown = _as_typed(sources.file)
    if os.path.lexists(sources.file):
        raise DriftError(f"{shown} exists, and was left as it is. To start a new task, run `drift close` first.")
    text = (TEXTS / "handoff.md").read_text("utf-8")
    show = f"`drift show --handoff {shlex.quote(shown)}`" if handoff else "`drift show`"
    if source is None:
        _start(project, sources.file, sources.name, text)
        say(f"Wrote {shown}. Replace the bracketed hints, then check it with {show}.")
        return
    draft = draft_handoff(read_documents(source), sources.settings.headings)
    text = fill_template(text, draft, None if str(source) == "-" else project.name_of(source))
    written = parse_handoff(text, shown, sources.settings.headings)
    _start(project, sources.file, sources.name, text)
    write(draft_text(draft, written, f"Edit it, check it with {show}, then pin it.", sys.stdout))


def _as_typed(file: Path) -> str:
    """The path that opens the file from the current folder."""
    return Path(os.path.relpath(file) if file.drive == Path.cwd().drive else file).as_posix()


def _start(project: Project, file: Path, name: str, text: str) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    with file.open("x", encoding="utf-8", newline="\n") as new:
        new.write(text)
    if project.git is None:
        return
    try:
        _keep_replies_out_of_git(project.root / OWN_FOLDER, name)
        record_start(project, file)
    except BaseException:
        # The next `drift init` would refuse, and the task would have no start.
        file.unlink()
        raise


def _keep_replies_out_of_git(folder: Path, handoff_name: str) -> None:
    """A .gitignore of the user's own is left as it is."""
    file, rules = folder / ".gitignore", (TEXTS / "agent.gitignore").read_text("utf-8")
    if folder.is_symlink() or file.is_symlink():
        return
    text = file.read_text("utf-8", errors="replace") if file.exists() else rules
    if not text.startswith(rules):
        return
    if handoff_name.startswith(f"{OWN_FOLDER}/"):
        exception = "!" + _GIT_PATTERN_MARK.sub(r"\\\g<0>", handoff_name.removeprefix(OWN_FOLDER))
        if exception not in text.splitlines():
            text = f"{text.rstrip()}\n{exception}\n"
    folder.mkdir(exist_ok=True)
    file.write_text(text, "utf-8", newline="\n")
