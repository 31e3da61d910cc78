"""The bans of a Markdown file of standing instructions, such as CLAUDE.md."""

from collections.abc import Iterator

from handoff_drift.bans.ban import Ban, Force, PathBan, TextBan
from handoff_drift.bans.origin import Origin
from handoff_drift.bans.read import bans_all_changes, read_bans
from handoff_drift.errors import DriftError
from handoff_drift.outline.block import Block, BlockKind
from handoff_drift.outline.markdown import parse_blocks


def document_bans(text: str, origin: Origin) -> list[Ban]:
    try:
        blocks = parse_blocks(text, origin.file or "")
    except DriftError:
        # A fence that is never closed, say. The agent reads the lines all the same.
        blocks = [Block(BlockKind.CODE, 0, text)]
    return list(_bans(blocks, "", origin))


def _bans(blocks: list[Block], heading: str, origin: Origin) -> Iterator[Ban]:
    lead_in = ""
    for block in blocks:
        if block.kind is BlockKind.HEADING:
            heading, lead_in = block.text, ""
        if block.kind is BlockKind.CODE:
            # Rules also stand in drawings of the folder tree, and in lists of commands not to run.
            for number, line in enumerate(block.text.split("\n"), block.line + 1):
                yield from _rule_bans(line.strip(" │├└─"), number, "", origin)
            continue
        text = block.text or " | ".join(cell.text for cell in block.cells)
        yield from _rule_bans(text, block.line, (lead_in or heading) if block.is_listed else "", origin)
        yield from (TextBan(text, block.line, Force.FIRM, forbidden) for forbidden in block.forbid)
        yield from _bans(block.children, text if _is_lead_in(text) else "", origin)
        if block.kind is BlockKind.PARAGRAPH:
            lead_in = text if _is_lead_in(text) else ""


def _is_lead_in(text: str) -> bool:
    return text.rstrip("*_ ").endswith(":") or (text.endswith("**") and text.count("**") == 2)


def _rule_bans(text: str, line: int, heading: str, origin: Origin) -> list[Ban]:
    bans = read_bans(text, origin, heading, line)
    return [ban for ban in bans if not _is_for_one_occasion(ban, len(bans), origin)]


def _is_for_one_occasion(ban: Ban, bans_in_rule: int, origin: Origin) -> bool:
    """No project forbids all changes for good: such a line is a step of a procedure, or a contrast with another ban."""
    if not isinstance(ban, PathBan) or not bans_all_changes(ban):
        return False
    return not any("/" in glob for glob in ban.spared) or bans_in_rule > 1 or bool(origin.folder)
