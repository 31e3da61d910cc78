"""A folder for each host, and its name in `HOSTS`.

Its `hooks.py` turns payloads into events and answers into output. Every hook call imports it, so it uses no library.
Its `setup.py` holds `SETUP`, which says where the host's settings lie and what drift writes there.
"""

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


def load_host(name: str) -> "Host":
    if name not in HOSTS:
        raise ValueError(f"unknown host {name!r}")
    # Not importlib, which the idle hook would have to import first.
    host: Host = __import__(f"{__name__}.{name}.hooks", fromlist=["parse"])
    return host


def load_setup(name: str) -> "HostSetup":
    setup: HostSetup = __import__(f"{__name__}.{name}.setup", fromlist=["SETUP"]).SETUP
    return setup
