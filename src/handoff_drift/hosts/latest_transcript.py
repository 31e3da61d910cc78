"""Finds the newest transcript of a project, for `--transcript latest`."""

import os
from contextlib import suppress
from pathlib import Path

from handoff_drift.errors import DriftError
from handoff_drift.hosts.transcript_stream import FORMATS


def latest_transcript(root: Path) -> Path:
    formats = {file: format for format in FORMATS for file in format.candidates(root) if file.is_file()}
    for file in sorted(formats, key=os.path.getmtime, reverse=True):
        # One file that cannot be read must not hide the others.
        with suppress(OSError, ValueError):
            if formats[file].is_about(file, root):
                return file
    places = " or ".join(str(format.home()) for format in FORMATS)
    raise DriftError(f"No transcript for {root} under {places}. Give the file with --transcript FILE.")
