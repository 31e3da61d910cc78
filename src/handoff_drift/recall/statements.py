"""What each entry of a reply states: an item word for word, an item with additions, or something else."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

from msgspec import Struct

from handoff_drift.errors import DriftError
from handoff_drift.outline.screen.clean import STAR, UNDERSCORE, clean, mark_emphasis, plain
from handoff_drift.outline.screen.json_reply import unfold_json
from handoff_drift.outline.screen.tables import flatten_tables
from handoff_drift.recall.entries import CLOSERS, LISTED_ROLES, Entry, is_talk, label_roles, split_entries
from handoff_drift.recall.exact import Occurrence, find_occurrences
from handoff_drift.recall.lines import ORDINAL, PLACE, place_number, restore, split_lines
from handoff_drift.recall.wording import Wording
from handoff_drift.words.lexicon import words
from handoff_drift.words.roles import only_roles
from handoff_drift.words.sentences import ID, head, sentences, split_label
from handoff_drift.words.tables.bans import BANS
from handoff_drift.words.tables.choices import REASONS
from handoff_drift.words.tables.meaning import MEANING
from handoff_drift.words.tables.talk import HEDGES, POINTERS, TALK

MAX_LINES = 50_000

_E = f"[{STAR}{UNDERSCORE}]*"
_INLINE_MARKER = re.compile(
    rf"(?:(?<=[.;:,\"{STAR}])\s+(?:\w{{1,5}}\s+(?=\())?{_E}(?:\(?(?:{ORDINAL})\)|\d{{1,3}}\.|{ID}:)"
    rf"|\s\((?:\d{{1,3}}|[a-z])\)|\s[•·]){_E}\s+"
)
_CLAUSE_END = re.compile(rf"^[{CLOSERS}]*[.;,!|][{CLOSERS}]*|^[{CLOSERS}]*\s[-—/•·]\s")
_PHRASES = re.compile(r"[|:;,.()\[\]—]|\s-\s")
_NUMBERING = re.compile(rf"\W*(?:{ORDINAL})\W*")
_CITATION = re.compile(r"(?<=\s)[(\[]{1,2}`?[\w./-]+\.md(?::\d+(?:-\d+)?)?`?[)\]](?:\([^\s()]+\)\)?)?")
_BARE_EDGE = f"\"'`|\\:;,.!?()[]{STAR}{UNDERSCORE}"


class Statement(Struct):
    text: str
    roles: frozenset[str]
    listed: bool
    number: str = ""
    # The items whose exact words it holds, and whether those fill it.
    items: tuple[int, ...] = ()
    fills: bool = False
    # The roles come from a label of its own, not from a heading.
    labelled: bool = False


def read_statements(reply: str, wordings: Sequence[Wording], labels: Sequence[str]) -> list[Statement]:
    reply = unfold_json(reply)
    if reply.count("\n") >= MAX_LINES:
        raise DriftError(f"The reply is over the limit of {MAX_LINES:,} lines. Save only the agent's answer.")
    text = mark_emphasis(flatten_tables(clean(reply)))
    occurrences = find_occurrences(wordings, text)
    known = frozenset(words(label) for label in labels)
    entries = split_entries(split_lines(text, occurrences), known)
    _list_unmarked(entries)
    excluded = {index for index, wording in enumerate(wordings) if wording.item.excluded}
    reader = _Reader(text, occurrences, known, excluded)
    return [statement for entry in entries for statement in reader.statements(entry)]


def _list_unmarked(entries: list[Entry]) -> None:
    """In a list that lost its bullets, a line is an entry unless it is the talk at the end."""
    unmarked = {entry.section for entry in entries if not entry.line.marker and PLACE.search(entry.text)}
    last_item = max((at for at, entry in enumerate(entries) if PLACE.search(entry.text)), default=0)
    for at, entry in enumerate(entries):
        if entry.section in unmarked and entry.roles & LISTED_ROLES and not entry.line.marker:
            # At the end, only a line that follows closely, or a rejection that gives its reason, is no talk.
            like_the_rest = not entry.after_blank or ("rejected" in entry.roles and _gives_reason(entry.text))
            inside = at <= last_item or (like_the_rest and entries[at - 1].listed)
            is_sentence = len(words(entry.text)) >= (2 if at <= last_item else 4) and not is_talk(entry.text)
            entry.listed = bool(PLACE.search(entry.text)) or (inside and is_sentence)


def _gives_reason(text: str) -> bool:
    return len(sentences(text)) == 1 and bool(REASONS.tags(text)) and not POINTERS.tags(head(text))


class _Reader:
    def __init__(
        self, text: str, occurrences: list[Occurrence], labels: frozenset[tuple[str, ...]], excluded: set[int]
    ) -> None:
        self.text = text
        self.occurrences = occurrences
        self.labels = labels
        self.excluded = excluded

    def statements(self, entry: Entry) -> Iterator[Statement]:
        roles, clauses = entry.roles, _clauses(entry)
        for at, clause in enumerate(clauses):
            place = PLACE.search(clause)
            if place:
                statement = self._with_item(clause, place, roles, entry)
            else:
                label, rest = split_label(plain(clause).lstrip("| "))
                label, rest = (label, rest) if label else plain(clause).lstrip("| ").partition(" | ")[::2]
                own = only_roles(label) if rest or len(words(clause)) > len(words(label)) else frozenset()
                if not words(clause) or (len(clauses) > 1 and clause.rstrip(CLOSERS).endswith(":")):
                    roles = label_roles(clause) or roles
                    continue
                inside = len(clauses) > 1 and (at < len(clauses) - 1 or clause.startswith("\0"))
                listed = bool((own or roles) & LISTED_ROLES) and (
                    (entry.listed and len(clauses) == 1) or inside or bool(own)
                )
                statement = Statement(_shown(rest if own else clause), own or roles, listed, labelled=bool(own))
            if len(clauses) > 1 and statement.labelled:
                roles = statement.roles
            statement.number = entry.line.number if len(clauses) == 1 else ""
            yield statement

    def _with_item(self, clause: str, place: re.Match[str], roles: frozenset[str], entry: Entry) -> Statement:
        occurrence = self.occurrences[place_number(place[0])]
        item = self.text[occurrence.start : occurrence.end]
        before, after = clause[: place.start()].lstrip("\0"), clause[place.end() :]
        lead = self._lead_roles(before, item, is_paragraph=entry.line.marker in ("", "•"))
        if self.excluded.issuperset(occurrence.items) and BANS.whole(before) == "ban":
            # The heading "Do not" has moved into its item.
            lead = frozenset({"excluded"})
        tail = self._edge_roles(after, item) if _ends_cleanly(after) else None
        own = (lead or frozenset()) | (tail or frozenset())
        label = only_roles(split_label(plain(before))[0]) if lead is None else frozenset()
        shown = clause if lead is None else place[0] + after
        return Statement(
            _shown(restore(shown, self.text, self.occurrences)),
            own or label or roles,
            listed=entry.listed or bool((own | label) & LISTED_ROLES),
            items=occurrence.items,
            fills=lead is not None and tail is not None,
            labelled=bool(own or label),
        )

    def _lead_roles(self, before: str, item: str, is_paragraph: bool) -> frozenset[str] | None:
        """The roles that the text before an item names, or None if that text changes the item."""
        if item[:1].isupper():
            # A quote inside the entry. Before a number or a name in code, it would be a comparison.
            before = before.removeprefix("> ")
        lead = before.rstrip(f"\"'` \n{STAR}{UNDERSCORE}")
        touches = lead == before.rstrip(f"\"'`{STAR}{UNDERSCORE}") and lead[-1:] in "-—.!/\\"
        if lead and touches:
            return None
        is_apart = not lead[-1:].isalnum() or before.endswith(f"{STAR} ")
        roles = self._edge_roles(before, item) if is_apart else None
        return _introduced_roles(plain(lead)) if roles is None and is_paragraph else roles

    def _edge_roles(self, edge: str, item: str) -> frozenset[str] | None:
        """Beside an item there may be marks, a number, a role, a status or a topic. Nothing else."""
        roles: frozenset[str] = frozenset()
        for phrase in _PHRASES.split(_CITATION.sub("", edge)):
            if not all(char.isalnum() or char.isspace() or _is_decoration(char) for char in phrase):
                return None
            if named := only_roles(phrase):
                roles |= named - {"done", "work", "next", "state", "tests", "other"}
            elif words(phrase) and not self._is_note(phrase, item, edge):
                return None
        return roles

    def _is_note(self, phrase: str, item: str, edge: str) -> bool:
        spoken = words(phrase)
        if spoken in self.labels or TALK.whole(phrase.strip(" 0123456789")) in ("status", "join"):
            return True
        if _NUMBERING.fullmatch(plain(phrase)):
            return bool(re.search(r"[|:)\]]|[.—-]\s", edge)) and not re.match(rf"[{CLOSERS}]*[.,:]\d", edge)
        is_topic = edge.rstrip(CLOSERS).endswith((":", "|")) and set(spoken) <= set(words(item))
        return is_topic and not MEANING.tags(phrase)


def _introduced_roles(lead: str) -> frozenset[str] | None:
    """In a paragraph, talk may introduce an item: "Here they are:", "The criteria are"."""
    last = sentences(lead)[-1] if lead.strip() else ""
    roles = label_roles(last) - {"dropped", "conditional"}
    if lead.endswith((".", "!")):
        return frozenset() if is_talk(lead) or label_roles(lead) else None
    if not lead.endswith(":") and not (roles and TALK.whole(last.rpartition(" ")[2]) == "copula"):
        return None
    hedged = HEDGES.tags(last) or MEANING.tags(last) - {"all", "exactly", "after", "must"}
    return roles or (frozenset() if is_talk(last) and not hedged else None)


def _is_decoration(char: str) -> bool:
    return char in _BARE_EDGE + "#-•·" or (unicodedata.category(char) == "So" and char not in "°℃℉")


def _ends_cleanly(after: str) -> bool:
    """No sign is stuck to the item's last word, as in "100%", "f()" or "C#"."""
    rest = after.lstrip(f"`{STAR}{UNDERSCORE}")
    return not rest or (rest[0] in " \n\"'.,;:!?)]—" and not re.match(r"[.:,']\w", rest))


