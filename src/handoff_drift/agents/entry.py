"""`drift hook HOST`. Whatever goes wrong here is logged for `drift doctor`, and blocks nothing."""

import json
import os
import sys

from handoff_drift.agents.idle import is_idle
from handoff_drift.agents.marks import Marks, log_fault
from handoff_drift.hosts import load_host
from handoff_drift.hosts.events import Answer
from handoff_drift.task.place import find_place

MAX_PAYLOAD = 64_000_000


def run_hook(arguments: "list[str]") -> None:
    worktree = None
    try:
        if len(arguments) != 1:
            raise ValueError(f"expected one host name, got {arguments!r}")
        host = load_host(arguments[0])
        if sys.stdin.isatty():
            print("drift hook reads its host's JSON on standard input. See `drift install`.", file=sys.stderr)
            return
        payload = sys.stdin.buffer.read(MAX_PAYLOAD + 1)
        if len(payload) > MAX_PAYLOAD:
            raise ValueError("the payload is over the limit of 64 MB")
        event = host.parse(json.loads(payload))
        if event is None:
            return
        place, answer = find_place(event.cwd or "."), Answer()
        worktree = place.worktree if place else None
        # A linked worktree can outlive its git folder, which must not be made again.
        if worktree and os.path.isdir(worktree.git_dir):
            marks = Marks(worktree, event)
            marks.fired(arguments[0])
            if not is_idle(marks, event):
                from handoff_drift.agents.loop import respond

                answer = respond(host, marks, event)
        output = host.output(event, answer)
        text = output if isinstance(output, str) else json.dumps(output)
        sys.stdout.buffer.write(text.encode(errors="replace"))
        sys.stdout.flush()
    except (Exception, KeyboardInterrupt) as error:
        log_fault(worktree, " ".join(["hook", *arguments[:1]]), error)
