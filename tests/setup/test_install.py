"""`drift install` and `drift uninstall`."""

import json
import os
import shutil
from pathlib import Path

import pytest
from installs import FILES, doctor
from support import BIN, DRIFT, FIXTURES

from handoff_drift.hosts import HOSTS, load_setup
from handoff_drift.hosts.settings_files import is_settings_file

needs_links = pytest.mark.skipif(os.name == "nt", reason="links and file modes are as on POSIX")

THEIRS = {"hooks": [{"type": "command", "command": "snowdrift hook claude"}]}
SETTINGS = {"description": "żółw \ud83d", "hooks": {"Stop": [THEIRS]}, "model": "opus"}


@pytest.mark.parametrize("host", FILES)
def test_install_stays_out_of_git_runs_twice_and_is_undone(repo, host):
    exclusions = repo.read(".git/info/exclude")
    assert repo.drift("install", host).status == 0
    first = repo.read(FILES[host]), repo.read(".git/info/exclude")
    assert Path(DRIFT).as_posix() in first[0] and f"hook {host}" in first[0] and not repo.git("status", "--short")
    assert "already" in repo.drift("install", host, cwd="src").out
    assert (repo.read(FILES[host]), repo.read(".git/info/exclude")) == first
    assert repo.drift("uninstall", host).status == 0
    assert not (repo.root / FILES[host].partition("/")[0]).exists() and repo.read(".git/info/exclude") == exclusions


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


@needs_links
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


@pytest.mark.parametrize("host", FILES)
@pytest.mark.parametrize("options", [[], ["--shared"]])
def test_drifts_own_files_are_never_unlisted(repo, host, options):
    repo.pin()
    repo.drift("install", host, *options)
    assert repo.verify("--only", "scope").status == 0
    repo.commit()
    assert repo.verify("--only", "scope").status == 0


def test_a_changed_plugin_is_unlisted_and_another_authors_is_left_alone(repo):
    repo.pin()
    repo.drift("install", "opencode", "--shared")
    repo.write(FILES["opencode"], repo.read(FILES["opencode"]) + "console.log(1)\n")
    assert repo.verify("--only", "scope").subjects("scope", "unlisted") == [FILES["opencode"]]
    repo.write(FILES["opencode"], "export const Mine = () => ({})\n")
    assert repo.drift("install", "opencode").status == 2 and "No hook" in repo.drift("uninstall", "opencode").out
    assert "Mine" in repo.read(FILES["opencode"])


def test_comments_in_geminis_settings_are_never_lost(repo):
    repo.drift("install", "gemini")
    commented = "// https://example.com\n" + repo.read(FILES["gemini"])
    repo.write(FILES["gemini"], commented)
    assert "already" in repo.drift("install", "gemini").out and doctor(repo)[0] == 0
    run = repo.drift("uninstall", "gemini")
    assert run.status == 2 and "comments" in run.err and repo.read(FILES["gemini"]) == commented


def released_hooks(host):
    return (FIXTURES / "stored/0.1.0/hooks" / f"{host}.json").read_text("utf-8")


@pytest.mark.parametrize(
    ("host", "file", "new_event"),
    [
        ("claude", ".claude/settings.json", "UserPromptSubmit"),
        ("codex", ".codex/hooks.json", "UserPromptSubmit"),
        ("cursor", ".cursor/hooks.json", "beforeSubmitPrompt"),
    ],
)
def test_install_upgrades_the_first_releases_hooks_where_they_stand(repo, host, file, new_event):
    repo.write(file, released_hooks(host))
    repo.commit()
    status, text = doctor(repo)
    assert status == 1 and "an upgrade is due" in text and f"drift install {host} --shared" in text
    assert "Updated" in repo.drift("install", host).out
    hooks = json.loads(repo.read(file))["hooks"]
    assert new_event in hooks and all(len(entries) == 1 for entries in hooks.values())
    assert "upgrade" not in doctor(repo)[1] and repo.verify("--only", "scope", "--base", "HEAD").status == 0


def test_an_upgrade_keeps_what_codex_trusts(repo):
    repo.write(FILES["codex"], released_hooks("codex"))
    repo.drift("install", "codex", "--shared")
    upgraded = json.loads(repo.read(FILES["codex"]))["hooks"]
    for event, entries in json.loads(released_hooks("codex"))["hooks"].items():
        del upgraded[event][0]["hooks"][0]["commandWindows"]
        assert upgraded[event] == entries


def test_an_upgrade_changes_no_matcher_of_another_hook_and_keeps_the_users_timeout(repo):
    own = {"type": "command", "command": "drift hook claude", "timeout": 5}
    hooks = {
        "PreToolUse": [{"matcher": "Bash", "hooks": [*THEIRS["hooks"], own]}],
        "PostToolUse": [{"matcher": "Bash", "hooks": [own]}],
    }
    repo.write(FILES["claude"], json.dumps({"hooks": hooks}))
    repo.drift("install", "claude")
    upgraded = json.loads(repo.read(FILES["claude"]))["hooks"]
    theirs, moved = upgraded["PreToolUse"]
    (kept,) = upgraded["PostToolUse"]
    assert theirs == {"matcher": "Bash", **THEIRS} and "Write" in moved["matcher"]
    assert "Write" in kept["matcher"] and kept["hooks"][0]["timeout"] == 5


