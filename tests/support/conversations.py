"""Whole conversations with Claude Code's hooks: a person who types and answers, and an agent that works."""

import json
import time
import uuid
from dataclasses import dataclass

from agents import Claude, Heard


@dataclass
class Asked(Heard):
    question: str = ""

    @property
    def stopped(self):
        return self.question or self.refusal


class Talk(Claude):
    """`attended` says whether a person is there to be asked."""

    def __init__(self, repo, session="s1", attended=True, **common):
        super().__init__(repo, session, **common)
        self.environment = {"CLAUDE_CODE_SESSION_ATTENDED": str(int(attended)), "CLAUDE_PROJECT_DIR": str(repo.root)}
        self.cwd = repo.root

    def send(self, payload):
        payload = json.dumps(payload | {"cwd": str(self.cwd)})
        run = self.repo.drift("hook", self.name, stdin=payload, cwd="..", env=self.environment)
        assert (run.status, run.err) == (0, "")
        if not run.out.startswith("{"):
            return Asked(context=run.out)
        output = json.loads(run.out)
        heard = Asked(**vars(self.heard(output)))
        if output.get("hookSpecificOutput", {}).get("permissionDecision") == "ask":
            heard.question, heard.refusal = heard.refusal, ""
        return heard

    def say(self, text="Go on.", mid_turn=False):
        if not mid_turn:
            self.common["prompt_id"] = uuid.uuid4().hex
        return self.fire("UserPromptSubmit", prompt=text)

    def edit_call(self, path="src/billing.py"):
        return self.tool_call("Write", file_path=str(self.cwd / path), content="changed\n")

    def approve(self, call):
        """The person says Yes, and the tool runs."""
        asked = self.send(call)
        assert asked.question
        self.send(call | {"hook_event_name": "PostToolUse", "tool_response": {}})
        return asked

    def end_batch(self, *calls):
        return self.fire("PostToolBatch", tool_calls=list(calls))

    def script_writes(self, *paths, content="changed\n"):
        """A program changes files, and no hook sees which."""
        assert not self.shell("python codemod.py").stopped
        for path in paths:
            self.repo.write(self.cwd / path, content)

    def turn(self, *paths, content="changed\n"):
        self.say()
        self.script_writes(*paths, content=content)
        return self.stop()


def user_writes(repo, path, content="the user's own\n"):
    """Apart in time from the hooks on either side, as a person's edit is."""
    time.sleep(0.02)
    repo.write(path, content)
    time.sleep(0.02)


def talk(repo, first_message="Go on.", session="s1", **options):
    agent = Talk(repo, session, **options)
    agent.start()
    agent.say(first_message)
    return agent


def pinned_talk(repo, first_message="Go on.", **options):
    repo.pin()
    return talk(repo, first_message, **options)


def without_handoff(repo):
    (repo.root / ".agent/handoff.md").unlink()
    return repo
