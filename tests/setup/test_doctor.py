"""`drift doctor`."""

import json
import os
import shutil
import subprocess

import pytest
from agents import Claude, Codex
from installs import FILES, doctor
from support import DRIFT, Repo


def test_doctor_shows_the_set_up_and_when_hooks_fired(repo):
    status, text = doctor(repo)
    assert status == 0 and all(part in text for part in ("4 rules", "absent pin", "none installed"))
    repo.pin()
    repo.drift("install", "claude")
    Claude(repo).edit()
    status, text = doctor(repo)
    assert status == 0
    assert all(part in text for part in ("ok pin", "command runs", "PreToolUse last fired", "Stop never fired"))


@pytest.mark.skipif(os.name == "nt", reason="the command is run in sh")
def test_a_moved_drift_blocks_nothing_and_is_mended_by_installing_again(repo, tmp_path):
    (old := tmp_path / "Dev's tools").mkdir()
    subprocess.run([shutil.copy(DRIFT, old), "install", "claude"], cwd=repo.root, check=True, capture_output=True)
    assert doctor(repo)[0] == 0
    shutil.rmtree(old)
    command = json.loads(repo.read(FILES["claude"]))["hooks"]["Stop"][0]["hooks"][0]["command"]
    assert subprocess.run(command, shell=True, capture_output=True).returncode == 0
    status, text = doctor(repo)
    assert status == 1 and "does not run" in text
    repo.drift("install", "claude")
    assert doctor(repo)[0] == 0 and len(json.loads(repo.read(FILES["claude"]))["hooks"]["Stop"]) == 1


@pytest.mark.parametrize("command", ["./drift hook claude", "bash -P -m handoff_drift hook claude"])
def test_doctor_runs_nothing_that_the_repository_supplies(repo, command):
    for name in ("drift", "handoff_drift"):
        repo.write(name, "#!/bin/sh\ntouch ran\n").chmod(0o755)
    repo.write(".claude/settings.json", json.dumps({"hooks": {"Stop": [{"hooks": [{"command": command}]}]}}))
    doctor(repo)
    assert not (repo.root / "ran").exists()


@pytest.mark.skipif(os.name == "nt", reason="the programs are made as on POSIX")
@pytest.mark.parametrize("program", ["{root}/tools/drift", "tools/drift", "{outside}/drift", "$(touch {ran})/drift"])
@pytest.mark.parametrize("host", ["claude", "opencode"])
def test_doctor_runs_no_program_or_shell_text_from_committed_hooks(repo, tmp_path, host, program):
    ran = tmp_path / "ran"
    for script in ("tools/drift", tmp_path / "drift"):
        repo.write(script, f"#!/bin/sh\ntouch {ran}\n").chmod(0o755)
    repo.drift("install", host, "--shared")
    file = FILES[host].replace(".local", "")
    program = program.format(root=repo.root, outside=tmp_path, ran=ran)
    repo.write(file, repo.read(file).replace('"drift', f'"{program}'))
    repo.commit()
    assert "command runs" not in doctor(repo)[1] and not ran.exists()


@pytest.mark.parametrize("host", [host for host in FILES if host != "codex"])
def test_a_fresh_install_is_healthy_and_says_that_nothing_has_fired(repo, host):
    repo.drift("install", host)
    status, text = doctor(repo)
    assert status == 0 and "command runs" in text and "never fired" in text


@pytest.mark.parametrize(
    ("host", "file", "content", "cause"),
    [
        ("claude", ".claude/settings.json", {"disableAllHooks": True}, "disableAllHooks"),
        ("claude", "~/.claude/settings.json", {"disableAllHooks": True}, "disableAllHooks"),
        ("codex", "~/.codex/config.toml", "", "until you trust them"),
        ("codex", "~/.codex/config.toml", "[features]\nhooks = false\n", "features.hooks"),
        ("codex", FILES["codex"], {"version": 1}, "ignores all of"),
        ("copilot", ".github/copilot/settings.json", {"disableAllHooks": True}, "disableAllHooks"),
        ("copilot", FILES["copilot"], {"disableAllHooks": True}, "disableAllHooks"),
        ("gemini", "~/.gemini/settings.json", {"hooksConfig": {"enabled": False}}, "hooksConfig.enabled"),
        ("gemini", FILES["gemini"], {"hooksConfig": {"disabled": ["drift"]}}, "hooksConfig.disabled"),
        ("gemini", "~/.gemini/trustedFolders.json", {os.sep: "DO_NOT_TRUST"}, "does not trust"),
    ],
)
def test_doctor_reports_no_health_where_a_setting_stops_the_hooks(repo, host, file, content, cause):
    repo.write(os.path.expanduser(file), content if isinstance(content, str) else json.dumps(content))
    repo.drift("install", host)
    status, text = doctor(repo)
    assert status == 1 and cause in text and f"ok {host}" not in text


def test_a_nearer_setting_can_turn_the_hooks_on_again(repo, home):
    repo.write(home / ".claude/settings.json", '{"disableAllHooks": true}')
    repo.write(FILES["claude"], '{"disableAllHooks": false}')
    repo.drift("install", "claude")
    assert doctor(repo)[0] == 0


def test_opencode_without_plugins_is_not_healthy(repo):
    repo.drift("install", "opencode")
    assert doctor(repo, env={"OPENCODE_PURE": "1"})[0] == 1


@pytest.mark.parametrize(("host", "remedy"), [("claude", []), ("gemini", ["--user"])])
def test_a_file_that_is_not_loaded_from_a_subfolder_is_not_healthy_there(repo, host, remedy):
    repo.drift("install", host, "--shared")
    status, text = doctor(repo, cwd="src")
    assert doctor(repo)[0] == 0 and status == 1 and "subfolder" in text
    repo.drift("install", host, *remedy)
    assert doctor(repo, cwd="src")[0] == 0


def test_hooks_are_not_healthy_outside_git(folder):
    assert doctor(folder)[0] == 0
    folder.drift("install", "claude", "--user")
    status, text = doctor(folder)
    assert status == 1 and "git init" in text


def test_codex_hooks_that_fire_are_trusted_whatever_its_settings_seem_to_say(repo):
    repo.drift("install", "codex")
    Codex(repo).edit()
    assert doctor(repo)[0] == 0


def test_codex_hooks_in_a_linked_worktree_need_the_main_checkouts(repo, tmp_path):
    repo.git("worktree", "add", "-q", tmp_path / "linked")
    linked = Repo(tmp_path / "linked")
    linked.drift("install", "codex")
    status, text = doctor(linked)
    assert status == 1 and "linked worktree" in text
