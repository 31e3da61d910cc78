"""`drift hook HOST`. Whatever goes wrong here is logged for `drift doctor`, and blocks nothing."""

import sys

from handoff_drift.agents.faults import log_fault, note_fired
from handoff_drift.agents.world.glance import glance
from handoff_drift.agents.world.scene import Scene, find_scene
from handoff_drift.hosts import load_host
from handoff_drift.hosts.events import Answer, Limit
from handoff_drift.text.quick_json import parse_json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from handoff_drift.hosts.events import Payload

MAX_PAYLOAD = 64_000_000


def run_hook(arguments: "list[str]") -> None:
    output: Payload | str = ""
    worktree = None
    try:
        if len(arguments) != 1:
            raise ValueError(f"expected one host name, got {arguments!r}")
        host = load_host(arguments[0])
        if sys.stdin.isatty():
            print("drift hook reads its host's JSON on standard input. See `drift install`.", file=sys.stderr)
            return
        output = host.SILENCE
        if event := host.parse(_read_payload()):
            output = host.output(event, Answer())
            if scene := find_scene(event):
                worktree = scene.origin
                note_fired(worktree, arguments[0], event.name)
                output = host.output(event, answer_to(scene, host.LIMIT))
    except (Exception, KeyboardInterrupt) as error:
        log_fault(worktree, " ".join(["hook", *arguments[:1]]), error)
    _print(output)


def answer_to(scene: Scene, limit: Limit) -> Answer:
    state = scene.load_state()
    observed = glance(scene, state)
    if state.is_idle(scene.event, observed):
        return Answer()
    from handoff_drift.agents.world.respond import respond

    return respond(scene, observed, limit)


def _read_payload() -> "Payload":
    data = sys.stdin.buffer.read(MAX_PAYLOAD + 1)
    if len(data) > MAX_PAYLOAD:
        raise ValueError("the payload is over the limit of 64 MB")
    # Cursor on Windows sends two byte-order marks: https://github.com/stablyai/orca/issues/21421
    payload: Payload = parse_json(data.decode(errors="surrogateescape").lstrip("\ufeff"))
    return payload


def _print(output: "Payload | str") -> None:
    if not isinstance(output, str):
        # An idle call prints nothing on most hosts.
        import json

        output = json.dumps(output)
    if output:
        from handoff_drift.text.host_output import write_to_host

        write_to_host(output)
