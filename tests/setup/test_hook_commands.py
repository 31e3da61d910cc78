"""The commands that `drift install` writes, in every shell that a host may give them to."""

import json
import os
import random
import shutil
import subprocess

import pytest
from installs import FILES
from support import DRIFT, PROJECT

from handoff_drift.hosts.settings.launcher import Launcher, launcher_in

_TOOLS = PROJECT / os.environ.get("DRIFT_CLIENTS", ".ci/tools/npm") / "../pwsh/bin"
SHELLS = {
    "sh": ["-c"],
    "pwsh": ["-NoProfile", "-NonInteractive", "-Command"],
    "powershell": ["-NoProfile", "-NonInteractive", "-Command"],
}
WINDOWS_KEYS = {"codex": "commandWindows", "copilot": "powershell"}
POSIX_KEYS = {"copilot": "bash"}


@pytest.fixture(params=SHELLS)
def shell(request):
    program = shutil.which(request.param) or shutil.which(request.param, path=_TOOLS)
    if program is None:
        pytest.skip(f"{request.param} is not installed")
    return [program, *SHELLS[request.param]]


def installed_command(repo, host, shell):
    entry = next(iter(json.loads(repo.read(FILES[host]))["hooks"].values()))[0]
    keys = POSIX_KEYS if shell[1] == "-c" else WINDOWS_KEYS
    return entry.get("hooks", [entry])[0][keys.get(host, "command")]


def run(repo, shell, command, payload):
    return subprocess.run([*shell, command], cwd=repo.root, input=json.dumps(payload), capture_output=True, text=True)


@pytest.mark.parametrize("host", ["claude", "codex", "copilot", "gemini"])
def test_a_command_gets_its_input_through_and_fails_no_tool_once_drift_is_gone(repo, tmp_path, shell, host):
    (folder := tmp_path / "Zoë’s & Dev's $tools (x86)").mkdir()
    subprocess.run([shutil.copy(shutil.which(DRIFT), folder), "install", host], cwd=repo.root, check=True)
    command = installed_command(repo, host, shell)
    event = "BeforeAgent" if host == "gemini" else "Stop"
    payload = {"hook_event_name": event, "stopReason": "end_turn", "cwd": str(repo.root)}
    assert run(repo, shell, command, payload).returncode == 0
    assert list((repo.root / ".git/drift/fired").glob(f"{host}.*"))
    shutil.rmtree(folder)
    assert run(repo, shell, command, payload).returncode == 0


@pytest.mark.parametrize("options", [[], ["--shared"]])
def test_without_drift_cursor_gets_a_valid_answer_or_a_failure_that_lets_the_tool_run(repo, shell, options):
    repo.drift("install", "cursor", *options)
    command = installed_command(repo, "cursor", shell).replace("drift", "gone")
    done = run(repo, shell, command, {})
    if done.returncode == 0:
        assert json.loads(done.stdout)["permission"] == "allow"
    else:
        assert done.returncode != 2


def test_any_path_is_read_back_from_its_spelling():
    generator = random.Random(13)
    for _ in range(300):
        folders = ["".join(generator.choices("ab '\"’$`&;()#,@-ż", k=generator.randint(1, 6))) for _ in range(2)]
        launcher = Launcher("/".join([generator.choice(["", "C:"]), *folders, "drift"]))
        line = launcher.for_any_shell("status")
        assert launcher_in(line, "status") == launcher and line[0] in "/C"
