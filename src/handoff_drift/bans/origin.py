"""Where a rule was written, which decides what its paths mean."""

import os
from collections.abc import Collection
from functools import cached_property

from handoff_drift.paths.globs import expand_braces
from handoff_drift.paths.match import is_glob, written_glob
from handoff_drift.paths.written import from_root, is_extension


class Origin:
    def __init__(
        self,
        root: str,
        file: str | None = None,
        folder: str = "",
        is_handoff: bool = False,
        deleted_folders: Collection[str] = (),
    ) -> None:
        self.root = root
        # The file that holds the rule, from the root. None for a chat.
        self.file = file
        # The folder that the rule speaks for, if that is not the whole project.
        self.folder = folder
        self.is_handoff = is_handoff
        # The names of those that were there when the rule was written.
        self.deleted_folders = deleted_folders

    @property
    def is_chat(self) -> bool:
        return self.file is None

    def globs(self, written: list[str]) -> list[str]:
        paths = (path for braced in written for path in expand_braces(braced))
        return list(dict.fromkeys(self._glob(path) for path in paths))

    def has_folder(self, name: str) -> bool:
        """At the top, or one level down."""
        if name in self.deleted_folders:
            return True
        return name.isidentifier() and any(os.path.isdir(os.path.join(parent, name)) for parent in self._top_folders)

    def has_inner_folder(self, path: str) -> bool:
        """This tells `src/api` from "and/or"."""
        outer, _, name = path.rpartition("/")
        is_there = os.path.isdir(os.path.join(self.root, self.folder, path)) or name in self.deleted_folders
        return bool(outer) and is_there

    @cached_property
    def _top_folders(self) -> list[str]:
        start = os.path.join(self.root, self.folder)
        _, names, _ = next(os.walk(start), ("", [], []))
        return [start, *(os.path.join(start, name) for name in names)]

    def _glob(self, written: str) -> str:
        """A bare folder name is at any depth. Another path starts at the root if it is there, and else anywhere."""
        if written.startswith("~/"):
            return written_glob(os.path.expanduser(written).replace(os.sep, "/").lstrip("/"))
        path = from_root(written, self.root, self.file or "")
        start = os.path.join(self.root, self.folder)
        on_disk = os.path.join(start, path.partition("/")[0] if is_glob(path) else path)
        is_bare_folder = "/" not in path.rstrip("/") and (path.endswith("/") or os.path.isdir(on_disk))
        anywhere = not written.startswith(("/", "./")) and (is_bare_folder or not os.path.lexists(on_disk))
        if anywhere and is_extension(path) and path != ".env":
            path = f"*{path}"
        glob = written_glob(path, anywhere)
        if path.endswith("/") and not glob.endswith("/"):
            glob += "/"
        if self.folder and not glob.startswith(("**/", "*")) and os.path.lexists(on_disk):
            return f"/{self.folder}/{glob.lstrip('/')}"
        return glob
