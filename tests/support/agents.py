"""Each host's payloads, sent to the real `drift hook`. Cursor's follow its documentation; the others, captures."""

import json
import uuid
from dataclasses import dataclass

from support import CONSTRAINTS, CRITERIA, REJECTED, reply

RULES = [*CRITERIA, *CONSTRAINTS, *REJECTED]
ALTERED = reply().replace("200 ms", "500 ms")


def recite_command(text):
    return f"drift recite <<'EOF'\n{text}\nEOF"


def fault_log(repo):
    log = repo.root / ".git/drift/hooks.log"
    return log.read_text() if log.exists() else ""


def recorded(repo):
    return repo.verify("--only", "session").check("session")["facts"]


@dataclass
class Heard:
    context: str = ""
    user: str = ""
    refusal: str = ""
    # The command that is approved in place of the agent's.
    instead: str = ""

    def __bool__(self):
        return any(vars(self).values())


class Claude:
    name = "claude"

    def __init__(self, repo, session="s1", **common):
        self.repo = repo
        self.common = {"session_id": session, "cwd": str(repo.root), "transcript_path": None, **common}

    def payload(self, event, **fields):
        return {**self.common, "hook_event_name": event, **fields}

    def send(self, payload):
        # From outside the repository: only the payload says where the agent is.
        run = self.repo.drift("hook", self.name, stdin=json.dumps(payload), cwd="..")
        assert (run.status, run.err) == (0, "")
        return self.heard(json.loads(run.out)) if run.out.startswith("{") else Heard(context=run.out)

    def heard(self, output):
        specific = output.get("hookSpecificOutput", {})
        assert (specific.get("permissionDecision") == "allow") == ("updatedInput" in specific)
        return Heard(
            specific.get("additionalContext", ""),
            output.get("systemMessage", ""),
            output.get("reason") or specific.get("permissionDecisionReason", ""),
            specific.get("updatedInput", {}).get("command", ""),
        )

    def fire(self, event, **fields):
        return self.send(self.payload(event, **fields))

    def start(self, source="startup"):
        return self.fire("SessionStart", source=source)

    def compact(self, summary="<summary>Work goes on.</summary>"):
        self.fire("PreCompact", trigger="auto")
        heard = self.start("compact")
        assert not self.fire("PostCompact", trigger="auto", compact_summary=summary)
        return heard

    def tool_call(self, tool, **arguments):
        return self.payload("PreToolUse", tool_name=tool, tool_input=arguments, tool_use_id=uuid.uuid4().hex)

    def edit_call(self, path="src/billing.py"):
        return self.tool_call("Edit", file_path=str(self.repo.root / path), old_string="a", new_string="b")

    def shell_call(self, command):
        return self.tool_call("Bash", command=command)

    def edit(self, path="src/billing.py"):
        return self.send(self.edit_call(path))

    def shell(self, command):
        return self.send(self.shell_call(command))

    def recite(self, text=None):
        return self.shell(recite_command(reply() if text is None else text))

    def write(self, path, content="changed\n"):
        """An edit that goes ahead."""
        assert not self.edit(path).refusal
        self.repo.write(path, content)

    def stop(self, message="Finished.", again=False, **fields):
        return self.fire("Stop", stop_hook_active=again, last_assistant_message=message, **fields)


class Codex(Claude):
    name = "codex"

    def compact(self):
        self.fire("PreCompact", trigger="auto")
        user = self.fire("PostCompact", trigger="auto").user
        return Heard(self.start("compact").context, user)

    def edit_call(self, path="src/billing.py"):
        patch = f"*** Begin Patch\n*** Update File: {path}\n@@\n-a\n+b\n*** End Patch"
        return self.tool_call("apply_patch", command=patch)


class Cursor(Claude):
    name = "cursor"

    def __init__(self, repo, session="s1"):
        self.repo = repo
        self.common = {"conversation_id": session, "generation_id": "g1", "cursor_version": "2.4.0"}
        self.common |= {"workspace_roots": [str(repo.root)], "transcript_path": None}

    def heard(self, output):
        return Heard(
            output.get("additional_context", ""),
            output.get("user_message", ""),
            output.get("followup_message") or output.get("agent_message", ""),
            output.get("updated_input", {}).get("command", ""),
        )

    def start(self, source="startup"):
        return self.fire("sessionStart", is_background_agent=False, composer_mode="agent")

    def compact(self):
        usage = {"context_usage_percent": 85, "context_tokens": 170_000, "context_window_size": 200_000}
        user = self.fire("preCompact", trigger="auto", message_count=45, **usage).user
        return Heard(self.fire("postToolUse", tool_name="Read", tool_input={}, tool_output="").context, user)

    def tool_call(self, tool, **arguments):
        return super().tool_call(tool, **arguments) | {"hook_event_name": "preToolUse", "cwd": str(self.repo.root)}

    def edit_call(self, path="src/billing.py"):
        return self.tool_call("Write", file_path=str(self.repo.root / path))

    def shell_call(self, command):
        return self.tool_call("Shell", command=command)

    def stop(self, message="Finished.", again=False, status="completed"):
        self.fire("afterAgentResponse", text=message)
        return self.fire("stop", status=status, loop_count=int(again))


HOSTS = [Claude, Codex, Cursor]


def pinned(repo, host=Claude, **common):
    repo.pin()
    return host(repo, **common)


def compacted(repo, host=Claude, **common):
    agent = pinned(repo, host, **common)
    agent.compact()
    return agent
