"""Do the changed files equal Done?"""

from handoff_drift.checks.bans import ban_findings
from handoff_drift.checks.codes import Code
from handoff_drift.checks.evidence import Evidence
from handoff_drift.checks.report import Fact, Finding, Result
from handoff_drift.git.change import FileChange
from handoff_drift.paths.index import PathIndex, lists_nothing
from handoff_drift.paths.search import selected_by
from handoff_drift.task.changes.changes import Changes, Listing
from handoff_drift.task.task import Task
from handoff_drift.text.plural import count

# More files than this under one folder or glob make it `broad`.
MANY = 5
_MOST_SHOWN = 30

# Each Done path with the changed files that it stands for.
Covered = list[tuple[Listing, list[str]]]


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
    index = PathIndex(paths, changes.namesakes)
    banned = ban_findings(task, files, index)
    if task.handoff.done is None and not task.needs_done:
        shown = ", ".join(paths[:_MOST_SHOWN])
        shown += f" and {len(paths) - _MOST_SHOWN:,} more" if len(paths) > _MOST_SHOWN else ""
        summary = f"the handoff has no Done section; {examined}{': ' * bool(paths)}{shown}"
        return Result(summary, list(banned.values()), skipped=not banned, facts=facts)
    covered = [(listing, index.covered_by(listing.path)) for listing in changes.listings]
    listed = {path for _, matches in covered for path in matches}
    ignored = selected_by(task.settings.ignore, paths)
    protected = {path: found for path, found in banned.items() if found.code is Code.PROTECTED}
    findings = [protected.get(change.path) or _judge(change, listed, ignored) for change in files]
    findings += [found for path, found in banned.items() if path not in protected]
    if not evidence.partial:
        findings += _untouched(task, changes, covered, index)
    findings += _broad(task, covered)
    if base.unanchored:
        message = "earlier commits were not examined; if the task began before, give --base"
        findings.append(Finding(Code.UNANCHORED, "warning", f"history up to {base.commit!s:.7}", message))
    ignored_count = sum(found.code == Code.IGNORED for found in findings)
    examined += f", {ignored_count:,} ignored" if ignored_count else ""
    examined += f", {len(changes.excused):,} dirty before the pin" if changes.excused else ""
    return Result(examined, findings, facts=facts)


def _judge(change: FileChange, listed: set[str], ignored: set[str]) -> Finding:
    path = change.path
    if path in listed:
        return Finding(Code.LISTED, "ok", path, f"{_verb(change)}, and in Done", path)
    if path in ignored:
        return Finding(Code.IGNORED, "ok", path, "matches the `ignore` setting", path)
    return Finding(Code.UNLISTED, "error", path, f"{_verb(change)}, but not in Done", path)


def _verb(change: FileChange) -> str:
    return "its uncommitted work from before the pin is gone" if change.how == "reset" else change.how


def _untouched(task: Task, changes: Changes, covered: Covered, index: PathIndex) -> list[Finding]:
    done_before = set(task.pin.done) if task.pin else set()
    exempt = PathIndex(changes.exempt)
    # "My Notes.md" without marks reads as the certain path "Notes.md" and as the whole name.
    name_parts = {(entry.line, part) for entry, matches in covered if matches for part in entry.path.split(" ")}
    findings = {}
    for entry, matches in covered:
        path = entry.path
        if matches or not entry.certain or lists_nothing(path) or (entry.line, path) in name_parts:
            continue
        if path not in done_before and path not in changes.exempt and not exempt.ending_in(path):
            message = _why_untouched(path, changes, index)
            findings[path] = Finding(Code.UNTOUCHED, "error", path, message, task.handoff.path, entry.line)
    return list(findings.values())


def _why_untouched(path: str, changes: Changes, index: PathIndex) -> str:
    if fitting := index.ending_in(path):
        return f"in Done, but the name fits more than {fitting[0]}; give the whole path"
    if other_case := index.spelling_of(path):
        return f"in Done, but the changed file is spelled {other_case}"
    if path in changes.excused:
        return "in Done, but not changed since the pin"
    return "in Done, but not changed" + ("; if it was committed earlier, give --base" if changes.base.guessed else "")


def _broad(task: Task, covered: Covered) -> list[Finding]:
    named = {matches[0] for _, matches in covered if len(matches) == 1}
    findings = []
    for entry, matches in covered:
        if len(rest := [path for path in matches if path not in named]) > MANY:
            message = f"covers {len(rest):,} changed files: {', '.join(rest)}"
            findings.append(Finding(Code.BROAD, "warning", entry.path, message, task.handoff.path, entry.line))
    return findings
