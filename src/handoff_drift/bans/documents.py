"""The bans of a Markdown file of standing instructions, such as CLAUDE.md."""

from collections.abc import Iterator

from handoff_drift.bans.ban import Ban, Force, PathBan, TextBan
from handoff_drift.bans.headings import heading_lead
from handoff_drift.bans.known_commands import MARKED_PROGRAMS
from handoff_drift.bans.orders import VERBS
from handoff_drift.bans.origin import Origin
from handoff_drift.bans.prohibitions import MARKERS
from handoff_drift.bans.read import read_bans
from handoff_drift.bans.tokens import tags_of, tokenise
from handoff_drift.errors import DriftError
from handoff_drift.outline.block import Block, BlockKind
from handoff_drift.outline.markdown import parse_blocks
from handoff_drift.words.sentences import ends_in_colon
from handoff_drift.words.tables.bans import BanWord

# A shorter lead-in is a label of its own, such as "Good:".
_FEWEST_WORDS = 3
_OF_AN_ORDER = VERBS | MARKERS | {BanWord.NEXT_CLAUSE, BanWord.ALLOWED}


def document_bans(text: str, origin: Origin) -> list[Ban]:
    try:
        blocks = parse_blocks(text, origin.file or "")
    except DriftError:
        # A fence that is never closed, say. The agent reads the lines all the same.
        blocks = [Block(BlockKind.CODE, 0, text)]
    return list(_bans(blocks, "", origin))


def _bans(blocks: list[Block], heading: str, origin: Origin) -> Iterator[Ban]:
    lead_in = ""
    for at, block in enumerate(blocks):
        follows_heading = at > 0 and blocks[at - 1].kind is BlockKind.HEADING
        text = block.text or " | ".join(cell.text for cell in block.cells)
        own_lead_in = _as_lead_in(text, heading if follows_heading else "")
        if block.kind is BlockKind.HEADING:
            heading, lead_in = own_lead_in or text, ""
        if block.kind is BlockKind.CODE:
            yield from _fenced_bans(block, heading if follows_heading else lead_in, origin)
            lead_in = ""
            continue
        yield from _rule_bans(text, block.line, (lead_in or heading) if block.is_listed else "", origin)
        yield from (TextBan(text, block.line, Force.FIRM, forbidden) for forbidden in block.forbid)
        yield from _bans(block.children, own_lead_in, origin)
        if block.kind is BlockKind.PARAGRAPH:
            lead_in = own_lead_in


def _fenced_bans(fence: Block, lead_in: str, origin: Origin) -> Iterator[Ban]:
    """Rules stand in drawings of the folder tree too. Under "Never run:", a comment may turn to what is right."""
    lists_bans = bool(heading_lead(lead_in))
    for number, line in enumerate(fence.text.split("\n"), fence.line + 1):
        lists_bans = lists_bans and not (line.startswith("#") and number > fence.line + 1)
        if lists_bans and line.removeprefix("$ ").partition(" ")[0] in MARKED_PROGRAMS:
            yield from _rule_bans(f"`{line.partition('#')[0].strip()}`", number, lead_in, origin)
        else:
            yield from _rule_bans(line.strip(" │├└─"), number, "", origin)


def _as_lead_in(text: str, heading_above: str) -> str:
    """Empty if it is none. Under "Forbidden", a mere "These lose work:" leaves the list to the heading."""
    is_bold = text.endswith("**") and text.count("**") == 2
    if not ends_in_colon(text) and not is_bold:
        return ""
    is_sentence = not is_bold and len(text.split()) >= _FEWEST_WORDS
    if is_sentence and heading_lead(heading_above) and not tags_of(tokenise(text)) & _OF_AN_ORDER:
        return heading_above
    return text


def _rule_bans(text: str, line: int, heading: str, origin: Origin) -> list[Ban]:
    bans = read_bans(text, origin, heading, line)
    return [ban for ban in bans if not _is_for_one_occasion(ban, len(bans), origin)]


def _is_for_one_occasion(ban: Ban, bans_in_rule: int, origin: Origin) -> bool:
    """No project forbids all changes for good: such a line is a step of a procedure, or a contrast with another ban."""
    if not isinstance(ban, PathBan) or not ban.stops_all_work:
        return False
    return not ban.confines or bans_in_rule > 1 or bool(origin.folder)
