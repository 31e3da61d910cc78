"""The protected paths, as patterns."""

import os
from collections.abc import Sequence

from handoff_drift.handoff.handoff import HEADINGS, Item
from handoff_drift.paths.globs import expand_braces, glob_regex, written_regex
from handoff_drift.paths.written import from_root, is_extension
from handoff_drift.task.protection import Protection
from handoff_drift.task.settings import Settings
from handoff_drift.words.sentences import head
from handoff_drift.words.tables.bans import BANS


def protections(items: Sequence[Item], settings: Settings, root: str, handoff: str) -> list[Protection]:
    found = [
        Protection(glob, glob_regex(glob), f'protect = ["{braced}"]', None)
        for braced in settings.protect
        for glob in expand_braces(braced)
    ]
    for item in (item for item in items if item.protects):
        allows_new = "existing" in BANS.tags(head(item.text))
        for written in (path for braced in item.protects for path in expand_braces(braced)):
            path = from_root(written, root, handoff)
            # "legacy/" means the one at the root if there is one, else any.
            anywhere = not os.path.lexists(os.path.join(root, path)) and not written.startswith(("/", "./"))
            if anywhere and is_extension(path):
                path = f"*{path}"
            rule = f"{HEADINGS[item.group]}: {item.text}" if item.excluded else item.text
            found.append(Protection(path, written_regex(path, anywhere), rule, item.line, allows_new))
    return found
