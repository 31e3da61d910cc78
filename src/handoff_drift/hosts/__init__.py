"""One module for each host: it turns payloads into events and answers into output, and lists its hooks."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Protocol

    from handoff_drift.hosts.events import Answer, Event, Payload

    class Host(Protocol):
        TITLE: str
        # The settings files: for this user in this project, for the project, and in the user's own folder.
        LOCAL_FILE: str
        SHARED_FILE: str
        USER_FILE: str
        # The variable that moves the user's own folder.
        HOME_VARIABLE: str
        # The encoding and the number of bytes in it that a message to the agent may have.
        LIMIT: tuple[str, int]
        AFTER_INSTALL: str

        def parse(self, payload: Payload) -> Event | None: ...
        def output(self, event: Event, answer: Answer) -> Payload | str: ...
        def settings(self, command: str) -> Payload: ...


HOSTS = ("claude", "codex", "cursor")


def load_host(name: str) -> "Host":
    if name not in HOSTS:
        raise ValueError(f"unknown host {name!r}")
    host: Host = __import__(f"{__name__}.{name}.hooks", fromlist=["parse"])
    return host
