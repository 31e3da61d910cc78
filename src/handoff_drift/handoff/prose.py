"""What becomes of the text that stands beside a list: paragraphs, callouts, lead-ins, subheadings and fences."""

from enum import Enum, auto

from handoff_drift.handoff.entries import Entry, Form
from handoff_drift.words.lexicon import words
from handoff_drift.words.roles import CHOICE_ROLES, REQUIRED_ROLES, RULE_ROLES
from handoff_drift.words.rules import PLAIN_CUES, reads_as_rule, rule_cues, states_a_rule
from handoff_drift.words.sentences import sentences
from handoff_drift.words.tables.choices import CHOICES, ChoiceCue

_LONGEST_BARE_LABEL = 5


class ProseUse(Enum):
    # It counts as the entries of the list do.
    ENTRY = auto()
    # It is pinned and restored, but a reply need not repeat it.
    NOTE = auto()
    NONE = auto()


def prose_use(entry: Entry) -> ProseUse:
    if entry.form is Form.BESIDE_LIST and _opens_as_rejection(entry):
        return ProseUse.ENTRY
    if not entry.roles & REQUIRED_ROLES or entry.form is Form.TITLE:
        return ProseUse.NONE
    if _is_rule(entry):
        return ProseUse.ENTRY
    if entry.is_label and len(words(entry.text)) <= _LONGEST_BARE_LABEL and "`" not in entry.text:
        return ProseUse.NONE
    return ProseUse.NOTE


def _opens_as_rejection(entry: Entry) -> bool:
    return bool(entry.roles & CHOICE_ROLES) and CHOICES.opening(entry.text) is ChoiceCue.REJECTS


def _is_rule(entry: Entry) -> bool:
    if entry.form is Form.CODE:
        return False
    if entry.form is Form.HEADING:
        return states_a_rule(entry.text)
    # A lead-in's last sentence is finished by the list, whose entries are the rules.
    text = " ".join(sentences(entry.text)[:-1]) if entry.form is Form.LEAD_IN else entry.text
    if entry.roles & RULE_ROLES:
        return reads_as_rule(text)
    return bool(rule_cues(text) & PLAIN_CUES)
