"""The real OpenCode, Copilot CLI and Gemini CLI, headless, in the same rig as Claude Code and Codex."""

import json

from real_clients import CLIENTS, SUMMARY, Client
from scripted_model import PORT, SUBTASK, ChatCompletions, GenerateContent

MODEL_URL = f"http://127.0.0.1:{PORT}"


class Resuming(Client):
    """A client that takes a prompt as an argument, and can go on with its last conversation."""

    def turn(self, *main, sub=(), prompt="Go on."):
        resume = self.resume if self.session else []
        self.session = "started"
        return self.run([self.program, *self.options(resume), prompt], main, sub)


class CallsFunctions(Resuming):
    say = ChatCompletions().say

    def tool(self, tool, **arguments):
        return {"name": tool, "arguments": json.dumps(arguments)}

    def shell(self, command):
        return self.tool("bash", command=command, description="Run it")


class OpenCode(CallsFunctions):
    name, full_context = "opencode", 59_000
    resume = ("--continue",)

    def configure(self):
        provider = {
            "npm": "@ai-sdk/openai-compatible",
            "options": {"baseURL": f"{MODEL_URL}/v1", "apiKey": "made-up"},
            "models": {"scripted": {"limit": {"context": 60_000, "output": 4_000}}},
        }
        config = {"model": "mock/scripted", "enabled_providers": ["mock"], "share": "disabled"}
        off = ("AUTOUPDATE", "MODELS_FETCH", "LSP_DOWNLOAD", "DEFAULT_PLUGINS")
        return {f"OPENCODE_DISABLE_{feature}": "1" for feature in off} | {
            "OPENCODE_CONFIG_CONTENT": json.dumps(config | {"provider": {"mock": provider}}),
            "npm_config_offline": "true",
            "PWD": str(self.repo.root),
        }

    def options(self, resume):
        return ["run", *resume]

    def summary(self):
        return self.say(SUMMARY)

    def create(self, path):
        return self.tool("write", filePath=str(self.repo.root / path), content="new\n")

    def delegate(self):
        return [self.tool("task", subagent_type="general", description="Fix billing", prompt=f"{SUBTASK} Fix it.")]


class Copilot(CallsFunctions):
    name, full_context = "copilot", 59_000
    resume = ("--continue",)

    def configure(self):
        return {
            "COPILOT_OFFLINE": "true",
            "COPILOT_PROVIDER_BASE_URL": f"{MODEL_URL}/v1",
            "COPILOT_PROVIDER_API_KEY": "made-up",
            "COPILOT_PROVIDER_MAX_PROMPT_TOKENS": "60000",
            "COPILOT_MODEL": "scripted",
            # This also trusts the throwaway repository, which loads its hooks.
            "COPILOT_ALLOW_ALL": "true",
            # The client unpacks 235 MB of itself here, so the tests share the place.
            "XDG_CACHE_HOME": str(CLIENTS.parent / ".cache"),
        }

    def options(self, resume):
        return [*resume, "-p"]

    def summary(self):
        return self.say(f"<overview>{SUMMARY}</overview>")

    def fill_context(self):
        # The summary is written in the background, while the last of these runs.
        return [*super().fill_context(), self.shell("sleep 2")]

    def create(self, path):
        return self.tool("create", path=str(self.repo.root / path), file_text="new\n")

    def delegate(self):
        task = {"name": "billing", "description": "Fix billing", "prompt": f"{SUBTASK} Fix it."}
        return [self.tool("task", agent_type="general-purpose", **task)]


class Gemini(Resuming):
    name, full_context = "gemini", 900_000
    resume = ("--resume", "latest")
    say = GenerateContent().say

    def configure(self):
        settings = {
            "security": {"auth": {"selectedType": "gemini-api-key"}},
            "model": {"name": "gemini-2.5-pro"},
            "general": {"enableAutoUpdate": False, "enableAutoUpdateNotification": False},
            "privacy": {"usageStatisticsEnabled": False},
        }
        (self.config / "settings.json").write_text(json.dumps(settings))
        (self.config / "trustedFolders.json").write_text(json.dumps({str(self.repo.root): "TRUST_FOLDER"}))
        return {"GEMINI_API_KEY": "made-up", "GOOGLE_GEMINI_BASE_URL": MODEL_URL}

    def options(self, resume):
        return ["--yolo", *resume, "-p"]

    def summary(self):
        return self.say(f"<state_snapshot>{SUMMARY}</state_snapshot>")

    def tool(self, tool, **arguments):
        return {"functionCall": {"name": tool, "args": arguments}}

    def shell(self, command):
        return self.tool("run_shell_command", command=command)

    def create(self, path):
        return self.tool("write_file", file_path=path, content="new\n")
