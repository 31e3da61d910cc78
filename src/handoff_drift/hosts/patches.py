"""The `apply_patch` tool, which several hosts give to OpenAI's models."""

from handoff_drift.hosts.events import Edit, EditKind


def patch_edits(patch: str) -> "list[Edit]":
    """A patch that names no file is still an edit."""
    # Most calls are no patch, and need not load the shell reader.
    from handoff_drift.shell.programs import patched_files

    written, deleted = patched_files(patch)
    edits = [Edit(path) for path in written] + [Edit(path, EditKind.DELETE) for path in deleted]
    return edits or [Edit("")]
