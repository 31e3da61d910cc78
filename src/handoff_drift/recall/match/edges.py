"""The text on either side of a rule's own words: a label, a comment on the rule, or more of the rule."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable

from msgspec import Struct

from handoff_drift.outline.screen.furniture import is_wordless
from handoff_drift.outline.screen.labels import hedges_in, is_talk, label_roles
from handoff_drift.outline.screen.markers import ORDINAL
from handoff_drift.outline.screen.passage import CLOSERS, Passage
from handoff_drift.outline.screen.screen import CELL_JOINT
from handoff_drift.recall.match.clauses import UNDOING
from handoff_drift.text.patterns import lazy_pattern
from handoff_drift.words.denials import denies
from handoff_drift.words.lexicon import words
from handoff_drift.words.placeholders import is_placeholder
from handoff_drift.words.roles import ITEM_ROLES, NO_ROLES, REPLY_ROLES, Roles, is_withdrawn, only_roles
from handoff_drift.words.sentences import label_kind, sentences, split_label
from handoff_drift.words.tables.framing import FRAMING, Framing
from handoff_drift.words.tables.meaning import MEANING, Meaning
from handoff_drift.words.tables.structure import LABELS, Label, Role
from handoff_drift.words.tables.talk import HEDGES, POINTERS, TALK, Hedge, Pointer, Talk

_PHRASE_END = lazy_pattern(r"[|:;,.()\[\]—→]|\s-\s")
_NUMBERING = lazy_pattern(rf"\W*(?:{ORDINAL})\W*")
_NUMBER_MARK = lazy_pattern(r"[|:)\]→]|[.—-]\s")
_MORE_DIGITS = lazy_pattern(rf"[{CLOSERS}]*[.,:]\d")
_NEW_SENTENCE = lazy_pattern(rf"[{CLOSERS}]*[.!?][{CLOSERS}]*\s(?:— )?\w")
_WORDS_AND_COLON = lazy_pattern(r"\b[^\W\d_]{2}[\w ]{0,40}: ?")
_FEWEST_DRESSED, _LONGEST_DRESS = 3, 300
_DECORATION = "\"'`|\\:;,.!?()[]#-•·"
_COMMENTING = {Framing.MET, Framing.OPEN, Framing.RECITING, Framing.RULES, Framing.HOLDS, Framing.AGAINST}
# "All the criteria must hold:" still only introduces them.
_INTRODUCING = {Meaning.ALL, Meaning.EXACTLY, Meaning.AFTER, Meaning.MUST}


class Edge(Struct, frozen=True):
    """One that leaves the rule's words as they are. Where it does not, the functions give None."""

    roles: Roles = NO_ROLES
    # What is left to judge as prose.
    comment: str = ""


