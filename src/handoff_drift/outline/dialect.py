"""Markdown as people and agents write it: markdown-it's block rules, with labels and tags as headings."""

import re
from functools import cache

from markdown_it import MarkdownIt, rules_block
from markdown_it.rules_block import StateBlock

from handoff_drift.outline.block import BOLD_LABEL, PLAIN_LABEL
from handoff_drift.text.patterns import lazy_pattern
from handoff_drift.words.roles import only_roles
from handoff_drift.words.rules import states_a_rule
from handoff_drift.words.sentences import ID, split_label
from handoff_drift.words.tables.rules import RULE_OPENINGS, STEPS, RuleWord, Step

MAX_LIST_DEPTH = 20
# The type of the token for a line that acts as a heading.
LABEL_TOKEN = "label"

_TAG_LEVEL = 2
_LONGEST_ELEMENT = 10
_LAYOUT_TAGS = ("details", "div", "p", "br")
_LONGEST_BARE_TITLE = 60
_TAG_LINE = lazy_pattern(r"<(?P<closes>/?)(?P<name>[A-Za-z][\w-]*)(?:\s[^<>]*)?>(?:(?P<text>.*)</(?P=name)>)?")
_TAG_AND_TEXT = lazy_pattern(r"<([A-Za-z][\w-]*)>[^<]")
_DETAILS = lazy_pattern(r"^<details[^<>]*>\s*(?=<summary)")
_BOLD_TAG = lazy_pattern(r"</?(?:b|strong|h[1-6])>")
_BOLD_LINE = lazy_pattern(r"[^\w*`>#|+-]{0,3}(\*\*|__)((?:(?!\1).)+)\1\s*(?:\([^)]*\))?[:：]?")
_ENTRY_START = lazy_pattern(
    rf"\[[ xX]\] |[☐☑☒✅❌] ?\w|\(?[a-z]\) |\(\d+\) |\**{ID}\**[:.)]\** |\d+(?:\.\d+)+\.? [A-ZА-Я](?![A-Z]?[Bb]\b)"
)
_COMPARISON = lazy_pattern(r">=|> ?\d+(?![.)] |\d)")


@cache
def block_parser() -> MarkdownIt:
    parser = MarkdownIt("zero", {"html": True, "maxNesting": 2 * MAX_LIST_DEPTH + 10})
    parser.enable(["table", "fence", "blockquote", "hr", "list", "html_block", "heading", "lheading"])
    parser.disable(["inline", "text_join"])
    rules = parser.block.ruler
    ends = ["paragraph", "blockquote"]
    rules.at("html_block", _comment_or_tag, {"alt": ends})
    rules.at("blockquote", _quote, {"alt": [*ends, "list"]})
    rules.at("list", _list, {"alt": ends})
    rules.before("paragraph", LABEL_TOKEN, _label, {"alt": ends})
    return parser


# markdown-it calls each rule below in two ways. With `silent`, it only asks whether the line ends the paragraph above.


