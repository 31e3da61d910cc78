"""Rewrites the headings, lists and tables of HTML, XML and wiki markup as Markdown's.

Replies mix these with Markdown, and their rules hold such text as `Vec<u8>`, so a real parser would lose words.
"""

import re

from handoff_drift.text.patterns import lazy_pattern
from handoff_drift.words.sentences import mask_code

_BLOCK_NAMES = (
    "h[1-6]|summary|[uod]l|li|d[td]|table|t[rdh]|thead|tbody|p|div|br|hr|input|pre|blockquote|details|section"
    "|html|head|body|meta|!doctype"
)
_OPENS_AS_HTML = lazy_pattern(rf"(?im)^[ \t]*<(?:{_BLOCK_NAMES})[ >]|<br ?/?>$|</li>")
_BLOCK_TAG = lazy_pattern(rf"(?i)<(/?)({_BLOCK_NAMES})(?: [^<>]{{0,500}}|/)?>\s*")
_DEEPEST_LIST = 20
_BBCODE = lazy_pattern(r"\[(/?)(list|\*|[biu]|code|s|h[1-6])(?:=\w+)?\]")
_BBCODE_NAMES = {"list": "ul", "*": "li"}
_XML_LEAF = lazy_pattern(
    r"(?m)^([ \t]*)<([A-Za-z][\w-]*)( [^<>\n]{0,500})?>(.+(?:\n[ \t]*[^\s<*-].*){0,9}?)</\2>[ \t]*$"
)
_XML_PARENT = lazy_pattern(r"(?m)^[ \t]*<(?:([A-Za-z][\w-]*)( [^<>\n]{0,500})?|[/?][^<>\n]{0,100})>[ \t]*$")
_ATTRIBUTE_VALUE = lazy_pattern(r'="([^"]*)"')
# Jira, MediaWiki and AsciiDoc, then LaTeX.
_LINE_FORMS = (
    (r"^h[1-6]\. (?=\S)", "## "),
    (r"^={2,6} ?([^\W\d][\w ,-]*)=*$", r"## \1"),
    (r"^\{(?:code|noformat|quote|panel)(?::\w+)?\}$", ""),
    (r"^\\(?:sub)*section\*?\{(.*)\}$", r"## \1"),
    (r"^[ \t]*\\(?:begin|end)\{\w+\}$", ""),
    (r"^([ \t]*)\\item ", r"\1- "),
)


def as_markdown(text: str) -> str:
    if "[/" in text:
        text = _BBCODE.sub(lambda tag: f"<{tag[1]}{_BBCODE_NAMES.get(tag[2], tag[2])}>", text)
    if "<" in text and _OPENS_AS_HTML.search(mask_code(text)):
        text = _from_html(text)
    return text


def with_markdown_lines(text: str) -> str:
    """For the forms that take a line each. Inline tags must be gone."""
    if "<" in text:
        text = _XML_PARENT.sub(_xml_heading, _XML_LEAF.sub(_xml_entry, text))
    for pattern, replacement in _LINE_FORMS:
        text = re.sub(pattern, replacement, text, flags=re.MULTILINE)
    return text


def _from_html(text: str) -> str:
    # Its table of entities takes over a millisecond to load.
    from html import unescape

    layout = _HtmlLayout()
    pieces, at = [], 0
    for tag in _BLOCK_TAG.finditer(mask_code(text)):
        pieces.append(unescape(text[at : tag.start()].rstrip()))
        pieces.append(layout.closed(tag[2].lower()) if tag[1] else layout.opened(tag[2].lower()))
        if "line-through" in tag[0]:
            pieces.append("~~")
        at = tag.end()
    return "".join([*pieces, unescape(text[at:])])


class _HtmlLayout:
    """What each tag becomes, given the lists and the table row that are open."""

    def __init__(self) -> None:
        self.list_depth = 0
        self.in_row = False

    def opened(self, name: str) -> str:
        if name in ("ul", "ol"):
            self.list_depth += 1
            return ""
        if name in ("li", "dd"):
            return "\n" + "- ".rjust(2 * min(self.list_depth, _DEEPEST_LIST))
        if name == "tr":
            self.in_row = True
            return "\n|"
        if name in ("summary", "dt") or name[1:].isdigit():
            return "\n\n## "
        return self._break(name)

    def closed(self, name: str) -> str:
        if name in ("ul", "ol"):
            self.list_depth = max(self.list_depth - 1, 0)
        if name in ("td", "th"):
            return " |"
        if name == "tr":
            self.in_row = False
            return ""
        return self._break(name)

    def _break(self, name: str) -> str:
        if self.list_depth or self.in_row or name in ("li", "dd", "input", "thead", "tbody"):
            return " "
        return "\n" if name == "br" else "\n\n"


def _xml_entry(element: re.Match[str]) -> str:
    indent, name, attributes, content = element.groups("")
    return f"{indent}- {_xml_label(name, attributes)} {content}"


def _xml_heading(tag: re.Match[str]) -> str:
    name, attributes = tag.groups("")
    return _xml_label(name, attributes) if name else ""


def _xml_label(name: str, attributes: str) -> str:
    """The values stay, since one may say that the entry was dropped."""
    values = [f"({value})" for value in _ATTRIBUTE_VALUE.findall(attributes)]
    return " ".join([name.replace("_", " "), *values]) + ":"
