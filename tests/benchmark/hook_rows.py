"""The hooks, each called through the shell with the command that `drift install` wrote."""

import json
import time
from functools import partial

from projects import LARGE, USUAL, Size, forget_conversations
from timing import BARE_PYTHON, THE_IMPORT, Baseline, Job, Row

BANNED = Size(8, 5, bans=100)
COMMAND = "cd src && pytest -q 2>&1 | tail -n 5"
FILE = "src/part0/file1.py"


def claude(event, **fields):
    return {"hook_event_name": event, "session_id": "s", "prompt_id": "p1", **fields}


def shell(command, event="PreToolUse"):
    return claude(event, tool_name="Bash", tool_input={"command": command})


STARTED = claude("SessionStart", source="startup")
SAID = claude("UserPromptSubmit", prompt="Add the end date, and keep the old totals as they are.")
EDIT = claude("PreToolUse", tool_name="Edit", tool_input={"file_path": FILE})
STOP = claude("Stop", last_assistant_message="Finished.")
COMPACTED = claude("SessionStart", source="compact")
AT_WORK = [STARTED, SAID, shell(COMMAND), EDIT]
NEXT_TURN = [*AT_WORK, STOP, SAID | {"prompt_id": "p2"}]

# A tool call on each other host.
TOOL_CALLS = {
    "codex": shell(COMMAND),
    "cursor": {
        "hook_event_name": "preToolUse",
        "conversation_id": "s",
        "tool_name": "Shell",
        "tool_input": {"command": COMMAND},
    },
    "opencode": {"event": "tool.execute.before", "sessionID": "s", "tool": "bash", "args": {"command": COMMAND}},
    "copilot": {"sessionId": "s", "toolName": "bash", "toolArgs": {"command": COMMAND}},
    "gemini": claude("BeforeTool", tool_name="run_shell_command", tool_input={"command": COMMAND}),
}


def hook(projects, payload, before=AT_WORK, size=USUAL, host="claude", writes=None, **expected):
    """One call, in a new conversation that has had the calls `before`."""
    repo = projects.task(size)
    settings = json.loads(repo.read(".claude/settings.local.json"))
    command = settings["hooks"]["Stop"][0]["hooks"][0]["command"].replace("hook claude", f"hook {host}")

    def job(number, fields, **options):
        place = {"cwd": str(repo.root), "directory": str(repo.root), "tool_use_id": f"call{number}"}
        return Job(["sh", "-c", command], repo.root, json.dumps(place | fields), **options)

    def prepare():
        forget_conversations(repo)
        for number, earlier in enumerate(before):
            job(number, earlier).seconds()
        if writes:
            repo.write(writes, f"changed = {time.time()}\n")

    return job(len(before), payload, prepare=prepare, **expected)


def hook_rows(projects):
    yield from _quick_rows(projects)
    yield from _working_rows(projects, "8 rules", USUAL)
    yield from _working_rows(projects, "1,000 rules", LARGE)
    yield from _transcript_rows(projects)


def _quick_rows(projects):
    def row(work, goal, payload, **options):
        options.setdefault("omits", "deny")
        return Row(work, partial(hook, projects, payload, size=BANNED, **options), BARE_PYTHON, goal)

    yield row("idle: an edit", 2, EDIT)
    yield row("idle: a shell command", 2, shell(COMMAND))
    yield row("idle: after a tool", 2, shell(COMMAND, "PostToolUse"))
    yield row("idle: after a batch", 2, claude("PostToolBatch", tool_calls=[]))
    for host, payload in TOOL_CALLS.items():
        yield row(f"idle: a shell command, {host}", 2, payload, before=[payload], host=host)
    yield row("hook: a user's message", 3, NEXT_TURN[-1], before=NEXT_TURN[:-1])
    yield row("hook: a turn's first edit", None, EDIT | {"prompt_id": "p2"}, before=NEXT_TURN)
    yield row("hook: the end of a turn that only read", 3, STOP | {"prompt_id": "p2"}, before=NEXT_TURN)
    ran_tests = [*NEXT_TURN, shell(COMMAND) | {"prompt_id": "p2"}]
    yield row("hook: the end of a turn that ran tests", 3, STOP | {"prompt_id": "p2"}, before=ran_tests)
    yield row("hook: a banned command", None, shell("git push"), prints="deny", omits=None)


def _working_rows(projects, name, size):
    def row(work, goal, make_job):
        return Row(f"hook: {work}, {name}", make_job, THE_IMPORT, goal if size == USUAL else None)

    def recitation(file, prints):
        command = f"drift recite <<'EOF'\n{projects.task(size).read(f'.agent/{file}')}\nEOF"
        return call(shell(command), before=held, prints=prints)

    def audit():
        return call(claude("PostCompact", compact_summary=projects.task(size).read(".agent/reworded.txt")), before=held)

    call, held = partial(hook, projects, size=size), [*AT_WORK, COMPACTED]
    yield row("a right recitation", 0.4, partial(recitation, "reply.txt", '"allow"'))
    yield row("a wrong recitation", 0.4, partial(recitation, "reworded.txt", '"deny"'))
    yield row("a held edit", None, partial(call, EDIT, before=held, prints='"deny"'))
    yield row("before a compaction", None, partial(call, claude("PreCompact"), prints="word for word"))
    yield row("the brief", 0.5, partial(call, COMPACTED, prints="drift recite"))
    yield row("the summary's audit", None, audit)
    # In a repository of its own, since the breach would fail the other rows.
    breach = {"size": size._replace(tracked=size.tracked + 1), "writes": "legacy/old.py", "prints": "legacy/old.py"}
    yield row("the end of a turn that changed files", 0.5, partial(call, STOP, **breach))
    yield row("a subagent's start", None, partial(call, claude("SubagentStart", agent_id="a1"), prints="legacy/"))
    yield row("a new conversation", None, partial(call, STARTED, before=[]))


def _transcript_rows(projects):
    def compaction(host, megabytes):
        """All of a compaction's calls, as one job."""
        transcript = {"transcript_path": str(projects.transcript(host, megabytes))}
        events = [claude("PreCompact"), COMPACTED, claude("PostCompact")]
        calls = [hook(projects, event | transcript, host=host) for event in events]
        script = "\n".join(f"{{ {call.command[-1]}; }} <<'EOF' | cat\n{call.stdin}\nEOF" for call in calls)
        return Job(["sh", "-c", script], calls[0].folder, prepare=calls[0].prepare, prints="drift recite")

    for host in ("claude", "codex"):
        small = Baseline("the same with 0.1 MB", lambda host=host: [compaction(host, 0.1)])
        size = projects.large_megabytes
        yield Row(f"hook: a compaction, {size} MB, {host}", partial(compaction, host, size), small, 1.5)