@pytest.fixture
def no_agents(tmp_path):
    """An environment whose PATH has git and drift, and a folder for more."""
    (folder := tmp_path / "bin").mkdir()
    (folder / "git").symlink_to(shutil.which("git"))
    return {"PATH": os.pathsep.join([str(folder), str(BIN)])}


@needs_links
def test_with_no_host_install_finds_the_agents_in_use_and_uninstall_takes_all(repo, home, tmp_path, no_agents):
    run = repo.drift("install", env=no_agents)
    assert run.status == 2 and all(host in run.err for host in FILES)
    repo.commit("CLAUDE.md")
    (home / ".codex").mkdir()
    (tmp_path / "bin/opencode").touch(0o755)
    run = repo.drift("install", env=no_agents)
    assert [host for host, file in FILES.items() if (repo.root / file).exists()] == ["claude", "codex", "opencode"]
    assert run.status == 0 and "drift pin" not in run.out and not repo.git("status", "--short")
    repo.drift("uninstall")
    assert not any((repo.root / file).exists() for file in FILES.values())


def test_the_status_line_is_added_on_request_and_removed_with_the_hooks(repo):
    repo.drift("install", "claude")
    assert "statusLine" not in repo.read(FILES["claude"])
    repo.drift("install", "claude", "--status-line")
    repo.drift("install", "claude")
    assert json.loads(repo.read(FILES["claude"]))["statusLine"]["command"].endswith(" status")
    repo.drift("uninstall", "claude")
    assert not (repo.root / FILES["claude"]).exists()
    assert repo.drift("install", "gemini", "--status-line").status == 2


@pytest.mark.parametrize("place", [FILES["claude"], ".claude/settings.json", "~/.claude/settings.json"])
def test_a_status_line_that_is_there_is_neither_replaced_nor_hidden(repo, place):
    theirs = {"statusLine": {"type": "command", "command": "git status"}}
    file = repo.write(os.path.expanduser(place), json.dumps(theirs))
    assert "stays" in repo.drift("install", "claude", "--status-line").out
    assert "drift status" not in repo.read(FILES["claude"])
    repo.drift("uninstall", "claude")
    assert json.loads(file.read_text()) == theirs


def test_a_switch_among_the_hooks_is_left_where_it_is(repo):
    repo.write(FILES["gemini"], '{"hooks": {"enabled": true}}')
    assert repo.drift("install", "gemini").status == repo.drift("uninstall", "gemini").status == 0
    assert json.loads(repo.read(FILES["gemini"])) == {"hooks": {"enabled": True}}


@needs_links
@pytest.mark.parametrize("link", [".opencode", FILES["opencode"]])
def test_install_follows_the_users_link_out_of_the_project_but_not_a_committed_one(repo, tmp_path, link):
    exclusions, outside = repo.read(".git/info/exclude"), tmp_path / "outside"
    (repo.root / link).parent.mkdir(parents=True, exist_ok=True)
    (repo.root / link).symlink_to(outside)
    repo.commit()
    assert repo.drift("install", "opencode").status == 2 and not outside.exists()
    repo.git("rm", "--cached", link)
    assert repo.drift("install", "opencode").status == 0 and outside.exists()
    assert str(tmp_path) not in repo.read(".git/info/exclude").removeprefix(exclusions)


def test_with_no_host_install_adds_no_second_copy_of_the_users_hooks(repo, home):
    users = repo.write(home / ".cursor/hooks.json", released_hooks("cursor"))
    repo.drift("install")
    assert "beforeSubmitPrompt" in users.read_text() and not (repo.root / FILES["cursor"]).exists()


def test_another_hosts_damaged_settings_stop_neither_doctor_nor_uninstall(repo, home):
    repo.drift("install", "claude")
    repo.write(home / ".gemini/settings.json", "{")
    assert doctor(repo)[0] == 0
    repo.write(FILES["cursor"], "{")
    assert repo.drift("uninstall").status == 0 and not (repo.root / FILES["claude"]).exists()


def test_each_host_keeps_its_settings_where_the_scope_check_looks_for_them():
    for setup in map(load_setup, HOSTS):
        assert is_settings_file(setup.local_file) and is_settings_file(setup.shared_file)


def test_a_file_keeps_its_line_ends(repo):
    theirs = b'{\r\n  "model": "opus"\r\n}\r\n'
    file = repo.write(FILES["claude"], theirs)
    repo.drift("install", "claude")
    assert file.read_bytes().count(b"\n") == file.read_bytes().count(b"\r\n") > 3
    repo.drift("uninstall")
    assert file.read_bytes() == theirs


def test_hooks_are_removed_from_a_file_that_was_saved_as_utf_16(repo):
    repo.write(FILES["claude"], '{"model": "opus"}')
    repo.drift("install", "claude")
    repo.write(FILES["claude"], repo.read(FILES["claude"]).encode("utf-16"))
    repo.drift("uninstall")
    assert json.loads(repo.read(FILES["claude"])) == {"model": "opus"}
