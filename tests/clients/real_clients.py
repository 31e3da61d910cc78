"""The real Claude Code and Codex, each with an empty environment, a throwaway home and only loopback."""

import functools
import json
import os
import shutil
import subprocess
import sys
import uuid
from dataclasses import dataclass
from pathlib import Path

import pytest
from scripted_model import PORT, SUBTASK, Messages, Responses
from support import BIN, DRIFT, PROJECT

HERE = Path(__file__).parent
CLIENTS = (PROJECT / os.environ.get("DRIFT_CLIENTS", ".ci/tools/npm")) / "node_modules" / ".bin"
SUMMARY = "Cancelling keeps access until the paid period ends. Work is under way in src/billing.py."

_PATH = os.pathsep.join([str(BIN), os.path.dirname(shutil.which("node") or "/bin/"), "/usr/bin:/bin:/usr/sbin:/sbin"])


@functools.cache
def _namespace():
    """The command that opens one, if this machine allows it."""
    for flags in ("-n", "-rn") if shutil.which("unshare") else ():
        command = [shutil.which("unshare"), flags]
        trial = subprocess.run([*command, "ip", "link", "set", "lo", "up"], env={"PATH": _PATH}, capture_output=True)
        if trial.returncode == 0:
            return command
    return None


def strings(value):
    if isinstance(value, dict | list):
        return [text for part in (value.values() if isinstance(value, dict) else value) for text in strings(part)]
    return [value] if isinstance(value, str) else []


@dataclass
class Turn:
    # The text of each request to the model, by lane.
    main: list[str]
    sub: list[str]
    compact: list[str]
    # The client's own output, which holds what hooks tell the user.
    shown: str


class Client:
    """A reply in a script is one item, or `full(item)`."""

    launcher = DRIFT

    def __init__(self, repo, folder):
        self.program = str(CLIENTS / self.name)
        if not os.path.exists(self.program):
            pytest.skip(f"{self.program} is not installed: run .ci/run, or set DRIFT_CLIENTS to an npm prefix")
        if not _namespace():
            pytest.skip("cannot open a loopback-only network namespace with unshare and ip")
        self.repo, self.folder, self.session = repo, folder, ""
        self.config = folder / "home" / f".{self.name}"
        self.config.mkdir(parents=True)
        (folder / "tmp").mkdir()
        self.env = {"PATH": _PATH, "LANG": "C.UTF-8", "SHELL": "/bin/bash", "HOME": str(folder / "home")}
        self.env |= {"TMPDIR": str(folder / "tmp"), **self.configure()}

    def drift(self, *arguments):
        return self.repo.drift(*arguments, env=self.env)

    def verify(self, *arguments):
        return self.repo.verify(*arguments, env=self.env)

    def install(self):
        command = [self.launcher, "install", self.name]
        subprocess.run(command, cwd=self.repo.root, env=self.env, check=True, capture_output=True)

    def exists(self, path):
        return (self.repo.root / path).exists()

    def full(self, item):
        """Reports a full context, so that the client compacts before its next request."""
        return {"items": [item], "tokens": self.full_context}

    def fill_context(self):
        # Claude Code does not compact a conversation of one exchange.
        return [self.shell("ls"), self.full(self.shell("ls src"))]

    def recite(self, text):
        return self.shell(f"drift recite <<'EOF'\n{text}\nEOF")

    def run(self, command, main=(), sub=()):
        job, log = self.folder / "job.json", self.folder / "requests.jsonl"
        lanes = {"main": main, "sub": sub, "compact": [self.summary()] * 3}
        replies = {
            lane: [step if "items" in step else {"items": [step], "tokens": 1200} for step in steps]
            for lane, steps in lanes.items()
        }
        job.write_text(json.dumps({"log": str(log), **replies}))
        log.write_text("")
        done = subprocess.run(
            [*_namespace(), sys.executable, "-B", HERE / "scripted_model.py", job, *command],
            cwd=self.repo.root,
            env=self.env,
            capture_output=True,
            encoding="utf-8",
        )
        (self.folder / "output.jsonl").write_text(done.stdout)
        assert done.returncode == 0, done.stdout[-2000:] + done.stderr[-2000:]
        self.printed = done.stdout + done.stderr
        self.output = [json.loads(line) for line in done.stdout.splitlines() if line.startswith("{")]
        requests = [json.loads(line) for line in log.read_text().splitlines()]
        texts = {lane: ["\n".join(strings(r["input"])) for r in requests if r["lane"] == lane] for lane in lanes}
        return Turn(**texts, shown="\n".join(strings(self.output)))


