"""The paths that a rule forbids changing outright."""

import re
from itertools import takewhile

from handoff_drift.handoff.entries import Entry
from handoff_drift.paths.written import is_extension, is_path, plain_path
from handoff_drift.words.lexicon import words
from handoff_drift.words.sentences import ID, head, sentences, split_label
from handoff_drift.words.tables.bans import BANS
from handoff_drift.words.tables.meaning import STOP_WORDS
from handoff_drift.words.tables.talk import HEDGES

_CHUNK = re.compile(r"`([^`]+)`|[^\s,;`]+|,")
_LEADING_ID = re.compile(rf"\W*{ID}\W+")
_VERBS = {"ban", "change", "frozen"}
_JOINS = {"and", "or", "comma"}

# (tag, text). The tag is the table's, or `path`, `comma`, or `other` for a word that no ban has.
_Word = tuple[str, str]


def protected_paths(entry: Entry) -> tuple[str, ...]:
    # Nested bullets were joined with dashes. In the writer's own text, a dash opens the reason.
    text = entry.text.replace("` — `", "`, `") if entry.block.children else entry.text
    if not any(mark in text.rstrip(".") for mark in "/\\.`") and "file" not in text:
        return ()
    # Under "Do not touch", a bare path is a ban; under "Out of scope", "changes to" a path is.
    given = set()
    if "excluded" in entry.roles:
        given = {"ban", "change"} if BANS.tags(entry.heading) & {"change", "frozen"} else {"ban"}
    if not given and not BANS.tags(text) & {"change", "frozen"}:
        return ()
    if _has_exception(words(text)):
        return ()
    found = [path for sentence in sentences(text) for form in _forms(sentence) for path in _banned(form, given)]
    # "Do not touch `legacy/`; `legacy/shim.py` may change" carries an exception without the word.
    others = {written for tag, written in _words(text) if tag == "path"}.difference(found) if found else set()
    inside = [other for other in others if any(other.startswith(path.rstrip("/*") + "/") for path in found)]
    return () if inside else tuple(dict.fromkeys(found))


def _has_exception(spoken: tuple[str, ...]) -> bool:
    """Russian's "read-only" opens like its "only for"."""
    frozen = {hit.start for hit in BANS.scan(spoken) if hit.tag == "frozen"}
    return any(hit.tag == "exception" and hit.start not in frozen for hit in HEDGES.scan(spoken))


def _forms(sentence: str) -> list[str]:
    """The sentence less its reason: as it is, after its label or id, and as "`a.py`: do not edit"."""
    label, rest = split_label(_LEADING_ID.sub("", sentence, count=1) if _LEADING_ID.match(sentence) else sentence)
    first = head(sentence)
    unconditional = not label or not STOP_WORDS.tags(label)
    return [first, head(rest) if unconditional else "", first + " " + head(sentence[len(first) + 2 :])]


def _banned(sentence: str, given: set[str]) -> list[str]:
    """A clause bans its paths only if every other word in it belongs to a ban."""
    found: list[str] = []
    bans = False
    for clause in _clauses(_words(sentence)):
        tags = {tag for tag, _ in clause}
        if "other" in tags:
            break
        # In "Do not edit `a` or change `b`" the "not" reaches both.
        tags |= {"ban"} if bans and clause[0][0] == "or" else set()
        bans = {"ban", "change"} <= tags | given or ("frozen" in tags and "ban" not in tags)
        found += _paths(clause) if bans else []
    return found


def _paths(clause: list[_Word]) -> list[str]:
    """Paths with no join between them narrow each other, as in "`*.py` files in `legacy/`"."""
    found: list[str] = []
    between: set[str] = set()
    for tag, text in clause:
        if tag != "path":
            between.add(tag)
            continue
        if found and between and not between & _JOINS and text.endswith("/"):
            inner = f"*{found[-1]}" if is_extension(found[-1]) else found[-1]
            found[-1] = f"{text}**/{inner}" if inner.startswith("*") else text + inner
        else:
            found.append(text)
        between = set()
    return found


def _clauses(sentence: list[_Word]) -> list[list[_Word]]:
    """After a path, a join opens a new clause if a verb follows it, or a thing that is no path: "or the schema"."""
    clauses: list[list[_Word]] = [[]]
    has_path = False
    for at, word in enumerate(sentence):
        if has_path and word[0] in _JOINS:
            ahead = {tag for tag, _ in takewhile(lambda later: later[0] != "path", sentence[at + 1 : at + 30])}
            # After a bare comma, unknown words are more often a condition.
            is_condition = word[0] == "comma" and "other" in ahead
            if ahead & {*_VERBS, "other"} and not is_condition:
                clauses.append([])
                has_path = False
        clauses[-1].append(word)
        has_path = has_path or word[0] == "path"
    return clauses


def _words(text: str) -> list[_Word]:
    has_place = "place" in BANS.tags(text)
    found: list[_Word] = []
    prose = ""
    for chunk in _CHUNK.finditer(text):
        path = plain_path(chunk[1] or chunk[0].strip("\"'“”„«»()").removesuffix(".").rstrip(":\"'”»)"))
        if is_path(path, marked=bool(chunk[1]) or has_place) or (chunk[1] and has_place and path.isidentifier()):
            found += [*_tagged(prose), ("path", path)]
            prose = ""
        elif chunk[0] == ",":
            found += [*_tagged(prose), ("comma", "")]
            prose = ""
        else:
            prose += f" {chunk[0]}"
    found += _tagged(prose)
    # "The auth module (`src/auth/`)" only names the path twice.
    own = {word for tag, path in found if tag == "path" for word in words(path)}
    return [("filler" if tag == "other" and word in own else tag, word) for tag, word in found]


def _tagged(prose: str) -> list[_Word]:
    tags = ["other"] * len(words(prose))
    for hit in BANS.scan(words(prose)):
        tags[hit.start : hit.end] = [hit.tag] * (hit.end - hit.start)
    return list(zip(tags, words(prose), strict=True))
