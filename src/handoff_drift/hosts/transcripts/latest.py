"""Finds the newest transcript of a project, for `--transcript latest`."""

import os
import re
from contextlib import suppress
from itertools import islice
from pathlib import Path

import msgspec

from handoff_drift.errors import DriftError
from handoff_drift.git.worktree import find_worktree
from handoff_drift.hosts.transcripts.stream import decode_record


def latest_transcript(root: Path) -> Path:
    claude = Path(os.environ.get("CLAUDE_CONFIG_DIR") or Path.home() / ".claude", "projects")
    codex = Path(os.environ.get("CODEX_HOME") or Path.home() / ".codex", "sessions")
    # A session begun in a subfolder has a longer name, and so has another project's: the records decide.
    slug = re.sub(r"[^A-Za-z0-9]", "?", str(root))[:200]
    files = [*claude.glob(f"{slug}*/*.jsonl"), *codex.glob("**/rollout-*.jsonl")]
    for file in sorted(filter(Path.is_file, files), key=lambda file: file.stat().st_mtime, reverse=True):
        # One file that cannot be read must not hide the others.
        with suppress(OSError, ValueError):
            folder = _folder_of(file)
            worktree = find_worktree(folder) if folder else None
            if folder and Path(worktree.root if worktree else os.path.realpath(folder)) == root:
                return file
            if not worktree and file.parent.parent == claude and len(file.parent.name) == len(slug):
                return file
    raise DriftError(f"No transcript for {root} under {claude} or {codex}. Give the file with --transcript FILE.")


def _folder_of(file: Path) -> str | None:
    """Where the session ran; None for a subagent's."""
    with file.open("rb") as lines:
        for line in islice(lines, 50):
            try:
                record = decode_record(line)
            except (ValueError, msgspec.DecodeError, RecursionError):
                continue
            if record.type == "session_meta":
                return None if record.payload.thread_source == "subagent" else record.payload.cwd
            if record.cwd:
                return record.cwd
    return None
