"""A folder for each host, and its name in `HOSTS`.

Its `hooks.py` turns payloads into events and answers into output. Every hook call imports it, so it uses no library.
Its `setup.py` holds `SETUP`, which says where the host's settings lie and what drift writes there.
"""

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Protocol

    from handoff_drift.hosts.events import Answer, Event, Limit, Payload
    from handoff_drift.hosts.settings.host_setup import HostSetup

    class Host(Protocol):
        LIMIT: Limit
        # What to print for a payload that is no event, and after a fault.
        SILENCE: str

        def parse(self, payload: Payload) -> Event | None: ...
        def output(self, event: Event, answer: Answer) -> Payload | str: ...


HOSTS = ("claude", "codex", "cursor", "opencode", "copilot", "gemini")
# For each host whose own folder a variable can move: the variable, its default in the home, and the folder below it.
_MOVABLE_FOLDERS = {
    "claude": ("CLAUDE_CONFIG_DIR", ".claude", ""),
    "codex": ("CODEX_HOME", ".codex", ""),
    "opencode": ("XDG_CONFIG_HOME", ".config", "opencode"),
    "copilot": ("COPILOT_HOME", ".copilot", ""),
    "gemini": ("GEMINI_CLI_HOME", "", ".gemini"),
}


def config_folder(name: str) -> str:
    """Where a host keeps the user's settings, standing instructions and transcripts."""
    variable, default, below = _MOVABLE_FOLDERS[name]
    base = os.environ.get(variable) or os.path.join(os.path.expanduser("~"), default)
    return os.path.join(base, below)


def load_host(name: str) -> "Host":
    if name not in HOSTS:
        raise ValueError(f"unknown host {name!r}")
    # Not importlib, which the idle hook would have to import first.
    host: Host = __import__(f"{__name__}.{name}.hooks", fromlist=["parse"])
    return host


def load_setup(name: str) -> "HostSetup":
    setup: HostSetup = __import__(f"{__name__}.{name}.setup", fromlist=["SETUP"]).SETUP
    return setup