def _clauses(entry: Entry) -> list[str]:
    """An entry is one clause, unless a list was run into it. A clause that had a number starts with NUL."""
    text, count = entry.text, len(PLACE.findall(entry.text))
    numbered = _INLINE_MARKER.split(text) if entry.line.marker != "|" else [text]
    if len(numbered) > 2 or (len(numbered) > 1 and (count > 1 or not entry.line.marker or entry.line.number)):
        parts = [numbered[0], *(f"\0{part}" for part in numbered[1:])]
    else:
        parts = [text]
    run_in = len(parts) > 1 or count > 1 or (not entry.line.marker and text.partition(":")[0] != text and _is_led(text))
    return [clause for part in parts for clause in (_cut(part) if run_in else [part])]


def _is_led(text: str) -> bool:
    label = split_label(plain(text))[0]
    return not PLACE.search(label) and bool(label_roles(label))


def _cut(part: str) -> list[str]:
    """Cuts after each item at its closing punctuation. What hedges the item stays with it."""
    texts, places = PLACE.split(part), PLACE.findall(part)
    clauses = [texts[0]]
    if places and len(opening := sentences(texts[0])) > 1 and not texts[0].rstrip(CLOSERS).endswith(":"):
        clauses = _before_item(opening, texts[0])
    for at, (place, after) in enumerate(zip(places, texts[1:], strict=True)):
        more = at + 1 < len(places)
        end = _CLAUSE_END.match(after)
        rest = after[end.end() :] if end else after
        joined = more and (not words(rest) or TALK.whole(rest) == "join")
        pieces = sentences(rest)
        hedged = bool(pieces) and bool(HEDGES.tags(pieces[0])) and not _leads_in(pieces[0])
        if joined or (end and not hedged and ("," not in end[0] or more) and "|" not in end[0]):
            clauses[-1] += place
            clauses += [""] if joined else _before_item(pieces, rest) if more else pieces
        else:
            clauses[-1] += place + after
            clauses += [""] if more else []
    return clauses


def _leads_in(sentence: str) -> bool:
    return sentence.rstrip(CLOSERS).endswith(":")


def _before_item(pieces: list[str], text: str) -> list[str]:
    """The sentences before an item; the last is what leads into it, and may be empty."""
    return [*pieces, ""] if text.rstrip(CLOSERS).endswith((".", ";", "!")) or not pieces else pieces


def _shown(text: str) -> str:
    cells = [cell for cell in plain(text.lstrip("\0")).strip("| ").split(" | ") if cell.strip("| ")]
    if len(cells) > 1 and _NUMBERING.fullmatch(cells[0]):
        cells = cells[1:]
    return " — ".join(cell.strip("| ") for cell in cells)
