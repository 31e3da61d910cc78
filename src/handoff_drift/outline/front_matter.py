"""The lists in a file's front matter that hold rules or changed files, as GSD's plans and summaries have them.

They are read line by line. Agents write them, and often not as valid YAML: `[app/[id]/page.tsx]`, `- @scope/name`.
"""

from handoff_drift.outline.block import Block, BlockKind
from handoff_drift.outline.sections import Section
from handoff_drift.text.patterns import lazy_pattern
from handoff_drift.words.lexicon import words
from handoff_drift.words.roles import NO_ROLES, REQUIRED_ROLES, Roles, heading_roles
from handoff_drift.words.tables.structure import Role

_FRONT_MATTER = lazy_pattern(r"\s*---[ \t]*\n(?:#[^\n]*\n)*[\w-]+:(?:[^\n]*\n)+?(?:---|\.\.\.)[ \t]*(?=\n|\Z)")
_KEY = lazy_pattern(r"( *)([\w-]+):(?: +(.*))?")
_ENTRY = lazy_pattern(r" *- +(.*)")
_FLOW_ENTRY = lazy_pattern(r""" *("[^"]*"|'[^']*'|[^,]+)""")
_REMARK = lazy_pattern(r" +#.*")
# By the words of a key and of the key above it. A plan's `files_modified` is missing on purpose: those are planned.
_GSD_LISTS: dict[tuple[str, ...], Role] = {
    ("key", "files", "created"): Role.DONE,
    ("key", "files", "modified"): Role.DONE,
    ("key", "files", "deleted"): Role.DONE,
    ("key", "files", "removed"): Role.DONE,
    ("must", "haves", "truths"): Role.CRITERION,
}


def front_matter_end(source: str) -> int:
    """Some files open with two blocks of it."""
    end = 0
    while block := _FRONT_MATTER.match(source, end):
        end = block.end()
    return end


def front_matter_sections(source: str) -> list[Section]:
    sections: list[Section] = []
    top_key = ""
    for number, line in enumerate(source[: front_matter_end(source)].split("\n"), start=1):
        if key := _KEY.fullmatch(line.rstrip()):
            indent, name, value = key.groups("")
            top_key = top_key if indent else name
            roles = _nested_roles(top_key, name) if indent else heading_roles(name, bare=False) & REQUIRED_ROLES
            entries = [_entry(number, text) for text in _inline_entries(value)]
            sections.append(Section(Block(BlockKind.HEADING, number, name, level=2), roles, named=True, blocks=entries))
        elif sections and (entry := _ENTRY.fullmatch(line)):
            sections[-1].blocks.append(_entry(number, entry[1]))
        elif sections and sections[-1].blocks and line.startswith(" ") and not line.lstrip().startswith("#"):
            sections[-1].blocks[-1].text += line
    found = [section for section in sections if section.roles]
    for block in (block for section in found for block in section.blocks):
        block.text = _unquoted(" ".join(block.text.split()))
    return found


def _nested_roles(top_key: str, name: str) -> Roles:
    role = _GSD_LISTS.get(words(top_key) + words(name))
    return frozenset({role}) if role else NO_ROLES


def _inline_entries(value: str) -> list[str]:
    if value.startswith("["):
        return _FLOW_ENTRY.findall(_REMARK.sub("", value)[1:].removesuffix("]"))
    return [value] if words(value) and not value.startswith("#") else []


def _entry(line: int, text: str) -> Block:
    return Block(BlockKind.ITEM, line, text)


def _unquoted(text: str) -> str:
    quote = text[:1]
    if quote in ("'", '"') and text.endswith(quote):
        return text[1:-1].replace(f"\\{quote}", quote)
    return text
