"""Where the settings are read from, and what a mistake in them says."""

import pytest
from support import handoff


@pytest.mark.parametrize(("file", "header"), [(".drift.toml", ""), ("pyproject.toml", "[tool.drift]\n")])
def test_each_setting(repo, file, header):
    settings = 'handoff = "docs/task.md"\nignore = ["*.{lock,sum}"]\nprotect = ["db/"]\nheadings.done = ["Shipped"]\n'
    repo.write(file, header + settings)
    repo.commit()
    repo.git("switch", "-qc", "task")
    repo.write("docs/task.md", handoff(done=["db/a.sql", "a.py"]).replace("## Done", "## Shipped"))
    for path in ("web/yarn.lock", "db/a.sql", "db/b.lock", "a.py"):
        repo.write(path)
    assert repo.verify(cwd="src").codes("scope") == {
        "a.py": "listed",
        "web/yarn.lock": "ignored",
        "db/a.sql": "protected",
        "db/b.lock": "protected",
    }


@pytest.mark.parametrize(
    ("content", "named"),
    [
        ('ignroe = ["a"]', "ignroe"),
        ('ignore = "*.lock"', "ignore"),
        ('protect = ["db/", "!db/seed.sql"]', "protect"),
        ("test_timeout = 0", "test_timeout"),
        ('headings.finished = ["a"]', "finished"),
        ("ignore = [", "TOML"),
    ],
)
def test_a_bad_setting_is_named(repo, content, named):
    repo.write(".drift.toml", content)
    run = repo.verify()
    assert run.status == 2 and named in run.err and ".drift.toml" in run.err


def test_a_broken_project_file_without_drifts_table_is_left_alone(repo):
    repo.write("pyproject.toml", "[broken")
    assert repo.verify().subjects("scope", "unlisted") == ["pyproject.toml"]


def test_settings_changed_after_the_pin_loosen_nothing(repo):
    repo.write(".drift.toml", 'protect = ["db/"]\n')
    repo.pin()
    repo.write(".drift.toml", 'ignore = ["stray.py"]\nprotect = ["api/"]\nhandoff = "other.md"\n')
    for path in ("stray.py", "db/a.sql", "api/a.py"):
        repo.write(path)
    repo.handoff(done=[".drift.toml"])
    run = repo.verify()
    assert run.subjects("scope", "unlisted") == ["stray.py"]
    assert run.subjects("scope", "protected") == ["api/a.py", "db/a.sql"]
    assert "the setting `ignore`" in run.subjects("handoff", "amended")