class EdgeReader:
    def __init__(self, labels: Iterable[str], passages: Iterable[Passage]) -> None:
        """`labels` are the handoff's own headings and group labels, and `passages` all those of the reply."""
        self._labels = {words(label) for label in labels}
        quoting = [passage for passage in passages if len(passage.quotations) == 1]
        self._leads = _dress([_split_role_label(passage.lead)[1] for passage in quoting])
        self._tails = _dress([passage.tail for passage in quoting])

    def lead(self, text: str, rule: str, in_paragraph: bool) -> Edge | None:
        lead = text.rstrip("\"'` \n")
        own_roles, marks = _split_role_label(text)
        if not lead or _shape(marks) in self._leads:
            return Edge(own_roles)
        if lead == text.rstrip("\"'`") and lead[-1] in "-—.!/\\":
            return None
        is_apart = not lead[-1].isalnum()
        if is_apart and (roles := self._labelled(text, rule)) is not None:
            return Edge(roles)
        if in_paragraph and (roles := _introduced(lead)) is not None:
            return Edge(roles, lead)
        is_label = lead.endswith((":", ")", "]", " —", " -")) and _has_no_operator(lead)
        is_status = FRAMING.whole(lead) in (Framing.MET, Framing.OPEN)
        if is_label and (is_status or not (HEDGES.tags(lead) or MEANING.tags(lead))):
            return Edge(comment=lead)
        return None

    def tail(self, text: str, rule: str, in_row: bool) -> Edge | None:
        rest = text.lstrip("`").replace("\\.", ".")
        if not rest or _shape(text) in self._tails:
            return Edge()
        # A sign stuck to the last word, as in "100%", "f()" or "C#", or more words of the same sentence.
        if rest[0] not in " \n\"'.,;:!?)]—" or re.match(r"[.:,']\w|[\"'` \n]+\w", rest):
            return None
        if (roles := self._labelled(rest, rule)) is not None:
            return Edge(roles)
        is_own_cell = in_row and rest.lstrip(".").startswith(CELL_JOINT) and not hedges_in(rest)
        return Edge(comment=rest.lstrip(CLOSERS + ".,;:—-")) if is_own_cell or _is_comment(rest) else None

    def note(self, text: str) -> Edge:
        """For a table's cell or a comment, which is never part of the rule."""
        if is_withdrawn(text):
            return Edge(frozenset({Role.DROPPED}))
        roles = self._labelled(f"({text})", "")
        return Edge(comment=text) if roles is None else Edge(roles)

    def _labelled(self, edge: str, rule: str) -> Roles | None:
        """The roles that it names, if it holds no more than marks, a number, a role or a topic."""
        roles = NO_ROLES
        for phrase in _PHRASE_END.split(edge):
            if not all(char.isalnum() or char.isspace() or _is_decoration(char) for char in phrase):
                return None
            if named := only_roles(phrase) & ITEM_ROLES:
                roles |= named
            elif words(phrase) and not self._says_nothing(phrase, edge, rule):
                return None
        return roles

    def _says_nothing(self, phrase: str, edge: str, rule: str) -> bool:
        if words(phrase) in self._labels and not only_roles(phrase):
            return True
        if TALK.whole(phrase) is Talk.JOIN or LABELS.whole(phrase) is Label.REASON:
            return True
        if POINTERS.whole(phrase.strip(" 0123456789")) is Pointer.ITEM:
            return True
        if _NUMBERING.fullmatch(phrase):
            return bool(_NUMBER_MARK.search(edge)) and not _MORE_DIGITS.match(edge)
        is_topic = edge.rstrip(CLOSERS).endswith((":", "—")) and set(words(phrase)) <= set(words(rule))
        return is_topic and not MEANING.tags(phrase)


def _dress(edges: list[str]) -> set[str]:
    """Marks that stand beside most of the rules come from the layout, whatever they are: none is more of one rule."""
    fewest = max(_FEWEST_DRESSED, len(edges) // 2 + 1)
    shapes = Counter(_shape(edge) for edge in edges if len(edge) <= _LONGEST_DRESS)
    common = (shape for shape, times in shapes.items() if times >= fewest)
    return {
        shape
        for shape in common
        if is_wordless(shape) and not (HEDGES.tags(shape) or denies(shape) or UNDOING.search(shape))
    }


def _split_role_label(lead: str) -> tuple[Roles, str]:
    """The role in "==Rejected: ", and the marks that the other rules have too."""
    label = _WORDS_AND_COLON.search(lead[:_LONGEST_DRESS])
    roles = only_roles(label[0]) & ITEM_ROLES if label else NO_ROLES
    return roles, _WORDS_AND_COLON.sub("", lead, count=1) if roles else lead


def _shape(edge: str) -> str:
    return re.sub(r"\d+", "0", edge).strip(".` \n")


def _introduced(lead: str) -> Roles | None:
    """In a paragraph, talk may introduce a rule: "Here they are:", "The criteria are"."""
    if lead.endswith((".", "!")):
        return NO_ROLES if is_talk(lead) or label_roles(lead) else None
    last = sentences(lead)[-1]
    roles = label_roles(last) - REPLY_ROLES
    if roles and (lead.endswith(":") or TALK.whole(last.rpartition(" ")[2]) is Talk.COPULA):
        return roles
    is_hedged = HEDGES.tags(last) or MEANING.tags(last) - _INTRODUCING
    return NO_ROLES if lead.endswith(":") and is_talk(last) and not is_hedged else None


def _is_comment(tail: str) -> bool:
    """A word on the work, or a sentence of its own. An exception, a retraction or a reason is more of the rule."""
    hedges = hedges_in(tail)
    is_spoken = is_talk(tail)
    if hedges - {Hedge.SET_ASIDE, Hedge.ADOPTION} or (hedges and not is_spoken):
        return False
    if label_kind(tail) == Label.REASON:
        return is_placeholder(split_label(tail)[1])
    if is_spoken or FRAMING.tags(tail) & _COMMENTING:
        return True
    return bool(_NEW_SENTENCE.match(tail)) and bool(words(tail)) and not MEANING.tags(tail)


def _has_no_operator(text: str) -> bool:
    return bool(words(text)) and not any(char in "~<>=" for char in text)


def _is_decoration(char: str) -> bool:
    return char in _DECORATION or (unicodedata.category(char) == "So" and char not in "°℃℉")
