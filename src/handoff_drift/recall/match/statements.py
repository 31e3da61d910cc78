"""What each part of a reply states: a rule word for word, a rule with additions, or something else."""

from collections.abc import Iterator, Sequence
from functools import cache

from msgspec import Struct

from handoff_drift.handoff.handoff import Handoff, Item, Kind
from handoff_drift.outline.block import BlockKind
from handoff_drift.outline.screen.asides import Aside
from handoff_drift.outline.screen.blocks import read_blocks
from handoff_drift.outline.screen.labels import label_roles, named_roles
from handoff_drift.outline.screen.markers import MESSAGE_BULLET
from handoff_drift.outline.screen.paragraphs import ScreenBlock
from handoff_drift.outline.screen.passage import Passage
from handoff_drift.outline.screen.screen import CELL_JOINT, read_screen
from handoff_drift.recall.asking import own_texts
from handoff_drift.recall.match.clauses import split_clauses
from handoff_drift.recall.match.edges import Edge, EdgeReader
from handoff_drift.recall.match.quotations import find_quotations
from handoff_drift.recall.match.wording import Wording, is_ban
from handoff_drift.words.lexicon import words
from handoff_drift.words.roles import NO_ROLES, REQUIRED_ROLES, Roles, only_roles
from handoff_drift.words.sentences import split_label
from handoff_drift.words.tables.structure import Role


class Statement(Struct, kw_only=True):
    text: str
    block: ScreenBlock
    roles: Roles
    # It is given as a rule: in a list under a rule's heading, or with such a label of its own.
    listed: bool = False
    # The roles come from a label of its own, not from a heading.
    labelled: bool = False
    number: str = ""
    # The items whose exact words it holds, and whether nothing beside those words changes them.
    items: tuple[int, ...] = ()
    is_exact: bool = False
    # The agent's own words in it.
    prose: str = ""
    # What stands apart from its text: a status, a cell, a word on the work.
    comments: list[str] = []

    @property
    def is_heading(self) -> bool:
        return self.block.kind is BlockKind.HEADING


def read_statements(reply: str, wordings: Sequence[Wording], handoff: Handoff) -> list[Statement]:
    screen = read_screen(reply)
    found = find_quotations([*wordings, *_own_wordings()], screen, handoff.source)
    screen.set_aside(Aside(echo.start, echo.end) for echo in found if min(echo.items) >= len(wordings))
    quotations = [quotation for quotation in found if max(quotation.items) < len(wordings)]
    blocks = read_blocks(screen, quotations, handoff.headings, handoff.labels)
    reader = _StatementReader(wordings, EdgeReader(handoff.labels, (block.passage for block in blocks)))
    return [statement for block in blocks for statement in reader.statements(block)]


@cache
def _own_wordings() -> list[Wording]:
    return [Wording(Item(Kind.NOTE, 0, text)) for text in own_texts()]


class _StatementReader:
    def __init__(self, wordings: Sequence[Wording], edges: EdgeReader) -> None:
        self.wordings = wordings
        self.edges = edges

    def statements(self, block: ScreenBlock) -> Iterator[Statement]:
        if block.kind is BlockKind.HEADING or Role.CHANGES in block.roles:
            items = tuple(index for quotation in block.passage.quotations for index in quotation.items)
            text = _with_id(block, CELL_JOINT.join([block.text, *block.notes]))
            yield Statement(text=text, block=block, roles=block.roles, items=items, prose=text)
            return
        notes = [self.edges.note(note) for note in block.notes]
        noted_roles = NO_ROLES.union(*(note.roles for note in notes))
        roles, clauses = noted_roles or block.roles, split_clauses(block)
        for number, clause in enumerate(clauses, start=1):
            passage = clause.passage
            if passage.quotations:
                statement = self._with_rule(passage, block, roles)
            elif len(clauses) == 1:
                statement = _without_rule(passage, block, roles, block.in_list)
            elif passage.ends_with(":"):
                statement = Statement(text=passage.text, block=block, roles=label_roles(passage.text), labelled=True)
                statement.prose = passage.text
            else:
                statement = _without_rule(passage, block, roles, clause.is_marked or number < len(clauses))
            if statement.labelled:
                roles = statement.roles or roles
            if len(clauses) == 1:
                statement.number = block.first_line.number
            if number == 1:
                statement.comments += [note.comment for note in notes if note.comment]
            if words(statement.text) or statement.comments:
                yield statement

    def _with_rule(self, passage: Passage, block: ScreenBlock, roles: Roles) -> Statement:
        rule = passage.quotations[0]
        is_excluded = all(self.wordings[index].item.excluded for index in rule.items)
        lead: Edge | None
        if is_excluded and is_ban(passage.lead):
            # The heading "Do not" has moved into its item.
            lead = Edge(frozenset({Role.EXCLUDED}))
        else:
            in_paragraph = block.kind is BlockKind.PARAGRAPH or block.first_line.marker == MESSAGE_BULLET
            lead = self.edges.lead(passage.lead, rule.text, in_paragraph)
        tail = self.edges.tail(passage.tail, rule.text, block.kind is BlockKind.ROW)
        edges = [edge for edge in (lead, tail) if edge]
        own = NO_ROLES.union(*(edge.roles for edge in edges))
        if lead is None:
            own = own or only_roles(split_label(passage.lead)[0])
        else:
            passage = passage.with_lead("")
        if tail and tail.comment:
            passage = Passage((passage.lead, ""), passage.quotations)
        return Statement(
            text=passage.text.rstrip(CELL_JOINT),
            block=block,
            roles=own or roles,
            listed=bool(own & REQUIRED_ROLES) or (block.in_list and bool(roles & REQUIRED_ROLES)),
            labelled=bool(own),
            items=rule.items,
            is_exact=lead is not None and tail is not None,
            prose=passage.prose,
            comments=[edge.comment for edge in edges if edge.comment],
        )


def _with_id(block: ScreenBlock, text: str) -> str:
    """For prose, whose id says which rule it is about."""
    identifier = block.first_line.id
    if not identifier or identifier in block.notes:
        return text
    return f"{identifier}: {text}".removesuffix(": ")


def _without_rule(passage: Passage, block: ScreenBlock, roles: Roles, in_list: bool) -> Statement:
    text = passage.text
    label, rest = split_label(text)
    if not label and block.kind is BlockKind.ROW:
        label, _, rest = text.partition(CELL_JOINT)
    own = named_roles(label) if words(rest) else NO_ROLES
    if own:
        text, roles, in_list = rest, own, True
    listed = in_list and bool(roles & REQUIRED_ROLES)
    prose = _with_id(block, text)
    return Statement(text=text, block=block, roles=roles, listed=listed, labelled=bool(own), prose=prose)
