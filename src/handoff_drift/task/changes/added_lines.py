"""The lines that the task added, for the relapse check."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from handoff_drift.git.change import AddedLine, FileChange
from handoff_drift.git.repository import Git
from handoff_drift.handoff.handoff import Item
from handoff_drift.handoff.relapse_patterns import open_call, relapse_patterns
from handoff_drift.paths.written import is_prose
from handoff_drift.task.pin.pin import Pin


def read_added_lines(git: Git, files: Iterable[FileChange], pin: Pin | None, committed_only: bool) -> list[AddedLine]:
    """The new lines in code files. A line that moved within its file, or with it, is not new."""
    root = Path(git.worktree.root)
    code = [change for change in files if change.how != "reset" and not is_prose(change.path)]
    code = [change for change in code if not _is_binary(root / change.path)]
    lines: list[tuple[str, int, str]] = []
    for against in sorted({change.against for change in code if change.against}):
        paths = {change.path for change in code if change.against == against}
        diff = git.changed_lines(against, git.head if committed_only else None, sorted(paths))
        lines += (line for line in diff if line[0] in paths)
    for change in code:
        if change.against is None:
            lines += _file_lines(root, change.path)
    # Deleted and added files share one pool, since any of them may be a rename.
    pool = {change.path: None if change.how in ("added", "deleted") else change.path for change in code}
    removed = Counter((pool[path], text.strip()) for path, number, text in lines if not number)
    removed.update((pool[path], text) for path, text in (pin.dirty_lines if pin else ()) if path in pool)
    added = []
    for path, number, text in lines:
        if number and removed[key := (pool[path], text.strip())]:
            removed[key] -= 1
        elif number:
            added.append(AddedLine(path, number, text))
    return added


def lines_that_hit(git: Git, files: Iterable[FileChange], items: Sequence[Item]) -> list[tuple[str, str]]:
    """(path, text) of each new line that holds a text which the items rule out."""
    sought = [open_call(text) for _, text, _ in relapse_patterns(items)]
    lines = read_added_lines(git, files, None, committed_only=False) if sought else []
    return [(line.path, line.text.strip()) for line in lines if any(text in line.text for text in sought)]


def _is_readable(file: Path) -> bool:
    return not file.is_symlink() and file.is_file() and os.access(file, os.R_OK)


def _is_binary(file: Path) -> bool:
    """Git's own test."""
    if not _is_readable(file):
        return False
    with file.open("rb") as content:
        return b"\0" in content.read(8000)


def _file_lines(root: Path, path: str) -> Iterator[tuple[str, int, str]]:
    if _is_readable(root / path):
        with (root / path).open(encoding="utf-8", errors="replace", newline="\n") as content:
            yield from ((path, number, line.rstrip("\n")) for number, line in enumerate(content, start=1))
