"""The lines that the task added and that hold a sought text, for the relapse check. Files are read in pieces."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence

from msgspec import Struct

from handoff_drift.git.change import AddedLine, FileChange, How
from handoff_drift.git.contents import PIECE, Contents
from handoff_drift.git.repository import Git
from handoff_drift.handoff.handoff import Item
from handoff_drift.handoff.relapse_patterns import relapse_patterns
from handoff_drift.paths.written import is_prose

# Git's own test for a binary file is a NUL among this many bytes.
_SNIFFED = 8000
# In one file. One is enough for a finding, but the first ones may be comments, or older than the task.
_MOST_HITS = 10_000
# Of a longer line, only this much is kept on each side of a hit.
_CONTEXT = 500
_MANY_TEXTS = 50
_WORD = re.compile(rb"\w+")


class _Hit(Struct, frozen=True):
    number: int
    text: str
    # The line above, which tells a new line from an older one like it.
    above: int


def read_added_lines(
    git: Git, files: Iterable[FileChange], items: Sequence[Item], users_lines: Iterable[tuple[str, str]] = ()
) -> list[AddedLine]:
    """A line that moved within its file, or with it, is not new. Nor are the `users_lines`, as (path, text)."""
    sought = _Sought({pattern.needle for pattern in relapse_patterns(items)})
    code = [change for change in files if sought.texts and change.how != How.RESET and not is_prose(change.path)]
    excused = Counter(users_lines)
    added = []
    with Contents(git) as contents:
        hits = {change: found for change in code if (found := sought.hits(contents.pieces(change, change.new)))}
        # Any deleted file may be the old name of an added one.
        renamed: Counter[str] = Counter()
        if any(change.how == How.ADDED for change in hits):
            deleted = (change for change in code if change.how == How.DELETED)
            renamed.update(hit.text.strip() for old in deleted for hit in sought.hits(contents.pieces(old, old.old)))
        for change, found in hits.items():
            for hit in _new_hits(found, sought.hits(contents.pieces(change, change.old))):
                text = hit.text.strip()
                if excused[change.path, text]:
                    excused[change.path, text] -= 1
                elif change.how == How.ADDED and renamed[text]:
                    renamed[text] -= 1
                else:
                    added.append(AddedLine(change.path, hit.number, hit.text))
    return added


def _new_hits(now: list[_Hit], before: list[_Hit]) -> list[_Hit]:
    """Of lines that are alike, those in their old surroundings are taken for the old ones first."""
    surroundings = {(hit.text, hit.above) for hit in before}
    left = Counter(hit.text.strip() for hit in before)
    new = []
    for hit in sorted(now, key=lambda hit: (hit.text, hit.above) not in surroundings):
        if left[hit.text.strip()]:
            left[hit.text.strip()] -= 1
        else:
            new.append(hit)
    return sorted(new, key=lambda hit: hit.number)


class _Sought:
    def __init__(self, texts: Collection[str]) -> None:
        self.texts = [text.encode(errors="replace") for text in texts if text]

    def hits(self, pieces: Iterator[bytes]) -> list[_Hit]:
        found: dict[tuple[int, str], _Hit] = {}
        counts: dict[bytes, int] = defaultdict(int)
        for first_line, block in _blocks(pieces, overlap=max(map(len, self.texts))):
            places = []
            for text in self._possibly_in(block):
                at = -1
                while counts[text] < _MOST_HITS and (at := block.find(text, at + 1)) >= 0:
                    counts[text] += 1
                    places.append((at, at + len(text)))
            for hit in _hits_at(block, first_line, sorted(places)):
                found.setdefault((hit.number, hit.text), hit)
        return list(found.values())

    def _possibly_in(self, block: bytes) -> list[bytes]:
        if len(self.texts) <= _MANY_TEXTS:
            return self.texts
        # Code repeats its words, so this is far shorter than the block, and rules most texts out.
        words = b" ".join(set(_WORD.findall(block)))
        return [text for text in self.texts if all(word in words for word in _WORD.findall(text))]


def _blocks(pieces: Iterator[bytes], overlap: int) -> Iterator[tuple[int, bytes]]:
    """Runs of whole lines, each with the number of its first. A very long line comes in parts that overlap."""
    number, rest = 1, b""
    for at, piece in enumerate(pieces):
        if at == 0 and b"\0" in piece[:_SNIFFED]:
            return
        block, newline, rest = (rest + piece).rpartition(b"\n")
        if newline:
            yield number, block
            number += block.count(b"\n") + 1
        if len(rest) > PIECE:
            yield number, rest
            rest = rest[-overlap:]
    if rest:
        yield number, rest


def _hits_at(block: bytes, number: int, places: list[tuple[int, int]]) -> Iterator[_Hit]:
    counted = 0
    for start, end in places:
        number += block.count(b"\n", counted, start)
        counted = start
        earliest = max(start - _CONTEXT, 0)
        before, _, left = block[earliest:start].rpartition(b"\n")
        right = block[end : end + _CONTEXT].partition(b"\n")[0]
        line = (left + block[start:end] + right).decode(errors="replace").removesuffix("\r")
        yield _Hit(number, line, hash(before.rpartition(b"\n")[2]))
