"""Do the changed files equal Done?"""

from collections.abc import Iterator

from msgspec.structs import replace

from handoff_drift.checks.bans import ban_findings
from handoff_drift.checks.codes import Code
from handoff_drift.checks.evidence import Evidence, Input
from handoff_drift.checks.implied import implied_files
from handoff_drift.checks.report import Fact, Finding, Level, Result
from handoff_drift.git.change import FileChange, How
from handoff_drift.handoff.handoff import DonePath
from handoff_drift.paths.index import PathIndex, lists_nothing
from handoff_drift.paths.search import selected_by
from handoff_drift.task.changes.changes import Changes
from handoff_drift.task.task import Task
from handoff_drift.text.plural import count, some_of

NEEDS = {Input.CHANGES, Input.RECORD}

# More files than this under one folder or glob make it `broad`.
MANY = 5
_MOST_SHOWN = 30

# Each Done path with the changed files that it stands for.
Covered = list[tuple[DonePath, list[str]]]


def check(evidence: Evidence) -> Result:
    task, changes = evidence.task, evidence.changes
    if changes is None:
        return Result("not in a git repository", skipped=True)
    base, checkouts = changes.base, [changes, *changes.elsewhere.values()]
    paths = list(dict.fromkeys(change.path for checkout in checkouts for change in checkout.files))
    facts: dict[str, Fact] = {"base": base.commit, "base_reason": base.why, "changed": paths}
    since = f"since {base.commit[:7]} ({base.why})" if base.commit else f"({base.why})"
    examined = f"{count(len(paths), 'file')} changed {since}"
    index = PathIndex(paths, changes.namesakes)
    if task.handoff.done is None and not task.needs_done:
        banned = _file_findings(evidence, changes, index, None) + _unread(task, changes)
        summary = f"the handoff has no Done section; {examined}{_some_of(paths)}"
        return Result(summary, banned, skipped=not banned, facts=facts)
    covered = [(listing, index.covered_by(listing.path)) for listing in changes.listings]
    listed = {path for _, matches in covered for path in matches}
    for other in changes.elsewhere.values():
        listed.update(path for listing in other.listings for path in index.covered_by(listing.path))
    findings = _file_findings(evidence, changes, index, listed)
    if not evidence.partial:
        findings += _untouched(task, changes, covered, index)
    findings += _broad(task, covered) + _unread(task, changes)
    if base.unanchored and not evidence.partial:
        message = "earlier commits were not examined; if the task began before, give --base"
        findings.append(Finding(Code.UNANCHORED, Level.WARNING, f"history up to {base.commit!s:.7}", message))
    return Result(", ".join([examined, *_counts(findings, changes)]), findings, facts=facts, notes=_notes(changes))


def _unread(task: Task, changes: Changes) -> list[Finding]:
    ignored = selected_by(task.settings.ignore, changes.closed_folders)
    message = "drift may not look into this folder; change its permissions, or have git ignore it"
    folders = (folder for folder in changes.closed_folders if folder not in ignored)
    return [Finding(Code.UNREAD, Level.UNSURE, folder, message, folder) for folder in folders]


def _notes(changes: Changes) -> list[str]:
    if not changes.unwatched:
        return []
    return [f"Without a pin, drift cannot tell whether these git-ignored files change{_some_of(changes.unwatched)}"]


def _some_of(paths: list[str]) -> str:
    return f": {some_of(paths, _MOST_SHOWN)}" if paths else ""


def _counts(findings: list[Finding], changes: Changes) -> list[str]:
    numbers = {
        "implied": sum(found.code == Code.IMPLIED for found in findings),
        "ignored": sum(found.code == Code.IGNORED for found in findings),
        "dirty before the pin": len(changes.excused),
    }
    counts = [f"{number:,} {what}" for what, number in numbers.items() if number]
    return [*counts, f"{count(len(changes.elsewhere), 'other worktree')} examined"] if changes.elsewhere else counts


def _file_findings(evidence: Evidence, changes: Changes, index: PathIndex, listed: set[str] | None) -> list[Finding]:
    """With nothing `listed`, not even an empty Done, only the bans are judged."""
    findings = _in_checkout(evidence, changes.files, index, listed, is_guess=evidence.partial and evidence.task.is_away)
    known = {(found.code, found.subject) for found in findings}
    for folder, other in changes.elsewhere.items():
        for found in _in_checkout(evidence, other.files, index, listed, is_guess=True):
            if (found.code, found.subject) not in known:
                known.add((found.code, found.subject))
                message = f"in another worktree: {found.message}"
                findings.append(replace(found, path=f"{folder}/{found.subject}", message=message))
    return findings + [found for found in _left_behind(evidence, changes) if (found.code, found.subject) not in known]


def _left_behind(evidence: Evidence, changes: Changes) -> Iterator[Finding]:
    """The breaches on other branches. Only the user knows whether such a branch was given up."""
    for branch, files in changes.left_behind.items():
        index = PathIndex([change.path for change in files])
        for found in _in_checkout(evidence, files, index, None, is_guess=True):
            if found.code is Code.PROTECTED:
                message = f"on the branch {branch}, which the task left: {found.message}"
                yield replace(found, level=Level.UNSURE, message=message)


def _in_checkout(
    evidence: Evidence, files: list[FileChange], index: PathIndex, listed: set[str] | None, is_guess: bool
) -> list[Finding]:
    """`is_guess`: the checkout may be in use for other work, so that only a breach of a rule is an error."""
    task, record = evidence.task, evidence.record
    implied = implied_files(files, listed or (), task.handoff.path, task.carried_books)
    banned = ban_findings(task, files, index, implied)
    protected = {path: found for path, found in banned.items() if found.code is Code.PROTECTED}
    restricted = [found for path, found in banned.items() if path not in protected]
    deleted = {change.path for change in files if change.how is How.DELETED}
    approved = [path for path in protected if record and record.approves(path, path in deleted)]
    approved += [path for path in protected if path in evidence.approved and path not in approved]
    for path in approved:
        message = f"{protected[path].message} You allowed it when the hook asked."
        protected[path] = replace(protected[path], code=Code.APPROVED, level=Level.WARNING, message=message)
    if listed is None:
        return [*protected.values(), *restricted]
    ignored = selected_by(task.settings.ignore, (change.path for change in files))
    findings = []
    for change in files:
        path = change.path
        if path in protected:
            findings.append(protected[path])
        elif path in listed:
            findings.append(Finding(Code.LISTED, Level.OK, path, f"{change.what_happened}, and in Done", path))
        elif path in ignored:
            findings.append(Finding(Code.IGNORED, Level.OK, path, "matches the `ignore` setting", path))
        elif path in implied:
            findings.append(Finding(Code.IMPLIED, Level.OK, path, implied[path], path))
        elif not change.is_git_ignored:
            level = Level.WARNING if is_guess or change.doubt else Level.ERROR
            findings.append(Finding(Code.UNLISTED, level, path, f"{change.what_happened}, but not in Done", path))
    return findings + restricted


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
            findings[path] = Finding(Code.UNTOUCHED, Level.ERROR, path, message, task.handoff.path, entry.line)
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
            findings.append(Finding(Code.BROAD, Level.WARNING, entry.path, message, task.handoff.path, entry.line))
    return findings
