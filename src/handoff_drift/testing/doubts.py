"""Why a run in the copy, or at the base, would prove nothing. Each function gives the reason, or None."""

import re
from collections.abc import Collection
from pathlib import Path

from handoff_drift.git.change import FileChange, How
from handoff_drift.shell.script import read_script
from handoff_drift.testing.checkout.inventory import Inventory
from handoff_drift.testing.edits.scripts import executed_files

# They run the tests in a container or on a machine that has the working tree, not the copy.
_RUNS_ELSEWHERE = {"docker", "docker-compose", "podman", "podman-compose", "devcontainer", "vagrant", "kubectl", "ssh"}
_INSTALLERS = {"pip", "pip3", "pipx", "uv", "npm", "pnpm", "yarn", "bun"}
_FOR_THE_MACHINE = {"--system", "--user", "--global", "-g", "link"}
# Rust's and Zig's tests, Vitest's in-source tests, and doctests.
_INLINE_TEST = re.compile(rb'^\s*(?:#\[(?:\w+::)?test\b|test "|>>> |/// ```)|import\.meta\.vitest', re.MULTILINE)
_MOST_READ = 1_000_000


def about_copying(command: str) -> str | None:
    for call in read_script(command).commands:
        inner = call.innermost
        if inner.program in _RUNS_ELSEWHERE:
            return f"the command uses {inner.program}, which would not see a temporary copy"
        if inner.program in _INSTALLERS and _FOR_THE_MACHINE.intersection(inner.arguments):
            return "the command installs outside the project, which must not be done from a temporary copy"
    return None


def about_starting(command: str, taken_back: Collection[FileChange]) -> str | None:
    executed = executed_files(command)
    for change in taken_back:
        if change.how is How.ADDED and change.path in executed:
            return f"the command runs {change.path}, which the base lacks"
    return None


def about_failing(exit_status: int | None) -> str | None:
    if exit_status is None:
        return "the run at the base reached the time limit"
    # https://www.gnu.org/software/bash/manual/html_node/Exit-Status.html
    return "a program that the command needs is missing at the base" if exit_status in (126, 127) else None


def about_passing(root: Path, inventory: Inventory, taken_back: Collection[FileChange]) -> str | None:
    for change in taken_back:
        if _holds_tests(root / change.path):
            return f"{change.path} holds both code and tests, so its new tests cannot run at the base"
    for part in inventory.packages:
        if _has_installed_copy(root / part.path, root):
            return f"{part.path} holds an installed copy of the project, not an editable one"
    return None


def _holds_tests(file: Path) -> bool:
    if file.is_symlink() or not file.is_file() or file.suffix in (".md", ".rst", ".txt"):
        return False
    with file.open("rb") as content:
        return bool(_INLINE_TEST.search(content.read(_MOST_READ)))


def _has_installed_copy(packages: Path, root: Path) -> bool:
    """https://packaging.python.org/en/latest/specifications/direct-url/"""
    notes = [
        *packages.glob("lib/*/site-packages/*/direct_url.json"),
        *packages.glob("Lib/site-packages/*/direct_url.json"),
    ]
    origins = (note.read_text("utf-8", errors="replace") for note in notes)
    return any(root.as_uri() in origin and not re.search(r'"editable": ?true', origin) for origin in origins)
