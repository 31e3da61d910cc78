"""The shells that hosts run a hook's command in. Each is a command that takes the line as its last argument."""

import os
import shutil
from pathlib import Path


def powershell() -> list[str]:
    """PowerShell 7 where it is installed, else the 5.1 that Windows comes with."""
    return [shutil.which("pwsh") or "powershell", "-NoProfile", "-NonInteractive", "-Command"]


def git_bash() -> list[str] | None:
    """Found by way of git: on Windows, the `bash` on PATH is usually WSL's."""
    git = shutil.which("git")
    beside_git = [folder / "bin" / "bash.exe" for folder in Path(git).parents[:3]] if git else []
    for bash in [Path(os.environ.get("CLAUDE_CODE_GIT_BASH_PATH", "")), *beside_git]:
        if bash.is_file():
            return [str(bash), "-c"]
    return None
