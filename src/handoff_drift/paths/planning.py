"""Where planning tools keep their books."""

import re
from collections.abc import Callable

from handoff_drift.paths.match import Glob

# Such a folder is all one tool's, or holds task files side by side.
_BOOK_FOLDERS = """
    .planning .gsd _bmad-output .bmad-output openspec backlog .backlog .taskmaster .ralph .agent-os .context .ai
    .spec-workflow conductor memory-bank thoughts superpowers
    stories sprint-artifacts implementation-artifacts plans handoffs handovers progress tasks todo tickets
"""
# These hold a folder for each feature, as spec-kit's and Kiro's do.
_FEATURES = frozenset({"specs", "kitty-specs"})
# BMAD keeps these apart from its stories.
_STORY_FOLDERS = frozenset({"stories", "sprint-artifacts", "implementation-artifacts"})
_BESIDE_STORIES = ("sprint-status.yaml", "*workflow-status.yaml", "epics.md", "qa/gates/", "qa/assessments/")
_DOCUMENTS = (".md", ".txt", ".yaml", ".yml", ".json", ".jsonl", ".xml", ".csv", ".gitkeep")
# What steers the tool or the agent, or builds something, is no bookkeeping.
_NO_BOOK = r"(?i)(?:agents|claude|gemini|constitution|package|.*config|settings|.*compose.*)\.\w+"


def books_beside(handoff: str) -> Callable[[str], bool]:
    """Tells whether a path is bookkeeping of the tool that the handoff belongs to."""
    folders = handoff.split("/")[:-1]
    home = _tool_folder(folders)
    others = [Glob(f"**/{glob}") for glob in _BESIDE_STORIES if _STORY_FOLDERS.intersection(folders)]

    def is_bookkeeping(path: str) -> bool:
        if not (home and path.endswith(_DOCUMENTS)) or re.fullmatch(_NO_BOOK, path.rpartition("/")[2]):
            return False
        return path.startswith(f"{home}/") or any(glob.covers(path) for glob in others)

    return is_bookkeeping


def _tool_folder(folders: list[str]) -> str | None:
    for depth, name in enumerate(folders, start=1):
        if name in _BOOK_FOLDERS.split():
            return "/".join(folders[:depth])
        if name in _FEATURES and depth < len(folders):
            return "/".join(folders[: depth + 1])
    return None
