"""`drift install`, `uninstall` and `doctor`."""

import json
import shutil
import subprocess

import pytest
from agents import Claude
from support import DRIFT

FILES = {"claude": ".claude/settings.local.json", "codex": ".codex/hooks.json", "cursor": ".cursor/hooks.json"}
THEIRS = {"hooks": [{"type": "command", "command": "snowdrift hook claude"}]}
SETTINGS = {"description": "żółw \ud83d", "hooks": {"Stop": [THEIRS]}, "model": "opus"}


def doctor(repo):
    run = repo.drift("doctor")
    return run.status, " ".join(run.out.split())


@pytest.mark.parametrize("host", FILES)
def test_install_stays_out_of_git_runs_twice_and_is_undone(repo, host):
    exclusions = repo.read(".git/info/exclude")
    assert repo.drift("install", host).status == 0
    first = repo.read(FILES[host]), repo.read(".git/info/exclude")
    assert f"{DRIFT} hook {host}" in first[0] and not repo.git("status", "--short")
    assert "already" in repo.drift("install", host, cwd="src").out
    assert (repo.read(FILES[host]), repo.read(".git/info/exclude")) == first
    assert repo.drift("uninstall", host).status == 0
    assert not (repo.root / FILES[host]).exists() and repo.read(".git/info/exclude") == exclusions


def test_install_appends_and_uninstall_leaves_the_rest_as_it_was(repo):
    text, exclusions = json.dumps(SETTINGS, indent=4) + "\n", repo.read(".git/info/exclude")
    repo.write(FILES["codex"], text)
    told = " ".join(repo.drift("install", "codex").out.split())
    assert "trust" in told and "linked worktrees" in told
    installed = json.loads(repo.read(FILES["codex"]))
    assert list(installed) == list(SETTINGS) and installed["hooks"]["Stop"][0] == THEIRS
    repo.drift("uninstall", "codex")
    assert repo.read(FILES["codex"]) == text.replace(json.dumps("żółw")[1:-1], "żółw")
    assert repo.read(".git/info/exclude") == exclusions


def test_personal_settings_added_to_drifts_file_stay_out_of_git(repo):
    repo.drift("install", "claude")
    repo.write(FILES["claude"], json.dumps(json.loads(repo.read(FILES["claude"])) | {"model": "opus"}))
    repo.drift("uninstall", "claude")
    assert json.loads(repo.read(FILES["claude"])) == {"model": "opus"} and not repo.git("status", "--short")


@pytest.mark.parametrize("before", [None, SETTINGS, {"model": "opus", "hooks": {"Stop": []}}])
def test_a_shared_install_is_portable_and_does_not_fail_the_scope_check(repo, before):
    if before:
        repo.write(".claude/settings.json", json.dumps(before))
        repo.commit()
    repo.pin()
    repo.drift("install", "claude", "--shared")
    text = repo.read(".claude/settings.json")
    assert '"drift hook claude' in text and DRIFT not in text and repo.git("status", "--short")
    assert repo.verify("--only", "scope").status == 0
    repo.write(".claude/settings.json", json.dumps(json.loads(text) | {"respectGitignore": False}))
    assert repo.verify("--only", "scope").subjects("scope", "unlisted") == [".claude/settings.json"]


def test_user_settings_follow_the_hosts_variable_and_links(folder, home):
    real = folder.write("dotfiles/claude.json", "{}")
    real.chmod(0o600)
    (home / "settings.json").symlink_to(real)
    folder.drift("install", "claude", "--user", env={"CLAUDE_CONFIG_DIR": str(home)})
    assert "hook claude" in real.read_text() and real.stat().st_mode & 0o777 == 0o600
    folder.drift("install", "cursor", "--user")
    assert json.loads((home / ".cursor/hooks.json").read_text())["version"] == 1
    assert folder.drift("install", "cursor").status == 2


def test_a_dry_run_shows_the_change_and_writes_nothing(repo):
    exclusions = repo.read(".git/info/exclude")
    shown = repo.drift("install", "claude", "--dry-run").out
    assert "PreToolUse" in shown and "+/.claude/settings.local.json" in shown
    assert not (repo.root / ".claude").exists() and repo.read(".git/info/exclude") == exclusions


@pytest.mark.parametrize("text", ["{ // mine\n}", "[]", '{"hooks": []}', '{"hooks": {"Stop": 1}}', '{"a": 1, "a": 2}'])
def test_a_file_that_cannot_be_parsed_is_left_alone(repo, text):
    repo.write(FILES["claude"], text)
    run = repo.drift("install", "claude")
    assert run.status == 2 and "settings.local.json" in run.err and repo.read(FILES["claude"]) == text


def test_doctor_shows_the_set_up_and_when_hooks_fired(repo):
    status, text = doctor(repo)
    assert status == 0 and all(part in text for part in ("4 items", "absent pin", "none installed"))
    repo.pin()
    repo.drift("install", "claude")
    Claude(repo).edit()
    status, text = doctor(repo)
    assert status == 0
    assert all(part in text for part in ("ok pin", "command runs", "PreToolUse last fired", "Stop never fired"))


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
