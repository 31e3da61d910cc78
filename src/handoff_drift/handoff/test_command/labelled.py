"""Everything that stands under a label such as "Test command"."""

from collections.abc import Iterator

from handoff_drift.handoff.test_command.fences import UnclearCommandError, fence_lines, in_turn, whole_fence
from handoff_drift.handoff.test_command.inline import inline_commands
from handoff_drift.handoff.test_command.programs import is_known, is_unmarked_command, looks_like_command
from handoff_drift.outline.block import Block, BlockKind
from handoff_drift.outline.sections import Section
from handoff_drift.words.roles import only_roles
from handoff_drift.words.sentences import CODE_SPAN, split_label
from handoff_drift.words.tables.structure import TEST_LABELS, Role


def labelled_command(sections: list[Section], source: str) -> str | None:
    """The label "Test command" outranks a looser one such as "Tests", and Current state outranks other sections."""
    reader = _LabelReader(source)
    current = [section for section in sections if section.roles & {Role.STATE, Role.TESTS}]
    commands = [command for section in current for command in reader.strict(section)]
    if not commands:
        commands = [command for section in sections for command in reader.strict(section) if is_known(command)]
    if not commands:
        commands = [command for section in current if Role.STATE in section.roles for command in reader.loose(section)]
    return in_turn(list(dict.fromkeys(commands))) if commands else None


class _LabelReader:
    def __init__(self, source: str) -> None:
        self._source = source

    def strict(self, section: Section) -> Iterator[str]:
        if TEST_LABELS.opening(section.heading.text):
            yield from self._body(section.blocks)
        yield from self._in_blocks(section.blocks)

    def _in_blocks(self, blocks: list[Block]) -> Iterator[str]:
        for at, block in enumerate(blocks):
            label, rest = _label_and_rest(block)
            if not TEST_LABELS.opening(label):
                yield from self._in_blocks(block.children)
                continue
            if rest.strip():
                yield from inline_commands(rest, self._source)
            if block.children:
                yield from self._body(block.children)
            elif not rest.strip() or rest.rstrip().endswith(":"):
                yield from self._body(blocks[at + 1 : at + 2], after_command=bool(rest.strip()))

    def loose(self, section: Section) -> Iterator[str]:
        """ "Tests: `pytest -q` passes" gives a command, and "Tests: `test_login` fails" does not."""
        for block in section.blocks:
            label, rest = _label_and_rest(block)
            span = CODE_SPAN.match(rest)
            starts_with_command = (" " in span[2] or is_known(span[2])) if span else is_known(rest)
            if Role.TESTS in only_roles(label) and starts_with_command:
                yield from inline_commands(rest, self._source)

    def _body(self, blocks: list[Block], after_command: bool = False) -> Iterator[str]:
        """The commands that follow one another under a label. Prose ends them."""
        has_begun = has_ended = after_command
        for block in blocks:
            if block.kind is BlockKind.CODE:
                doubtful = next(filter(looks_like_command, fence_lines(block.text)), None)
                if has_ended and doubtful:
                    raise UnclearCommandError(f"`{doubtful}`, in a later code block, may or may not be a part of it")
                commands = [whole_fence(block.text)] if doubtful or not has_begun else []
            elif has_ended:
                commands = []
            else:
                commands = [*self._entry_commands(block, is_first=not has_begun), *self._body(block.children)]
                has_ended = has_begun and not commands and not block.is_listed
            yield from filter(None, commands)
            has_begun = has_begun or any(commands)

    def _entry_commands(self, block: Block, is_first: bool) -> list[str]:
        """An entry gives commands if it opens with one, perhaps after a label of its own such as "Backend"."""
        rest = _label_and_rest(block)[1]
        span = CODE_SPAN.search(rest)
        if span is None:
            gives_command = is_unmarked_command(rest) or (looks_like_command(rest) and (is_first or block.is_listed))
        elif block.is_listed or is_first:
            gives_command = any(_is_command(found[2]) for found in CODE_SPAN.finditer(rest)) or rest == span[0]
        else:
            gives_command = span.start() == 0 and _is_command(span[2])
        return inline_commands(rest, self._source) if gives_command else []


def _is_command(code: str) -> bool:
    return looks_like_command(code) or (code[:1].islower() and " " in code and "=" not in code)


def _label_and_rest(block: Block) -> tuple[str, str]:
    if len(block.cells) > 1 and "`" not in block.cells[0].text:
        return block.cells[0].text, " — ".join(cell.text for cell in block.cells[1:])
    if block.kind is BlockKind.CODE:
        return "", ""
    return split_label(block.text or " — ".join(cell.text for cell in block.cells))
