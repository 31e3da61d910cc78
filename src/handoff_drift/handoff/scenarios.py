"""Joins the steps of a Given/When/Then scenario into one block."""

from msgspec.structs import replace

from handoff_drift.outline.block import Block, BlockKind, walk
from handoff_drift.words.sentences import mask_code, without_checkbox
from handoff_drift.words.tables.rules import STEPS, Step

_ORDER = (Step.SCENARIO, Step.GIVEN, Step.WHEN, Step.THEN)


def join_scenarios(blocks: list[Block]) -> list[Block]:
    """The later steps, and a list or fence that a step introduces, become the children of the first."""
    joined: list[Block] = []
    start = 0
    while start < len(blocks):
        end = _scenario_end(blocks, start)
        first, *rest = blocks[start:end]
        joined.append(replace(first, children=first.children + rest) if rest else first)
        start = end
    return joined


def is_scenario(text: str) -> bool:
    return _opening(text) in (Step.SCENARIO, Step.GIVEN, Step.WHEN) and Step.THEN in STEPS.tags(mask_code(text))


def _scenario_end(blocks: list[Block], start: int) -> int:
    """One past the last step. Steps that reach no Then are no scenario, and each stands alone."""
    step = blocks[start]
    if step.kind is BlockKind.CODE or _opening(step.text) not in (Step.SCENARIO, Step.GIVEN, Step.WHEN):
        return start + 1
    reached, end = _furthest(step), start + 1
    while end < len(blocks):
        block = blocks[end]
        if _follows(_opening(block.text), reached):
            step, reached = block, max(reached, _furthest(block))
        elif not _is_introduced(block, step):
            break
        end += 1
    return end if _ORDER[reached] is Step.THEN else start + 1


def _follows(step: Step | None, reached: int) -> bool:
    if step in (Step.AND, Step.THEN):
        return True
    return step is not None and _ORDER.index(step) > reached


def _is_introduced(block: Block, step: Block) -> bool:
    """By "Then it creates:", or by a "Then" on a line of its own. A fence belongs to any step."""
    if block.kind is BlockKind.CODE:
        return True
    if step.kind is not BlockKind.PARAGRAPH or block.kind is BlockKind.PARAGRAPH:
        return False
    return step.text.rstrip("*_").endswith(":") or STEPS.whole(step.text) is not None


def _opening(text: str) -> Step | None:
    return STEPS.opening(without_checkbox(text))


def _furthest(block: Block) -> int:
    """The place in _ORDER of the last step that the block holds."""
    steps = {step for inner in walk([block]) for step in STEPS.tags(mask_code(inner.text))}
    if Step.THEN in steps:
        return _ORDER.index(Step.THEN)
    opening = _opening(block.text)
    return _ORDER.index(opening) if opening in _ORDER else 0
