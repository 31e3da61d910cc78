"""What a draft takes from one document, and what it leaves."""

from msgspec import Struct
from msgspec.structs import replace

from handoff_drift.handoff.draft.documents import Document
from handoff_drift.handoff.entries import Entry, Form, section_entries
from handoff_drift.handoff.handoff import Item, Kind, UnreadLine
from handoff_drift.handoff.items import as_item
from handoff_drift.handoff.parse import CustomHeadings, parse_handoff, read_sections
from handoff_drift.handoff.scenarios import is_scenario
from handoff_drift.outline.sections import Section
from handoff_drift.words.placeholders import is_placeholder
from handoff_drift.words.roles import OTHER, RULE_ROLES
from handoff_drift.words.sentences import ends_in_colon, split_label, without_checkbox
from handoff_drift.words.tables.structure import Role


class Extract(Struct, frozen=True):
    name: str
    title: str
    sections: list[Section]
    items: list[Item]
    # Lines that read as rules outside any section of rules.
    strays: list[Item]
    # These serve where no document has criteria, or a goal.
    test_plan: list[Item]
    checklist: list[Item]
    opening: list[Item]
    test_command: str | None

    @property
    def has_criteria(self) -> bool:
        return any(Role.CRITERION in section.roles for section in self.sections)


def read_extract(document: Document, headings: CustomHeadings) -> Extract:
    handoff = parse_handoff(document.text, document.name, headings)
    sections = read_sections(document.text, document.name, headings)
    taken = {item.line for item in handoff.items}
    entries = [entry for section in sections for entry in section_entries(section)]
    rest = [entry for entry in entries if entry.line not in taken and not is_placeholder(entry.text)]
    # A goal stands in for criteria only where there are none, and the draft may get some from elsewhere.
    prose_goals = {entry.line for entry in entries if _is_goal_prose(entry)}
    stand_ins = {item.line for item in handoff.required if item.line in prose_goals}
    titles = [section.heading.text for section in sections if section.heading.level == 1]
    return Extract(
        name=document.name,
        title=document.title or next(iter(titles), ""),
        sections=sections,
        items=[replace(item, kind=Kind.GOAL) if item.line in stand_ins else item for item in handoff.items],
        strays=[_stray(unread) for unread in handoff.unread if not unread.text.startswith("<!--")],
        test_plan=[as_item(entry, Kind.CRITERION) for entry in rest if _is_planned_test(entry)],
        checklist=[as_item(entry, Kind.CRITERION) for entry in rest if _has_checkbox(entry)],
        opening=[as_item(entry, Kind.GOAL) for entry in rest if _may_be_the_goal(entry)][:1],
        test_command=handoff.test_command,
    )


def _stray(unread: UnreadLine) -> Item:
    return Item(Kind.CRITERION if is_scenario(unread.text) else Kind.CONSTRAINT, unread.line, unread.text)


def _is_goal_prose(entry: Entry) -> bool:
    is_goal = Role.GOAL in entry.roles | entry.label_roles and not entry.roles & RULE_ROLES
    return is_goal and entry.form is not Form.LISTED


def _is_planned_test(entry: Entry) -> bool:
    return Role.TESTS in entry.roles and entry.form is Form.LISTED and Role.TESTS not in entry.label_roles


def _has_checkbox(entry: Entry) -> bool:
    return entry.form is Form.LISTED and without_checkbox(entry.block.text) != entry.block.text


def _may_be_the_goal(entry: Entry) -> bool:
    """A plain paragraph, as under Summary or Why; not "Status: draft"."""
    is_paragraph = entry.form in (Form.PROSE, Form.BESIDE_LIST)
    is_whole = not split_label(entry.text)[0] and not ends_in_colon(entry.text)
    return is_paragraph and is_whole and entry.roles <= OTHER
