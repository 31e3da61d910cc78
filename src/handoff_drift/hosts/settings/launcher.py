"""How a host starts drift, and how that is spelled for a shell."""

import re
import shlex
from pathlib import PurePosixPath

from msgspec import Struct

# -P keeps the current folder, which the repository fills, off the module path.
AS_MODULE = ("-P", "-m", "handoff_drift")

_SCRIPT = re.compile(r"drift(\.exe)?", re.IGNORECASE)
_PYTHON = re.compile(r"(python|pypy)[\w.]*", re.IGNORECASE)
_PLAIN = re.compile(r"[\w.:-]*", re.ASCII)
# PowerShell takes the curly ones for quotes too.
_SINGLE_QUOTE = re.compile("['‘’‚‛]")


class Launcher(Struct, frozen=True):
    """A program, written with forward slashes, and the options that make it drift."""

    program: str
    options: tuple[str, ...] = ()

    def for_any_shell(self, arguments: str) -> str:
        """For sh, Git Bash and PowerShell alike, so a host's choice among them does not matter.

        Only single folder names are quoted. A line that starts with a quote is a string to PowerShell, and the `&`
        that mends this is an error to sh: https://github.com/akitaonrails/ai-memory/issues/515
        """
        program = "/".join(map(_quoted, self.program.split("/")))
        return " ".join([program, *self.options, arguments])

    def for_sh(self, arguments: str) -> str:
        return " ".join([shlex.quote(self.program), *self.options, arguments])


ON_PATH = Launcher("drift")


def launcher_of(words: list[str]) -> Launcher | None:
    """None if these words start anything but drift."""
    if not words:
        return None
    program, options = words[0], tuple(words[1:])
    name = PurePosixPath(program.replace("\\", "/")).name
    is_script = _SCRIPT.fullmatch(name) and not options
    is_module = _PYTHON.fullmatch(name) and options == AS_MODULE
    return Launcher(program, options) if is_script or is_module else None


def launcher_in(line: object, ending: str) -> Launcher | None:
    """For a shell line that is drift, then the pattern `ending`, and nothing else."""
    found = re.fullmatch(f"(.+) {ending}", line) if isinstance(line, str) else None
    try:
        return launcher_of(shlex.split(found[1])) if found else None
    except ValueError:
        return None


def _quoted(name: str) -> str:
    if _PLAIN.fullmatch(name):
        return name
    return "'" + _SINGLE_QUOTE.sub(r"""'"\g<0>"'""", name) + "'"
