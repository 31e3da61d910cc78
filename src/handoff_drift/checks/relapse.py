"""Is a rejected approach back in the diff?"""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate

from handoff_drift.checks.codes import Code
from handoff_drift.checks.evidence import Evidence, Input
from handoff_drift.checks.report import Finding, Level, Result
from handoff_drift.git.change import AddedLine
from handoff_drift.handoff.handoff import Item
from handoff_drift.handoff.relapse_patterns import RelapsePattern, relapse_patterns
from handoff_drift.paths.search import selected_by
from handoff_drift.text.patterns import lazy_pattern
from handoff_drift.text.plural import count

NEEDS = {Input.ADDED_LINES}

_COMMENT = lazy_pattern(r"\s*(?:#(?![\[!]|\s*(?:include|import|define))|//|/\*|\*\s|--\s|<!--|;;)")
_TRAILING_COMMENT = lazy_pattern(r"\s(?:#|//)\s")
_STRING = lazy_pattern(r'"[^"]*(?:"|$)' r"|'[^']*'")
_WORD = lazy_pattern(r"\w+")
_MANY_PATTERNS = 50


def check(evidence: Evidence) -> Result:
    task = evidence.task
    sought = relapse_patterns(task.items)
    if not sought:
        return Result("no rejected approach names code to look for", skipped=True, unasked=True)
    if evidence.changes is None:
        return Result("not in a git repository", skipped=True)
    search = _Search(evidence.added_lines, indexed=len(sought) > _MANY_PATTERNS)
    ignored = selected_by(task.settings.ignore, (change.path for change in evidence.changes.files))
    findings: dict[tuple[Item, str], Finding] = {}
    for pattern in sought:
        for line in search.lines_with(pattern.needle):
            if (pattern.item, line.path) in findings:
                continue
            if pattern.is_forbidden or (line.path not in ignored and _uses(line, pattern)):
                findings[pattern.item, line.path] = _finding(pattern, line, task.handoff.path)
    summary = f"{count(len(sought), 'pattern')} sought in {count(len(evidence.changes.files), 'changed file')}"
    return Result(summary, list(findings.values()), facts={"patterns": [pattern.text for pattern in sought]})


def _finding(pattern: RelapsePattern, line: AddedLine, handoff: str) -> Finding:
    return Finding(
        Code.FORBIDDEN if pattern.is_forbidden else Code.SUSPECTED,
        Level.ERROR if pattern.is_forbidden else Level.WARNING,
        pattern.item.text,
        f"`{pattern.text}` is in the added code",
        line.path,
        line.line,
        seen=line.text.strip()[:200],
        related=f"{handoff}:{pattern.item.line}",
    )


def _uses(line: AddedLine, pattern: RelapsePattern) -> bool:
    """As a whole name, and outside a comment. Backticks around it mark prose, as in a docstring."""
    if _COMMENT.match(line.text) or f"`{pattern.text}`" in line.text:
        return False
    code = _TRAILING_COMMENT.split(line.text, maxsplit=1)[0]
    if pattern.text.isalpha():
        # In "120 requests a minute" it is only a word.
        code = _STRING.sub(lambda string: "" if len(string[0].split()) > 2 else string[0], code)
    needle = pattern.needle
    before = r"(?<![\w-])" if re.match(r"[\w-]", needle) else ""
    after = r"(?!\w)" if re.match(r"\w", needle[-1]) else ""
    return bool(re.search(before + re.escape(needle) + after, code))


class _Search:
    """One string for all lines, so that each pattern costs one pass."""

    def __init__(self, lines: list[AddedLine], indexed: bool) -> None:
        self.lines = lines
        self.text = "\n".join(line.text for line in lines)
        self.starts = [0, *accumulate(len(line.text) + 1 for line in lines)]
        # Code repeats its words, so this is far shorter than the text, and rules most patterns out.
        self.words = " ".join(set(_WORD.findall(self.text))) if indexed else None

    def lines_with(self, needle: str) -> Iterator[AddedLine]:
        if self.words is not None and any(word not in self.words for word in _WORD.findall(needle)):
            return
        at = 0
        while (at := self.text.find(needle, at)) >= 0:
            number = bisect_right(self.starts, at) - 1
            yield self.lines[number]
            at = self.starts[number + 1]
