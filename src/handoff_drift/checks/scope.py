"""Do the changed files equal Done?"""

import re
import unicodedata
from collections import defaultdict
from functools import partial

from handoff_drift.language.globs import glob_spec, is_glob, written_regex
from handoff_drift.model.changes import Change, Changes, Listing
from handoff_drift.model.evidence import Evidence, Task
from handoff_drift.model.report import Fact, Finding, Result, count

# More files than this under one folder or glob make it `broad`.
MANY = 5

_same_form = partial(unicodedata.normalize, "NFC")


def check(evidence: Evidence) -> Result:
    task, changes = evidence.task, evidence.changes
    if changes is None:
        return Result("not in a git repository", skipped=True)
    base = changes.base
    files = [change for change in changes.files if not (evidence.partial and change.how == "reset")]
    paths = [change.path for change in files]
    facts: dict[str, Fact] = {"base": base.commit, "base_reason": base.why, "changed": paths}
    since = f"since {base.commit[:7]} ({base.why})" if base.commit else f"({base.why})"
    examined = f"{count(len(files), 'file')} changed {since}"
    protected = _protected(task, files)
    if task.handoff.done is None and not task.needs_done:
        shown = ", ".join(paths[:30]) + (f" and {len(paths) - 30:,} more" if len(paths) > 30 else "")
        summary = f"the handoff has no Done section; {examined}{': ' * bool(paths)}{shown}"
        return Result(summary, list(protected.values()), skipped=not protected, facts=facts)
    index = _Index(changes, paths)
    covered = [(listing, index.covered_by(listing.path)) for listing in changes.listings]
    listed = {path for _, matches in covered for path in matches}
    ignored = set(glob_spec(task.settings.ignore).match_files(paths)) if task.settings.ignore else set()
    findings = [protected.get(change.path) or _judge(change, listed, ignored) for change in files]
    if not evidence.partial:
        findings += _untouched(task, changes, covered, index)
    findings += _broad(task, covered)
    if base.unanchored:
        message = "earlier commits were not examined; if the task began before, give --base"
        findings.append(Finding("unanchored", "warning", f"history up to {(base.commit or '')[:7]}", message))
    ignored_count = sum(found.code == "ignored" for found in findings)
    examined += f", {ignored_count:,} ignored" if ignored_count else ""
    examined += f", {len(changes.excused):,} dirty before the pin" if changes.excused else ""
    return Result(examined, findings, facts=facts)


def covered_paths(changes: Changes) -> set[str]:
    """The changed files that Done lists."""
    index = _Index(changes, [change.path for change in changes.files])
    return {path for listing in changes.listings for path in index.covered_by(listing.path)}


def _protected(task: Task, files: list[Change]) -> dict[str, Finding]:
    found = {}
    for protection in task.protections:
        matches = re.compile(_same_form(protection.regex)).search
        rule = f"{task.handoff.path}:{protection.line}" if protection.line else None
        for change in files:
            if matches(_same_form(change.path)):
                message = f"{_verb(change)}, against the rule: {protection.rule}"
                found[change.path] = Finding("protected", "error", change.path, message, change.path, related=rule)
    return found


def _judge(change: Change, listed: set[str], ignored: set[str]) -> Finding:
    path = change.path
    if path in listed:
        return Finding("listed", "ok", path, f"{_verb(change)}, and in Done", path)
    if path in ignored:
        return Finding("ignored", "ok", path, "matches the `ignore` setting", path)
    return Finding("unlisted", "error", path, f"{_verb(change)}, but not in Done", path)


def _verb(change: Change) -> str:
    return "its uncommitted work from before the pin is gone" if change.how == "reset" else change.how


def _untouched(
    task: Task, changes: Changes, covered: list[tuple[Listing, list[str]]], index: "_Index"
) -> list[Finding]:
    done_before = set(task.pin.done) if task.pin else set()
    # "My Notes.md" without marks reads as the certain path "Notes.md" and as the whole name.
    whole_names = [(entry.line, entry.path) for entry, matches in covered if matches and " " in entry.path]
    findings = {}
    for entry, matches in covered:
        if matches or not entry.certain or entry.path in changes.exempt or entry.path in done_before:
            continue
        if _lists_nothing(entry.path) or any(line == entry.line and entry.path in name for line, name in whole_names):
            continue
        message = "in Done, but not changed"
        if fitting := index.ending_in(entry.path):
            message = f"in Done, but the name fits more than {fitting[0]}; give the whole path"
        elif other_case := index.by_lower.get(entry.path.lower()):
            message = f"in Done, but the changed file is spelled {other_case}"
        elif entry.path in changes.excused:
            message = "in Done, but not changed since the pin"
        elif changes.base.guessed:
            message += "; if it was committed earlier, give --base"
        findings[entry.path] = Finding("untouched", "error", entry.path, message, task.handoff.path, entry.line)
    return list(findings.values())


def _broad(task: Task, covered: list[tuple[Listing, list[str]]]) -> list[Finding]:
    named = {matches[0] for _, matches in covered if len(matches) == 1}
    findings = []
    for entry, matches in covered:
        if len(rest := [path for path in matches if path not in named]) > MANY:
            message = f"covers {len(rest):,} changed files: {', '.join(rest)}"
            findings.append(Finding("broad", "warning", entry.path, message, task.handoff.path, entry.line))
    return findings


def _lists_nothing(path: str) -> bool:
    return not path.strip("*?./")


class _Index:
    """Finds the changed files that a Done path stands for."""

    def __init__(self, changes: Changes, paths: list[str]) -> None:
        self.by_path = {_same_form(path): path for path in paths}
        self.by_lower = {path.lower(): path for path in paths}
        self.namesakes = {_same_form(path) for path in changes.namesakes}
        self.by_folder: dict[str, list[str]] = defaultdict(list)
        self.by_name: dict[str, list[str]] = defaultdict(list)
        for normal, path in self.by_path.items():
            *folders, name = normal.split("/")
            self.by_name[name].append(normal)
            for depth in range(1, len(folders) + 1):
                self.by_folder["/".join(folders[:depth])].append(path)

    def covered_by(self, written: str) -> list[str]:
        path = _same_form(written).rstrip("/")
        if path in self.by_path:
            return [self.by_path[path]]
        if _lists_nothing(path):
            return []
        if path in self.by_folder:
            return self.by_folder[path]
        if is_glob(path):
            matches = re.compile(written_regex(path, anywhere=False)).search
            return [real for normal, real in self.by_path.items() if matches(normal)]
        fitting = self.ending_in(written)
        others = {name for name in self.namesakes if f"/{name}".endswith(f"/{path}")} - set(fitting)
        return [self.by_path[fitting[0]]] if len(fitting) == 1 and not others else []

    def ending_in(self, written: str) -> list[str]:
        short = _same_form(written)
        return [path for path in self.by_name.get(short.rpartition("/")[2], ()) if path.endswith(f"/{short}")]
