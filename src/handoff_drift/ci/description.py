"""What a pull request's description holds: a checklist with the rules and the local history, or a plain handoff."""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property

from markdown_it import MarkdownIt

from handoff_drift.ci.carried import CarriedTerms, decode_terms
from handoff_drift.ci.checklist import DESCRIPTION, HISTORY_BLOCK, TERMS_BLOCK, TITLE
from handoff_drift.errors import DriftError
from handoff_drift.handoff.handoff import Handoff
from handoff_drift.handoff.parse import parse_handoff
from handoff_drift.words.tables.structure import Role

_MOST_CLAIMS = 50
_RULE_HEADINGS = frozenset({Role.CRITERION, Role.CONSTRAINT, Role.REJECTED})
# A checklist of format 1 holds the handoff's source, with a backslash inside whatever looks like a workflow command.
_SOURCE_BLOCK = "markdown drift-handoff"
_SOURCE_ESCAPE = r"(?m)(^[^\S\n]*:(?=\\*:)|##(?=\\*\[))\\"


class Description:
    def __init__(self, text: str, is_cut: bool) -> None:
        self._text = text
        self._is_cut = is_cut
        tokens = MarkdownIt("commonmark").disable("inline").parse(text)
        self._fences = [token for token in tokens if token.type == "fence"]

    @property
    def self_reported(self) -> list[str]:
        return (self._last_block(HISTORY_BLOCK) or "").splitlines()[:_MOST_CLAIMS]

    @cached_property
    def carried(self) -> CarriedTerms | None:
        block = self._last_block(TERMS_BLOCK)
        if block is None and self._holds_broken_checklist():
            raise DriftError(
                "The description holds a checklist whose rules cannot be read, as when it is indented, put in a code "
                "block or has lost its blank lines. Paste it as `drift verify --format markdown` writes it."
            )
        try:
            return None if block is None else decode_terms(block)
        except DriftError:
            if self._is_cut:
                return None
            raise

    def handoff(self, headings: Mapping[str, Sequence[str]]) -> Handoff | None:
        """JSON shows whether it is whole. Half of any other handoff would pass for all of it."""
        if self.carried:
            return self.carried.handoff()
        if self._is_cut:
            return None
        if (source := self._last_block(_SOURCE_BLOCK)) is not None:
            return parse_handoff(re.sub(_SOURCE_ESCAPE, r"\1", source), DESCRIPTION, headings)
        # A checklist quotes the items, but is no handoff.
        for source in [self._text.partition(TITLE)[0], *self._blocks("markdown", "md", "")]:
            handoff = parse_handoff(source, DESCRIPTION, headings)
            if handoff.required and (_names_rules(handoff) or _lists_files(handoff)):
                return handoff
        return None

    def may_be_ordinary(self, handoff: Handoff) -> bool:
        """Many teams' descriptions have "Changes" and "Acceptance criteria" that nobody meant as a handoff."""
        if handoff.path != DESCRIPTION or self._blocks(TERMS_BLOCK, _SOURCE_BLOCK):
            return False
        if handoff.has_template_heading:
            return False
        return not (_names_rules(handoff) and _lists_files(handoff))

    def _holds_broken_checklist(self) -> bool:
        """Taken for plain text, it would be no handoff, or one with the wrong rules."""
        opens_block = any(f"```{info}" in self._text for info in (TERMS_BLOCK, _SOURCE_BLOCK))
        return TITLE in self._text and opens_block and not self._blocks(_SOURCE_BLOCK)

    def _blocks(self, *infos: str) -> list[str]:
        return [fence.content for fence in self._fences if fence.info.strip() in infos]

    def _last_block(self, info: str) -> str | None:
        return next(reversed(self._blocks(info)), None)


def _names_rules(handoff: Handoff) -> bool:
    return any(heading.roles & _RULE_HEADINGS for heading in handoff.headings)


def _lists_files(handoff: Handoff) -> bool:
    """Under Done or "Files changed": a bare "Changes" is in most descriptions."""
    return bool(handoff.done_paths) and any(Role.DONE in heading.roles for heading in handoff.headings)
