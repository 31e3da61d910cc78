"""Cuts the blocks into sections, and gives each the roles that its headings name."""

import re

from msgspec import Struct

from handoff_drift.outline.markdown import BOLD_LABEL, PLAIN_LABEL, Block
from handoff_drift.words.lexicon import Lexicon, words
from handoff_drift.words.roles import heading_roles, is_withdrawn, only_roles
from handoff_drift.words.sentences import ID, split_label

RULES = frozenset({"criterion", "requirement", "constraint", "excluded"})
CHOICE_ROLES = frozenset({"rejected", "attempt", "decision"})
ITEM_ROLES = RULES | CHOICE_ROLES | {"goal"}

_OTHER = frozenset({"other"})
_TASK_TITLE = re.compile(rf"\W*{ID}\W*[:.—–-]\s")


class Section(Struct):
    heading: Block
    roles: frozenset[str]
    # False where the roles come from a heading above.
    named: bool
    # The heading names one approach, and the blocks are its reasons.
    is_option: bool = False
    blocks: list[Block] = []


def split_sections(blocks: list[Block], extra_headings: Lexicon[str]) -> list[Section]:
    titles = [block for block in blocks if block.kind == "heading" and block.level == 1]
    sections = [Section(Block("heading", 0), frozenset(), named=False)]
    open_sections: list[Section] = []
    for block in blocks:
        if block.kind != "heading":
            sections[-1].blocks.append(block)
            continue
        own = _own_roles(block, extra_headings, is_title=titles == [block])
        if block.level >= BOLD_LABEL and _is_group_of(sections[-1], own):
            sections[-1].heading.level = min(sections[-1].heading.level, BOLD_LABEL - 1)
        while open_sections and open_sections[-1].heading.level >= block.level:
            open_sections.pop()
        parent = open_sections[-1] if open_sections else None
        if parent and parent.is_option:
            parent.blocks.append(Block("paragraph", block.line, block.text))
            continue
        sections.append(_section(block, own, parent))
        open_sections.append(sections[-1])
    return sections


def _is_group_of(previous: Section, own: frozenset[str]) -> bool:
    """A label straight under another label is a group inside it."""
    return previous.named and previous.heading.level >= BOLD_LABEL and not previous.blocks and not own


def _own_roles(heading: Block, extra_headings: Lexicon[str], is_title: bool) -> frozenset[str]:
    text = heading.text
    if extra := extra_headings.tags(text):
        return frozenset(extra)
    if is_title:
        return only_roles(text)
    if _TASK_TITLE.match(text):
        return only_roles(split_label(text)[1])
    label, rest = split_label(text)
    if rest and (roles := only_roles(label)):
        return roles
    roles = heading_roles(text)
    if heading.level == PLAIN_LABEL and len(words(text)) > 5:
        return roles & ITEM_ROLES
    if "other" in roles:
        # In "Context and boundaries" the bare word is too weak to make rules of the context.
        return heading_roles(text, bare=False) - {"other"} or roles & {"goal", "done", "state"} or _OTHER
    return roles


def _section(heading: Block, own: frozenset[str], parent: Section | None) -> Section:
    inherited = parent.roles if parent else frozenset()
    if parent and parent.heading.level > 1 and not _may_switch(heading, own, inherited):
        own = frozenset()
    if (own or inherited) & RULES and is_withdrawn(heading.text):
        own = _OTHER
    rest = split_label(heading.text)[1]
    names_one = bool(own) and own <= CHOICE_ROLES and rest not in ("", heading.text) and not heading_roles(rest)
    under_rejected = not own and bool(inherited) and inherited <= {"rejected", "attempt"}
    is_group = not heading.text or heading.text.rstrip("*_ ").endswith(":")
    is_option = (names_one and "decision" not in own) or (under_rejected and not is_group)
    return Section(heading, own or inherited, named=bool(own), is_option=is_option)


def _may_switch(heading: Block, own: frozenset[str], inherited: frozenset[str]) -> bool:
    """ "Tests" or "Done" inside the criteria is a group of criteria, and so is "Files" inside a ban."""
    if inherited & RULES:
        return bool(own & ITEM_ROLES) or (heading.level < BOLD_LABEL and own == _OTHER)
    if inherited and inherited <= {"rejected", "attempt"}:
        return bool(own & ITEM_ROLES or heading_roles(heading.text, bare=False))
    if "done" in inherited:
        return bool(own & ITEM_ROLES or own & {"next", "state"} or heading_roles(heading.text, bare=False))
    return True
