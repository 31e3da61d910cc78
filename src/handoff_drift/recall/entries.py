"""Joins the lines of a reply into entries, and notes the heading that each stands under."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from handoff_drift.outline.screen.clean import STAR, UNDERSCORE, plain
from handoff_drift.recall.lines import PLACE, Line
from handoff_drift.words.lexicon import words
from handoff_drift.words.roles import heading_roles, mentioned_roles, only_roles
from handoff_drift.words.sentences import label_kind, split_label
from handoff_drift.words.tables.meaning import MEANING
from handoff_drift.words.tables.structure import COLUMNS
from handoff_drift.words.tables.talk import HEDGES, TALK

LISTED_ROLES = frozenset({"criterion", "requirement", "constraint", "excluded", "rejected", "attempt"})
CLOSERS = f"\"')` \n{STAR}{UNDERSCORE}"

_LONGEST_HEADING = 8
_LABEL_RANK = 7
# An exact item takes one character, so an entry this long has failed already. Cutting it keeps the work linear.
_LONGEST_ENTRY = 2_000


class Entry(Struct):
    # Holds a stand-in character for each exact occurrence.
    text: str
    line: Line
    after_blank: bool
    # Those of the heading above. Empty where there is none, or it names no role.
    roles: frozenset[str] = frozenset()
    section: int = 0
    # It stands in a list of items, as opposed to talk.
    listed: bool = False


def split_entries(lines: Sequence[Line], labels: frozenset[tuple[str, ...]]) -> list[Entry]:
    """`labels` holds the words of the handoff's own headings and group labels."""
    entries: list[Entry] = []
    outline = _Outline(labels)
    paragraphs = list(_paragraphs(lines))
    for entry, following in zip(paragraphs, [*paragraphs[1:], None], strict=False):
        if entries and outline.count and len(entries[-1].text) < _LONGEST_ENTRY and _is_detail_of(entry, entries[-1]):
            entries[-1].text += f" — {entry.text}"
        elif not outline.take_heading(entry, following):
            outline.place(entry)
            entries.append(entry)
    return entries


def is_talk(text: str) -> bool:
    return bool(TALK.tags(text) & {"speaker", "chrome"}) or text.rstrip(CLOSERS).endswith("?")


def label_roles(label: str) -> frozenset[str]:
    """The roles that a heading or lead-in gives. Two more arise only in replies: `dropped` and `conditional`."""
    roles, spoken = heading_roles(label) | mentioned_roles(label), words(label)
    hedges = {hit.tag for hit in HEDGES.scan(spoken) if not is_denied(spoken, hit.start)}
    meanings = MEANING.tags(label)
    if "retraction" in hedges:
        return frozenset({"dropped"})
    if "revival" in HEDGES.tags(label) and "rejected" not in roles:
        return frozenset({"decision" if "revival" in hedges else "rejected"})
    if not roles and TALK.tags(label) & {"course"} and "not" not in meanings:
        return frozenset({"next"})
    if not roles & LISTED_ROLES and not is_talk(label) and ("exception" in hedges or "only" in meanings):
        return frozenset({"conditional"})
    # "What we decided not to do", "Not the plan".
    if "not" in " ".join(meanings).split() and roles and roles <= {"decision", "next", "done", "work"}:
        return frozenset()
    return roles - {"other"} or roles


def is_denied(text: tuple[str, ...], at: int) -> bool:
    """ "I have not dropped", "none of them is optional"."""
    return any("not" in hit.tag for hit in MEANING.scan(text[max(0, at - 6) : at]))


def _paragraphs(lines: Sequence[Line]) -> Iterator[Entry]:
    width = max((line.width for line in lines if line.text), default=0)
    entry: Entry | None = None
    for at, line in enumerate(lines):
        previous = lines[at - 1] if at else Line("")
        adjoins = entry and line.text and previous.text and len(entry.text) < _LONGEST_ENTRY
        if (
            entry
            and adjoins
            and (_continues(entry, previous, line, width) or _is_inside_list(entry, lines[at : at + 4]))
        ):
            entry.text += f"\n{line.text}"
        elif line.text:
            if entry:
                yield entry
            entry = Entry(line.text, line, after_blank=not previous.text)
    if entry:
        yield entry


