"""Makes Python import the copy's source, where an environment outside the project has an editable install of it.

Python imports this as it starts: https://docs.python.org/3/library/site.html#module-sitecustomize
"""

from __future__ import annotations

import os
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import module_from_spec, spec_from_file_location
from types import ModuleType

PROJECT = os.environ.get("DRIFT_PROJECT", "")
COPY = os.environ.get("DRIFT_COPY", "")
TEMPORARY = os.environ.get("DRIFT_TEMPORARY", "")


def is_inside(path: str, folder: str) -> bool:
    return os.path.join(os.path.realpath(path), "").startswith(os.path.join(folder, ""))


def moved(path: str) -> str:
    if not is_inside(path, PROJECT) or is_inside(path, COPY):
        return path
    return COPY + os.path.realpath(path)[len(PROJECT) :]


class CopyFinder:
    """For editable installs that bring a finder of their own, and put nothing on `sys.path`."""

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name == "pip" and not (is_inside(sys.prefix, COPY) or is_inside(sys.prefix, TEMPORARY)):
            raise ImportError(f"drift keeps pip from changing {sys.prefix} from a temporary copy of the project")
        spec = self.found_by_others(name, path, target)
        if spec is None or not spec.has_location or spec.origin is None or moved(spec.origin) == spec.origin:
            return spec
        if not os.path.exists(moved(spec.origin)):
            raise ModuleNotFoundError(f"No module named {name!r}", name=name)
        return spec_from_file_location(name, moved(spec.origin))

    def found_by_others(self, name: str, path: Sequence[str] | None, target: ModuleType | None) -> ModuleSpec | None:
        """Only those after it: one that stands before it has been asked, and may be the one that asks."""
        later = sys.meta_path[sys.meta_path.index(self) + 1 :]
        specs = (finder.find_spec(name, path, target) for finder in later if hasattr(finder, "find_spec"))
        return next(filter(None, specs), None)


def run_hidden_namesake() -> None:
    """The environment may have a `sitecustomize` of its own."""
    here = os.path.dirname(os.path.realpath(__file__))
    spec = PathFinder.find_spec("sitecustomize", [folder for folder in sys.path if not is_inside(folder, here)])
    if spec and spec.loader:
        spec.loader.exec_module(module_from_spec(spec))


if PROJECT:
    sys.path[:] = map(moved, sys.path)
    sys.meta_path.insert(0, CopyFinder())
run_hidden_namesake()