def _comment_or_tag(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """HTML blocks would swallow the list under <acceptance_criteria>, so such tags act as headings."""
    line = _line(state, start)
    if line.startswith("<!--"):
        return rules_block.html_block(state, start, end, silent)
    if not line.startswith("<") or not _starts_its_line(state, start):
        return False
    lines = _wrapped_element(state, start, end) or [line]
    tag = _TAG_LINE.fullmatch(_DETAILS.sub("", " ".join(lines)))
    if not tag:
        return False
    if tag["text"] and tag["name"] != "summary" and not only_roles(tag["name"]):
        return False
    if not silent:
        _push_tag(state, start, tag)
        state.line = start + len(lines)
    return True


def _wrapped_element(state: StateBlock, start: int, end: int) -> list[str]:
    """The lines of an element whose text starts right after its tag: "<done>It runs" and "twice</done>"."""
    opening = _TAG_AND_TEXT.match(_line(state, start))
    if not opening:
        return []
    lines = []
    for number in range(start, min(end, start + _LONGEST_ELEMENT)):
        lines.append(_line(state, number))
        if lines[-1].endswith(f"</{opening[1]}>"):
            return lines
    return []


def _push_tag(state: StateBlock, number: int, tag: re.Match[str]) -> None:
    name, text = tag["name"], tag["text"]
    if name == "task":
        state.env["in_task"] = not tag["closes"]
    if name == "done" and state.env.get("in_task"):
        # In GSD's plans it holds the task's criteria.
        name = "done when"
    if name in _LAYOUT_TAGS:
        return
    if name == "summary" and text:
        _push(state, number, LABEL_TOKEN, _BOLD_TAG.sub("", text), BOLD_LABEL)
        return
    if not tag["closes"]:
        _push(state, number, LABEL_TOKEN, name, _TAG_LEVEL)
    if text:
        _push(state, number, "inline", text)
    if text or tag["closes"]:
        _push(state, number, LABEL_TOKEN, "", _TAG_LEVEL)


def _quote(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """In a list, "> 5 retries" is a comparison."""
    if state.blkIndent and _COMPARISON.match(_line(state, start)):
        return False
    return rules_block.blockquote(state, start, end, silent)


def _list(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """CommonMark joins far-indented bullets into one entry. People mean a list."""
    indent, state.listIndent = state.listIndent, -1
    found = rules_block.list_block(state, start, end, silent)
    state.listIndent = indent
    return found


def _label(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A bold line or "Rejected:" acts as a heading, and a line with its own label or id starts an entry."""
    if state.sCount[start] >= state.blkIndent > 0:
        return False
    line = _line(state, start)
    if silent:
        return _ends_paragraph(line)
    level = _label_level(line)
    if level:
        _push(state, start, LABEL_TOKEN, line, level)
        state.line = start + 1
    return bool(level)


def _ends_paragraph(line: str) -> bool:
    if _is_bold_title(line) or _ENTRY_START.match(line):
        return True
    label, rest = split_label(line)
    if not label:
        return False
    if STEPS.whole(label) is Step.SCENARIO:
        return True
    if only_roles(label):
        return not rest or not label[0].islower()
    return line.startswith("**") and not label[0].islower()


def _label_level(line: str) -> int | None:
    label, rest = split_label(line)
    if _is_step(line):
        return None
    if _is_bold_title(line):
        return BOLD_LABEL
    is_bare_title = line[-1:].isalpha() and len(line) < _LONGEST_BARE_TITLE and only_roles(line)
    return PLAIN_LABEL if (label and not rest) or is_bare_title else None


def _is_bold_title(line: str) -> bool:
    bold = _BOLD_LINE.fullmatch(line)
    if not bold or bold[2].endswith((".", "!")):
        return False
    return RULE_OPENINGS.opening(line) is not RuleWord.ORDER or not states_a_rule(line)


def _is_step(line: str) -> bool:
    """A line of a scenario, such as "**Then** it creates:", is no label for the list under it."""
    step = STEPS.opening(line)
    if step in (Step.WHEN, Step.AND):
        return bool(STEPS.whole(line) or (STEPS.whole(line.partition(" ")[0]) and line.startswith("**")))
    return step in (Step.GIVEN, Step.THEN)


def _line(state: StateBlock, number: int) -> str:
    return state.src[state.bMarks[number] + state.tShift[number] : state.eMarks[number]].rstrip()


def _starts_its_line(state: StateBlock, number: int) -> bool:
    start = state.bMarks[number] + state.tShift[number]
    return not state.src[state.src.rfind("\n", 0, start) + 1 : start].strip(" \t>")


def _push(state: StateBlock, number: int, kind: str, text: str, level: int = 0) -> None:
    token = state.push(kind, f"h{level}", 0)
    token.content, token.map = text, [number, number + 1]