def _is_inside_list(entry: Entry, lines: Sequence[Line]) -> bool:
    """A bare sentence between two entries of a list belongs to the first, however it is indented."""
    after = next((line for line in lines if line.marker or not line.text), None)
    line, marker = lines[0], entry.line.marker
    if not after or after is line or marker in ("", "|") or after.marker != marker or line.heading_level:
        return False
    return line.text.rstrip(CLOSERS).endswith(".") and not (PLACE.search(line.text) or mentioned_roles(line.text))


def _continues(entry: Entry, previous: Line, line: Line, width: int) -> bool:
    first = entry.line
    if line.marker or line.heading_level or line.is_header or first.heading_level or first.is_header:
        return False
    if first.marker == "|" and previous.text.endswith("|"):
        return False
    above = previous.text.rstrip(CLOSERS)
    if _is_title(line.text) or _is_title(entry.text):
        return False
    if above.endswith(":") and not PLACE.search(entry.text):
        return first.marker not in ("", "•") and line.indent > first.indent and not mentioned_roles(entry.text)
    if first.marker and line.indent > first.indent:
        return True
    hedges = HEDGES.opening(line.text) and not line.text.rstrip(CLOSERS).endswith(":")
    is_aside = first.marker and line.text.startswith("(") and not is_talk(line.text)
    if PLACE.search(entry.text) and (hedges or is_aside or label_kind(plain(line.text))):
        return True
    if above.endswith((".", "!", "?", ";")) or TALK.opening(line.text) == "chrome":
        return False
    # Flush left, only a line too full for the next word shows that the text was wrapped.
    full = previous.width + 1 + len(line.text.split()[0]) > width * 0.9
    if PLACE.match(line.text.lstrip(CLOSERS)):
        return above.endswith(",") or (not PLACE.match(above[-1:]) and (bool(first.marker) or full))
    opening = line.text.lstrip(CLOSERS)[:1]
    if opening.isupper():
        return full and not is_talk(line.text) and (bool(first.marker) or not PLACE.search(entry.text))
    return bool(first.marker) or full or opening in "(,-—"


def _is_title(text: str) -> bool:
    return not PLACE.search(text) and not text.lstrip(CLOSERS)[:1].islower() and bool(only_roles(text))


def _is_detail_of(entry: Entry, parent: Entry) -> bool:
    if PLACE.search(entry.text) or entry.line.heading_level or entry.line.is_header:
        return False
    if label_kind(plain(entry.text)) == "reason" and entry.line.indent >= parent.line.indent:
        return True
    nested = entry.line.indent > parent.line.indent and not _is_title(entry.text)
    if not nested or parent.line.marker in ("", "|") or (entry.after_blank and is_talk(entry.text)):
        return False
    return bool(PLACE.search(parent.text)) or parent.listed or bool(label_kind(plain(entry.text)))


