"""The file that `--output` names. A report replaces an earlier report, and nothing else."""

import re
from pathlib import Path

from handoff_drift.errors import DriftError
from handoff_drift.task.project import Project

_OPENING_BYTES = 100_000
# How each format begins, in every release.
_OPENINGS = (
    r"(?:::\w+ [^\n]*title=drift[^\n]*\n)*(?:PASS|FAIL|UNSURE)\b.*?\n *(?:pass|fail|unsure|skipped) {1,4}[a-z]+ ",
    r'\{\s*"schema_version": \d+,\s*"verdict":',
    # A checklist is also a pull request's description, so the user may have written more below it.
    r"## drift: \S+ (?:PASS|FAIL|UNSURE)\b.*(?:</details>|\. Commit (?:the handoff|it instead)\.)\s*\Z",
    r'<\?xml [^>]*>\s*<testsuites name="drift"',
)


def refuse_to_overwrite(output: Path | None, project: Project) -> None:
    if output is None or not output.is_file():
        return
    if not _is_replaceable(output, project):
        raise DriftError(
            f"--output {output} is not a drift report as it was written, and may be your work or one of the inputs. "
            "Choose another file, or delete this one first."
        )


def _is_replaceable(file: Path, project: Project) -> bool:
    with file.open("rb") as content:
        opening = content.read(_OPENING_BYTES).decode("utf-8-sig", errors="replace").replace("\r\n", "\n")
    if opening:
        return any(re.match(pattern, opening, re.DOTALL) for pattern in _OPENINGS)
    # `mktemp` leaves an empty file, but an empty `__init__.py` is part of the project.
    name = project.worktree and project.worktree.relative(str(file))
    return not (name and project.git and project.git.tracked(name))


def write_report(path: Path, content: str, mode: str) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open(mode, encoding="utf-8", newline="\n") as file:
            file.write(content)
    except OSError as error:
        raise DriftError(f"Cannot write the report to {path}: {error.strerror}. Choose another file.") from error
