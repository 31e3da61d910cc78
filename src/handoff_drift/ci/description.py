"""What a pull request's description holds: a handoff, plain or inside a checklist, and self-reported history."""

from collections.abc import Mapping, Sequence

from markdown_it import MarkdownIt

from handoff_drift.ci.checklist import DESCRIPTION, HANDOFF_BLOCK, HISTORY_BLOCK, TITLE, unpacked
from handoff_drift.handoff.handoff import REQUIRED_KINDS, Handoff
from handoff_drift.handoff.parse import parse_handoff

_MOST_CLAIMS = 50
_TEMPLATE_HEADINGS = ({"goal", "criterion"}, {"decision", "rejected"})


class Description:
    def __init__(self, text: str) -> None:
        self.text = text
        tokens = MarkdownIt("commonmark").disable("inline").parse(text)
        self._fences = [(token.info.strip(), token.content) for token in tokens if token.type == "fence"]

    def _blocks(self, *infos: str) -> list[str]:
        return [content for info, content in self._fences if info in infos]

    @property
    def self_reported(self) -> list[str]:
        return "".join(self._blocks(HISTORY_BLOCK)[-1:]).splitlines()[:_MOST_CLAIMS]

    def handoff(self, headings: Mapping[str, Sequence[str]]) -> Handoff | None:
        if carried := self._blocks(HANDOFF_BLOCK):
            return parse_handoff(unpacked(carried[-1]), DESCRIPTION, headings)
        # A checklist quotes the items, but is no handoff.
        for source in [self.text.partition(TITLE)[0], *self._blocks("markdown", "md", "")]:
            handoff = parse_handoff(source, DESCRIPTION, headings)
            if handoff.required and (_names_rules(handoff) or _lists_files(handoff)):
                return handoff
        return None

    def may_be_ordinary(self, handoff: Handoff) -> bool:
        """Many teams' descriptions have "Changes" and "Acceptance criteria" that nobody meant as a handoff."""
        if handoff.path != DESCRIPTION or self._blocks(HANDOFF_BLOCK):
            return False
        roles = [heading.roles for heading in handoff.headings]
        has_template_heading = any(pair <= own for own in roles for pair in _TEMPLATE_HEADINGS)
        return not has_template_heading and not (_names_rules(handoff) and _lists_files(handoff))


def _names_rules(handoff: Handoff) -> bool:
    return any(heading.roles.intersection(REQUIRED_KINDS) for heading in handoff.headings)


def _lists_files(handoff: Handoff) -> bool:
    """Under Done or "Files changed": a bare "Changes" is in most descriptions."""
    return bool(handoff.done_paths) and any("done" in heading.roles for heading in handoff.headings)