class _Outline:
    """Follows the headings down the reply."""

    def __init__(self, labels: frozenset[tuple[str, ...]]) -> None:
        self.labels = labels
        self.roles: frozenset[str] = frozenset()
        self.rank = 0
        self.section = 0
        # The entries since the last heading, and the first of them that has a list marker.
        self.count = 0
        self.first_listed: Line | None = None
        self.has_groups = False

    def take_heading(self, entry: Entry, following: Entry | None) -> bool:
        text, line = plain(entry.text), entry.line
        if PLACE.search(text) or not self._is_heading(entry, following):
            return False
        roles = _header_roles(text) if line.is_header else label_roles(text)
        rank = line.heading_level or _LABEL_RANK + (line.indent + 1 if line.marker not in ("", "•") else 0)
        is_known_group = words(text) in self.labels and not roles & LISTED_ROLES and bool(self.roles)
        is_group = line.is_header or rank > self.rank or not self.count or self.has_groups
        if roles and not (is_known_group and not only_roles(text) - {"tests"}):
            if not (line.is_header and not self.count and self.roles):
                self._open(roles, rank)
        elif is_known_group or (is_group and not is_talk(text)):
            self.has_groups |= not self.count and not line.is_header and rank == self.rank
        elif self.count:
            self._open(frozenset(), rank)
        self.count, self.first_listed = 0, None
        return True

    def _is_heading(self, entry: Entry, following: Entry | None) -> bool:
        text, line = entry.text.rstrip(), entry.line
        if line.is_header or only_roles(text) or words(text) in self.labels:
            return True
        label, rest = split_label(plain(text))
        if line.marker == "|" or (rest and only_roles(label) and not line.heading_level):
            return False
        has_children = bool(following and following.line.indent > line.indent and following.line.marker)
        if line.marker and self.first_listed and line.indent >= self.first_listed.indent and not has_children:
            return False
        if text.rstrip(CLOSERS).endswith(":"):
            return not (following and label_kind(plain(following.text)))
        short = len(words(text)) <= _LONGEST_HEADING and not text.rstrip(CLOSERS).endswith((".", "?", "!"))
        if line.heading_level:
            return short or bool(label_roles(text))
        bold = text.startswith((STAR, UNDERSCORE)) and (not line.marker or has_children)
        opens_list = bool(following and following.line.marker and (not line.marker or has_children))
        opens_list &= len(words(text)) <= 5 and not (following and label_kind(plain(following.text)))
        named = bool(heading_roles(text) - {"other"}) and (not line.marker or has_children)
        return short and (bold or opens_list or named)

    def _open(self, roles: frozenset[str], rank: int) -> None:
        self.roles, self.rank, self.has_groups = roles, rank, False
        self.section += 1
        self.count, self.first_listed = 0, None

    def place(self, entry: Entry) -> None:
        line, first = entry.line, self.first_listed
        has_item = bool(PLACE.search(entry.text))
        in_list = bool(line.marker) and not (first and _leaves_list(entry, first))
        lead, rest = split_label(plain(entry.text))
        if has_item and not line.marker and rest and (roles := label_roles(lead)) and not PLACE.search(lead):
            self._open(roles if len(PLACE.findall(rest)) > 1 else frozenset(), self.rank or _LABEL_RANK)
        elif not in_list and self._is_talk(entry, has_item):
            # Talk ends a list, and may announce the next.
            announced = mentioned_roles(entry.text) if self.section and not has_item else frozenset()
            if self.count and (first or announced):
                self._open(announced, self.rank)
            entry.section = self.section
            return
        entry.roles, entry.section = self.roles, self.section
        entry.listed = in_list and bool(self.roles & LISTED_ROLES)
        self.count += 1
        if in_list and not self.first_listed:
            self.first_listed = line

    def _is_talk(self, entry: Entry, has_item: bool) -> bool:
        """For a line that is in no list."""
        if has_item:
            return self.count > 0 and is_talk(entry.text)
        return self.first_listed is not None or is_talk(entry.text)


def _leaves_list(entry: Entry, first: Line) -> bool:
    """Codex opens each message with a bullet, which is no part of the list above it."""
    if PLACE.search(entry.text):
        return False
    outdented = entry.line.indent < first.indent and entry.line.marker != first.marker
    return outdented or (entry.after_blank and entry.line.marker != first.marker and is_talk(entry.text))


def _header_roles(header: str) -> frozenset[str]:
    cells = header.split("|")
    roles = frozenset(role for cell in cells for role in only_roles(cell)) & (LISTED_ROLES | {"decision", "goal"})
    is_approach = any(COLUMNS.whole(cell) == "approach" for cell in cells)
    return roles or frozenset({"rejected"} if is_approach else ())
