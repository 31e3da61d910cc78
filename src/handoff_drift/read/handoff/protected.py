"""The paths that a rule forbids changing outright."""

import re

from handoff_drift.language.lexicon import lexicon, words
from handoff_drift.language.paths import is_path, plain_path
from handoff_drift.language.sentences import ID, head, sentences, split_label
from handoff_drift.read.handoff.entries import Entry

_CHUNK = re.compile(r"`([^`]+)`|[^\s,;`]+")
_LEADING_ID = re.compile(rf"\W*{ID}\W+")


def protected_paths(entry: Entry) -> tuple[str, ...]:
    text = entry.text
    if not any(mark in text[:-1] for mark in "/\\.`") and "file" not in text:
        return ()
    # Under "Do not touch", a bare path is a ban; under "Out of scope", "changes to" a path is.
    given = lexicon("bans").tags(entry.heading) & {"ban", "change"} | {"ban"} if "excluded" in entry.roles else set()
    if not given and not lexicon("bans").tags(text) & {"change", "frozen"}:
        return ()
    if "exception" in lexicon("hedges").tags(text):
        return ()
    found = [path for sentence in sentences(text) for form in _forms(sentence) for path in _banned(form, given)]
    return tuple(dict.fromkeys(found))


def _forms(sentence: str) -> list[str]:
    """The sentence less its reason: as it is, after its label or id, and as "`a.py`: do not edit"."""
    label, rest = split_label(_LEADING_ID.sub("", sentence, count=1) if _LEADING_ID.match(sentence) else sentence)
    first = head(sentence)
    unconditional = not label or not lexicon("stop_words").tags(label)
    return [first, head(rest) if unconditional else "", first + " " + head(sentence[len(first) + 2 :])]


def _banned(clause: str, given: set[str]) -> list[str]:
    """A clause bans its paths only if every other word in it belongs to a ban."""
    has_place = "place" in lexicon("bans").tags(clause)
    paths, between = [], [""]
    for chunk in _CHUNK.finditer(clause):
        path = plain_path(chunk[1] or chunk[0].strip("\"'“”„«»()").removesuffix(".").rstrip(":\"'”»)"))
        if is_path(path, marked=bool(chunk[1]) or has_place) or (chunk[1] and has_place and path.isidentifier()):
            paths.append(path)
            between.append("")
        else:
            between[-1] += f" {chunk[0]}"
    tags = set(given)
    for count, text in enumerate(between):
        hits = lexicon("bans").scan(words(text))
        if sum(hit.end - hit.start for hit in hits) < len(words(text)):
            # "Do not touch `a.py` or the schema" still bans `a.py`.
            goes_on = lexicon("bans").opening(text) == "or" and {"ban", "change"} <= tags
            return paths[:count] if goes_on else []
        tags |= {hit.tag for hit in hits}
    return paths if {"ban", "change"} <= tags or ("frozen" in tags and "ban" not in tags - given) else []