class Claude(Client):
    name, full_context = "claude", 975_000
    allowed_tools = "Read"
    say = Messages().say

    def configure(self):
        quiet = ("CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC", "DISABLE_TELEMETRY", "DISABLE_ERROR_REPORTING")
        return dict.fromkeys((*quiet, "DISABLE_AUTOUPDATER"), "1") | {
            "CLAUDE_CONFIG_DIR": str(self.config),
            "CLAUDE_CODE_TMPDIR": str(self.folder / "tmp"),
            "ANTHROPIC_API_KEY": "sk-ant-dummy-key-for-a-local-mock",
            "ANTHROPIC_BASE_URL": f"http://127.0.0.1:{PORT}",
            "CLAUDE_CODE_MAX_RETRIES": "0",
        }

    def summary(self):
        return self.say(f"<summary>{SUBTASK * self.delegates} {SUMMARY}</summary>")

    def tool(self, name, /, **arguments):
        return {"type": "tool_use", "name": name, "input": arguments}

    def shell(self, command):
        return self.tool("Bash", command=command)

    def create(self, path):
        return self.tool("Write", file_path=str(self.repo.root / path), content="new\n")

    def delegate(self):
        task = {"description": "Fix billing", "prompt": f"{SUBTASK} Fix billing.", "run_in_background": False}
        return [self.tool("Agent", subagent_type="general-purpose", **task)]

    def turn(self, *main, sub=(), prompt="Go on."):
        """Edits are allowed; a shell command that is not plainly read-only would need the user's permission."""
        self.delegates = bool(sub)
        session = ["--resume", self.session] if self.session else ["--session-id", str(uuid.uuid4())]
        self.session = session[1]
        output = ["--output-format", "stream-json", "--verbose", "--include-hook-events"]
        allowed = ["--permission-mode", "acceptEdits", "--allowedTools", self.allowed_tools]
        return self.run([self.program, "-p", prompt, *session, *output, *allowed], main, sub)

    def attended(self, prompt, steps, *main):
        """One turn in the terminal interface. Each step is a text to wait for, and the keys to press then."""
        self.delegates = False
        settings = {
            "hasCompletedOnboarding": True,
            "theme": "dark",
            "customApiKeyResponses": {"approved": [self.env["ANTHROPIC_API_KEY"][-20:]], "rejected": []},
            "projects": {str(self.repo.root): {"hasTrustDialogAccepted": True}},
        }
        (self.config / ".claude.json").write_text(json.dumps(settings))
        self.env["TERM"] = "xterm-256color"
        client = [self.program, prompt, "--permission-mode", "acceptEdits"]
        return self.run([sys.executable, "-B", HERE / "terminal.py", json.dumps(steps), *client], main)

    def compact(self):
        return self.turn(prompt="/compact")


class Codex(Client):
    """The default model, which calls tools from scripts, and OpenAI's encrypted compaction."""

    name, full_context = "codex", 60_000
    model, provider = "", "OpenAI"
    say = Responses().say

    def configure(self):
        (self.config / "config.toml").write_text(f"""{self.model}
model_provider = "mock"
model_auto_compact_token_limit = 50000
approval_policy = "never"
sandbox_mode = "workspace-write"
check_for_update_on_startup = false
web_search = "disabled"
analytics.enabled = false
feedback.enabled = false
features = {{ apps = false, plugins = false }}
sandbox_workspace_write.exclude_slash_tmp = true
[model_providers.mock]
name = "{self.provider}"
base_url = "http://127.0.0.1:{PORT}/v1"
wire_api = "responses"
env_key = "MOCK_API_KEY"
request_max_retries = 0
stream_max_retries = 0
[projects.{json.dumps(str(self.repo.root))}]
trust_level = "trusted"
""")
        return {"CODEX_HOME": str(self.config), "MOCK_API_KEY": "dummy"}

    def summary(self):
        return {"type": "compaction", "encrypted_content": "opaque"}

    def _script(self, tool, argument):
        call = f"text(await tools.{tool}({json.dumps(argument)}));"
        return {"type": "custom_tool_call", "name": "exec", "input": call}

    def _call(self, name, **arguments):
        return {"type": "function_call", "name": name, "arguments": json.dumps(arguments)}

    def shell(self, command):
        return self._script("exec_command", {"cmd": command})

    def patch(self, text):
        return self._script("apply_patch", text)

    def create(self, path):
        return self.patch(f"*** Begin Patch\n*** Add File: {path}\n+new\n*** End Patch")

    def delegate(self):
        spawn = self._call("spawn_agent", task_name="billing", message="Fix billing.", fork_turns="none")
        return [call | {"namespace": "collaboration"} for call in (spawn, self._call("wait_agent", timeout_ms=60_000))]

    def _serve(self, *arguments, **script):
        return self.run([sys.executable, "-B", HERE / "codex_app_server.py", self.program, *arguments], **script)

    def install(self):
        super().install()
        self.trust_hooks()

    def trust_hooks(self):
        self._serve("trust")

    def plan(self, *main):
        return self.turn(*main, prompt="Plan the fix.", mode="plan")

    def turn(self, *main, sub=(), prompt="Go on.", mode="default"):
        turn = self._serve("turn", self.session, prompt, mode, main=main, sub=sub)
        self.session = next(m["result"]["thread"]["id"] for m in self.output if "thread" in m.get("result", ()))
        return turn

    def compact(self):
        return self._serve("compact", self.session)


class DirectCodex(Codex):
    """A model that calls tools directly, and another provider's readable summary."""

    model, provider = 'model = "gpt-5.5"', "mock"

    def summary(self):
        return self.say(SUMMARY)

    def shell(self, command):
        return self._call("exec_command", cmd=command)

    def patch(self, text):
        return {"type": "custom_tool_call", "name": "apply_patch", "input": text}
