"""Lines that read as rules, but that no reply has to repeat and no check enforces."""

from collections.abc import Iterator, Sequence

from handoff_drift.handoff.entries import Entry, Form
from handoff_drift.handoff.handoff import Item, Kind, UnreadLine
from handoff_drift.handoff.scenarios import is_scenario
from handoff_drift.outline.block import Block, BlockKind, walk
from handoff_drift.outline.columns import row_text
from handoff_drift.outline.comments import written_comments
from handoff_drift.text.patterns import lazy_pattern
from handoff_drift.words.lexicon import words
from handoff_drift.words.placeholders import is_placeholder
from handoff_drift.words.roles import ITEM_ROLES, REQUIRED_ROLES, RULE_ROLES, WORK_ROLES, only_roles
from handoff_drift.words.rules import BINDING, FORBIDDING, PLAIN_CUES, SHORTEST_RULE, rule_cues
from handoff_drift.words.sentences import ends_in_colon, head, label_kind, sentences, split_label, without_checkbox
from handoff_drift.words.tables.rules import RULE_OPENINGS, STEPS, RuleWord, Step
from handoff_drift.words.tables.structure import Label, Role

_LIST_MARKER = lazy_pattern(r"[\s>]*(?:[-*+]|\d+[.)])\s")


def find_unread(entries: list[Entry], items: list[Item], source: str) -> list[UnreadLine]:
    item_lines = {item.line for item in items}
    held = {item.line for item in items if item.required or item.kind is Kind.NOTE}
    repeated = {words(split_label(item.text)[1]) for item in items if item.required}
    lines = source.split("\n")
    found: list[UnreadLine] = []
    announcement = ""
    for entry in entries:
        if entry.form is not Form.LISTED:
            announcement = _as_lead_in(entry.text) if _announces_rules(entry) else ""
        if entry.line not in item_lines:
            found += _stray_comments(entry)
        if entry.line in held or _is_accounted_for(entry, announced=bool(announcement)):
            continue
        if entry.form is Form.LISTED and announcement:
            # Alone, an entry under "Patterns to avoid" would say the opposite.
            found.append(UnreadLine(entry.line, f"{announcement} {entry.text}"))
        elif entry.form is Form.LISTED and _is_scenario(entry):
            found.append(UnreadLine(entry.line, entry.text))
        else:
            found += _rules_in(entry, lines)
    return [unread for unread in found if words(split_label(unread.text)[1]) not in repeated]


def _is_accounted_for(entry: Entry, announced: bool) -> bool:
    """The entries under a lead-in or a heading of rules speak for it."""
    if entry.form in (Form.CODE, Form.TITLE) or Role.DROPPED in entry.roles or is_placeholder(entry.text):
        return True
    if entry.form is Form.LEAD_IN and entry.roles & REQUIRED_ROLES:
        return True
    return entry.is_label and announced


def _stray_comments(entry: Entry) -> list[UnreadLine]:
    """A `forbid` or `test` comment has no effect on a heading, or on an entry that is no item."""
    return [
        UnreadLine(block.line, text)
        for block in walk([entry.block])
        for text in written_comments(block.forbid, block.tests)
    ]


def _announces_rules(entry: Entry) -> bool:
    """As "Business rules" and "Every handler must:" do, for the list below."""
    if entry.roles & (ITEM_ROLES | WORK_ROLES) or not entry.is_label:
        return False
    last_word = " ".join(words(head(entry.text))[-1:])
    if only_roles(last_word) & RULE_ROLES:
        return True
    last_sentence = "".join(sentences(entry.text)[-1:])
    return entry.form is Form.LEAD_IN and bool(rule_cues(last_sentence) & BINDING)


def _as_lead_in(label: str) -> str:
    last_sentence = sentences(label)[-1]
    return last_sentence if ends_in_colon(last_sentence) else f"{last_sentence}:"


def _is_scenario(entry: Entry) -> bool:
    """A plain "If it fails, then retry" is a step of a plan."""
    return is_scenario(entry.text) and (STEPS.opening(entry.text) is not Step.WHEN or "THEN" in entry.text)


def _telling_cues(entry: Entry) -> frozenset[RuleWord]:
    """A goal says "must" of the whole task, and a report of work says "stays unchanged" of what happened."""
    if entry.roles & WORK_ROLES:
        return frozenset({RuleWord.ORDER})
    if entry.form is Form.HEADING or Role.GOAL in entry.roles | entry.label_roles:
        return FORBIDDING
    return BINDING if entry.roles & {Role.STATE, Role.DECISION} else PLAIN_CUES


def _rules_in(entry: Entry, lines: Sequence[str]) -> Iterator[UnreadLine]:
    cues = _telling_cues(entry)
    for block in walk([entry.block]):
        text = row_text(block.cells) or block.text
        if block.kind is BlockKind.CODE or not rule_cues(text) & cues or is_placeholder(text):
            continue
        if RULE_OPENINGS.opening(text) is RuleWord.UPKEEP and not rule_cues(text) & FORBIDDING:
            continue
        by_line: dict[int, list[str]] = {}
        for line, sentence in _sentences_by_line(block, text, lines):
            if label_kind(sentence) == Label.REASON:
                break
            if len(words(sentence)) >= SHORTEST_RULE and rule_cues(sentence) & cues:
                by_line.setdefault(line, []).append(without_checkbox(sentence))
        yield from (UnreadLine(line, " ".join(found)) for line, found in by_line.items())


def _sentences_by_line(block: Block, text: str, lines: Sequence[str]) -> Iterator[tuple[int, str]]:
    """A block has lost its line breaks, so its words are counted off against the source's."""
    line = block.line
    marker = _LIST_MARKER.match(lines[line - 1])
    words_left = len(words(lines[line - 1][marker.end() if marker else 0 :]))
    for sentence in sentences(text):
        while words_left <= 0 and line < len(lines):
            line += 1
            words_left += len(words(lines[line - 1]))
        yield line, sentence
        words_left -= len(words(sentence))
