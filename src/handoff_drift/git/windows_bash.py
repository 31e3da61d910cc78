"""The bash that comes with Git for Windows."""

import shutil
from pathlib import Path


def git_for_windows_bash() -> str | None:
    """Found from git.exe, since the `bash` on a Windows PATH starts WSL, which has other programs and paths."""
    git = shutil.which("git")
    for folder in Path(git).resolve().parents[:3] if git else ():
        if (bash := folder / "bin" / "bash.exe").is_file():
            return str(bash)
    return None
