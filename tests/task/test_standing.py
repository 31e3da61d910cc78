"""Which files count as standing instructions."""

import pytest

from handoff_drift.task.standing import standing_stamp, standing_texts


@pytest.fixture
def root(tmp_path):
    (tmp_path / "shop").mkdir()
    return tmp_path / "shop"


def write(root, files):
    for path, text in files.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_text(text, "utf-8")


def test_imports_are_followed_once_and_never_out_of_the_repository(root):
    write(root, {"CLAUDE.md": "@AGENTS.md, @docs/git.md and `@docs/no.md`. @../private.md", "AGENTS.md": "a"})
    write(root, {"docs/git.md": "@../CLAUDE.md @more.md", "docs/more.md": "m", "docs/no.md": "n", "../private.md": "p"})
    assert [text.path for text in standing_texts(str(root))] == [
        "CLAUDE.md",
        "AGENTS.md",
        "docs/git.md",
        "docs/more.md",
    ]


def test_a_folder_adds_its_own_on_the_way_down(root):
    write(root, {".claude/rules/git/a.md": "a", "web/AGENTS.md": "w", "api/AGENTS.md": "x", "web/src/a.js": ""})
    texts = standing_texts(str(root), str(root / "web/src"))
    assert [(text.path, text.folder) for text in texts] == [("web/AGENTS.md", "web"), (".claude/rules/git/a.md", "")]


@pytest.mark.parametrize("change", [{"CLAUDE.md": "other"}, {"rules.md": "other"}, {".cursor/rules/new.mdc": "new"}])
def test_the_stamp_follows_every_change(root, change):
    write(root, {"CLAUDE.md": "@rules.md", "rules.md": "r"})
    read = [text.path for text in standing_texts(str(root))]
    before = standing_stamp(str(root), read)
    write(root, {"README.md": "x"})
    assert standing_stamp(str(root), read) == before
    write(root, change)
    assert standing_stamp(str(root), read) != before


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_as_windows_saves_it(root, encoding):
    (root / "CLAUDE.md").write_bytes("Never push.\r\nCafé\r\n".encode(encoding))
    assert standing_texts(str(root))[0].text.startswith("Never push.\nCaf")


def test_the_users_own_files_count_for_every_project_and_may_import_from_anywhere(root, home, monkeypatch):
    monkeypatch.setenv("CODEX_HOME", str(home / "moved"))
    before = standing_stamp(str(root), [])
    write(home, {".claude/CLAUDE.md": "@~/git.md", "git.md": "g", "moved/AGENTS.md": "a", "private.md": "p"})
    write(root, {"CLAUDE.md": "@~/private.md"})
    texts = standing_texts(str(root))
    assert [(text.text, text.folder) for text in texts[1:]] == [("@~/git.md", ""), ("a", ""), ("g", "")]
    (root / "CLAUDE.md").unlink()
    assert standing_stamp(str(root), []) != before
