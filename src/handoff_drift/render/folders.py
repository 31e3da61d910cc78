"""Gathers many findings about files into a few rows, one for each folder."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec import Struct

from handoff_drift.checks.codes import Code
from handoff_drift.checks.report import Finding

# Up to this many findings of one kind are easier to read one by one.
_FEW_FILES = 5
_MOST_FOLDERS = 8


class FolderRow(Struct, frozen=True):
    """Several files with the same finding."""

    # With its final slash; empty for the root.
    folder: str
    findings: list[Finding]

    @property
    def names(self) -> list[str]:
        return [finding.subject.removeprefix(self.folder) for finding in self.findings]


def by_folder(findings: Sequence[Finding]) -> list[Finding | FolderRow]:
    """Each kind of finding stands where its first member did."""
    kinds: dict[tuple[Code, str] | int, list[Finding]] = defaultdict(list)
    for position, finding in enumerate(findings):
        if finding.subject == finding.path and finding.line is None:
            kinds[finding.code, finding.message].append(finding)
        else:
            kinds[position].append(finding)
    return [row for alike in kinds.values() for row in _rows(alike)]


def _rows(alike: list[Finding]) -> Sequence[Finding | FolderRow]:
    if len(alike) <= _FEW_FILES:
        return alike
    depth = max(finding.subject.count("/") for finding in alike)
    folders = _folders(alike, depth)
    while len(folders) > _MOST_FOLDERS and depth > 1:
        depth -= 1
        folders = _folders(alike, depth)
    return [inside[0] if len(inside) == 1 else FolderRow(folder, inside) for folder, inside in folders.items()]


def _folders(findings: list[Finding], depth: int) -> dict[str, list[Finding]]:
    folders = defaultdict(list)
    for finding in findings:
        parents = finding.subject.split("/")[:-1]
        folders["".join(f"{name}/" for name in parents[:depth])].append(finding)
    return folders
