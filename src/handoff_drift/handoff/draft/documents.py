"""The Markdown texts that `drift init --from` is given."""

from pathlib import Path

import msgspec
from msgspec import Struct

from handoff_drift.errors import DriftError
from handoff_drift.text.files import read_stdin, read_text
from handoff_drift.text.patterns import lazy_pattern

MAX_FILES = 100

# Into a pipe, `gh issue view` writes "name:<tab>value" lines, then "--", then the body:
# https://github.com/cli/cli/blob/020edbddfe84131f95272dc8deb0f9bf6a1c3f1b/pkg/cmd/issue/view/view.go
_GH_HEADER = lazy_pattern(r"title:\t(.*)\n(?:[\w -]+:\t.*\n)*--(?:\n|\Z)")
# The tools' own files that say what is wanted come before those that say how.
_FIRST = ("proposal", "spec", "requirements", "prd", "plan", "design")


class Document(Struct, frozen=True):
    name: str
    text: str
    # An issue's title, which is no part of its text.
    title: str = ""


class _Issue(Struct):
    """What `gh issue view --json title,body` writes."""

    body: str
    title: str = ""


def read_documents(source: Path) -> list[Document]:
    if str(source) == "-":
        return [_document("standard input", read_stdin("plan"))]
    if not source.is_dir():
        return [_document(source.name, read_text(source, "plan"))]
    return [_document(file.relative_to(source).as_posix(), read_text(file, "plan")) for file in _markdown_files(source)]


def _markdown_files(folder: Path) -> list[Path]:
    files = []
    for file in folder.rglob("*.[mM][dD]"):
        # OpenSpec keeps finished changes under archive/.
        is_aside = any(part.startswith(".") or part == "archive" for part in file.relative_to(folder).parts[:-1])
        if file.is_file() and not file.is_symlink() and not is_aside:
            files.append(file)
        if len(files) > MAX_FILES:
            raise DriftError(f"{folder} holds over {MAX_FILES} Markdown files. Name the folder of one task.")
    if not files:
        raise DriftError(f"{folder} holds no Markdown file. Name the plan itself, or the folder of its specs.")
    return sorted(files, key=lambda file: (_rank(file), file))


def _rank(file: Path) -> int:
    name = file.stem.lower()
    return _FIRST.index(name) if name in _FIRST else len(_FIRST)


def _document(name: str, text: str) -> Document:
    if header := _GH_HEADER.match(text):
        return Document(name, text[header.end() :], header[1])
    if not text.lstrip().startswith('{"') and not text.lstrip().startswith("{\n"):
        return Document(name, text)
    try:
        issue = msgspec.json.decode(text, type=_Issue)
    except (msgspec.DecodeError, RecursionError) as error:
        raise DriftError(f"{name} is JSON, but no issue: {error}. Use `gh issue view --json title,body`.") from error
    return Document(name, issue.body.replace("\r\n", "\n"), issue.title)
