"""Turns paths into the project into paths into its copy."""

import os
import re
from collections.abc import Mapping
from pathlib import Path


class Moves:
    def __init__(self, folders: Mapping[Path, Path]) -> None:
        self._targets: dict[str, str] = {}
        for old, new in folders.items():
            for alias in _aliases(old):
                self._targets |= _spellings(alias, new)
        longest_first = sorted(self._targets, key=len, reverse=True)
        self._pattern = re.compile(rf"(?<![\w.~-])(?:{'|'.join(map(re.escape, longest_first))})(?![\w.-])")

    def apply(self, text: str) -> str:
        return self._pattern.sub(lambda found: self._targets[found[0]], text)


def _aliases(folder: Path) -> list[Path]:
    """The user's shell may have reached the folder through a link, as /tmp is on macOS."""
    typed = Path(os.environ.get("PWD", folder))
    return [folder, *(path for path in (typed, *typed.parents) if path.is_absolute() and path.resolve() == folder)]


def _spellings(old: Path, new: Path) -> dict[str, str]:
    spellings = {old.as_posix(): new.as_posix(), str(old): str(new)}
    if old.drive:
        # As Git's bash writes C:\src.
        spellings[f"/{old.drive[0].lower()}{old.as_posix()[2:]}"] = new.as_posix()
    if Path.home() in old.parents:
        tail = old.relative_to(Path.home()).as_posix()
        spellings |= {f"{home}/{tail}": new.as_posix() for home in ("~", "$HOME", "${HOME}")}
    escaped = {before.replace(" ", "\\ "): after.replace(" ", "\\ ") for before, after in spellings.items()}
    return escaped | spellings
