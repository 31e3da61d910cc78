"""Which sentences protect a path, and which files that covers."""

import pytest
from support import handoff

from handoff_drift.bans.ban import Effect
from handoff_drift.bans.describe import protected_paths
from handoff_drift.bans.match import forbids_edit
from handoff_drift.handoff.handoff import Item, Kind
from handoff_drift.handoff.parse import parse_handoff
from handoff_drift.task.bans import task_bans
from handoff_drift.task.settings import Settings


def protects(source):
    """The paths to which any change at all is an error."""
    bans = task_bans(parse_handoff(source, "h.md").items, Settings(), "/nowhere", "h.md")
    return [path for ban in bans for path in protected_paths(ban) if not ban.spared]


@pytest.mark.parametrize(
    "rule",
    [
        "Do not modify anything under `legacy/`.",
        "Don't touch legacy/",
        "**Never** edit files in `legacy/`, because they are generated.",
        "No changes to `legacy/`.",
        "No files under `legacy/` are modified.",
        "Nothing in `legacy/` changes.",
        "`legacy/` must not be changed.",
        "`legacy/` cannot be modified.",
        "`legacy/` is off limits.",
        "`legacy/` stays untouched",
        "Leave `legacy/` alone.",
        "`legacy/`: do not edit",
        "C-2: Do not edit or delete `legacy/`",
        "Do not change the `legacy/` directory (another team owns it).",
        "Keep the API stable. Do not touch `legacy/`.",
        "Do not touch `legacy/` or the database schema.",
        "Do not touch `legacy/`, it is frozen.",
        "Do not modify any existing files in `legacy/`.",
        "Changing `legacy/` is forbidden.",
        "Nie zmieniaj niczego w `legacy/`.",
        "Nie wolno modyfikować plików w katalogu `legacy/`.",
        "Nie ruszać `legacy/`, bo to kod innego zespołu.",
        "Katalog `legacy/` pozostaje bez zmian.",
        "Не трогать `legacy/`.",
        "Ничего не меняй в каталоге `legacy/`.",
        "Запрещено изменять файлы в `legacy/`.",
        "`legacy/` не редактировать",
    ],
)
def test_an_outright_ban(rule):
    assert protects(handoff(constraints=[rule])) == ["legacy/"]


@pytest.mark.parametrize(
    "rule",
    [
        "Do not add network calls to `src/a.py`.",
        "Do not change the public API of `src/a.py`.",
        "Do not change `src/a.py`'s signatures.",
        "Do not modify anything outside `src/`.",
        "Do not modify `legacy/` except `legacy/shim.py`.",
        "Do not modify `legacy/` (except for typos).",
        "Do not modify `legacy/` unless the tests need it.",
        "Do not modify `legacy/` without approval.",
        "Do not modify `legacy/` before the migration.",
        "Do not modify `legacy/`; `legacy/shim.py` may be changed.",
        "Do not touch `legacy/`, only `legacy/shim.py`.",
        "Do not edit `package-lock.json` by hand.",
        "Do not edit `src/api.gen.ts` directly; regenerate it.",
        "If the build is red, do not touch `legacy/`.",
        "Do not touch `a.py` or `b.py` while the build is red.",
        "When editing `a.py`, do not touch `b.py`.",
        "Only change `src/a.py`.",
        "Update `src/a.py`, not `src/b.py`.",
        "Update `src/a.py` and do not touch the schema.",
        "Do not delete `src/a.py`.",
        "Do not leave `src/a.py` unchanged.",
        "Do not change `user.name`.",
        "The command must not write to `/etc/hosts` at run time.",
        "Nie dodawaj zapytań do `src/a.py`.",
        "Nie zmieniaj `legacy/`, chyba że testy tego wymagają.",
        "Nie zmieniaj niczego poza `src/`.",
        "Nie edytuj ręcznie `poetry.lock`.",
        "Не менять сигнатуры в `src/a.py`.",
        "Не трогать `legacy/`, кроме `legacy/shim.py`.",
        "Не править `poetry.lock` вручную.",
    ],
)
def test_no_outright_ban(rule):
    assert protects(handoff(constraints=[rule])) == []


def test_a_ban_covers_its_own_paths_only():
    rule = "Do not touch `a/`, `b.py` or `*.lock`; put new code in `src/`."
    assert protects(handoff(constraints=[rule])) == ["a/", "b.py", "*.lock"]
    assert protects(handoff(constraints=["Edit `src/a.py` and do not touch `b.py`."])) == ["b.py"]
    assert protects(handoff(constraints=["Leave `a.py` alone and edit `b.py`."])) == ["a.py"]
    assert protects(handoff(constraints=["Do not edit `a.py` or change `b.py`."])) == ["a.py", "b.py"]
    assert protects(handoff(constraints=["`a.py`, `b.py` and `c/` stay unchanged."])) == ["a.py", "b.py", "c/"]


def test_the_heading_can_carry_the_ban():
    assert protects("## Do not touch\n- `legacy/`\n\n## Out of scope\n- `docs/`\n- Changes to `db/`\n") == [
        "legacy/",
        "db/",
    ]


@pytest.mark.parametrize(
    ("pattern", "covered", "free"),
    [
        ("legacy/", "legacy/a/b.py", "legacy2/a.py"),
        ("legacy/*", "legacy/a/b.py", "src/legacy.py"),
        ("legacy/**", "legacy/a.py", "src/legacy/a.py"),
        ("./setup.py", "setup.py", "docs/setup.py"),
        ("*.lock", "web/yarn.lock", "lock.py"),
        ("db/*.{sql,py}", "db/a.py", "db/a.md"),
    ],
)
def test_what_a_pattern_covers(tmp_path, pattern, covered, free):
    items = parse_handoff(handoff(constraints=[f"Do not touch `{pattern}`."]), "h.md").items
    for source in ((items, Settings()), ([], Settings(protect=[pattern]))):
        bans = task_bans(*source, str(tmp_path), "h.md")
        assert [any(forbids_edit(ban, path, Effect.CHANGE) for ban in bans) for path in (covered, free)] == [
            True,
            False,
        ]


@pytest.mark.parametrize(
    ("rule", "paths"),
    [
        ("Do not modify the following:\n  - `legacy/`\n  - `src/b.py`", ["legacy/", "src/b.py"]),
        ("Do not modify these files: `a.py`, `b.py`", ["a.py", "b.py"]),
        ("Do not touch the auth module (`src/auth/`).", ["src/auth/"]),
        ("Do not change the tests (`tests/`).", ["tests/"]),
        ("Do not modify the legacy code in `legacy/`.", ["legacy/"]),
        ("Under no circumstances modify `legacy/`.", ["legacy/"]),
        ("Ни в коем случае не править `legacy/x.py`.", ["legacy/x.py"]),
        ("Plik `legacy/x.py` musi pozostać bez zmian.", ["legacy/x.py"]),
        ("`legacy/` — только для чтения.", ["legacy/"]),
        ("Do not modify `*.py` files in `legacy/`.", ["legacy/**/*.py"]),
        ("Do not modify `README.md` in `docs/`.", ["docs/README.md"]),
        ("Do not modify `a.py` — `b.py` depends on it.", ["a.py"]),
        ("Do not change the config in `src/app.py`.", []),
        ("Do not change the public API (`src/api.py`).", []),
    ],
)
def test_the_paths_of_a_longer_ban(rule, paths):
    assert protects(handoff(constraints=[rule])) == paths


@pytest.mark.parametrize("heading", ["Off limits", "Protected files", "Files not to touch"])
def test_a_heading_that_freezes_its_paths(heading):
    assert protects(f"## {heading}\n- `legacy/`\n") == ["legacy/"]


@pytest.mark.parametrize(
    ("rule", "hit"),
    [
        ("Do not modify any `.sql` files.", ["db/new.sql", "db/old.sql"]),
        ("Do not edit existing files in `db/`.", ["db/old.sql"]),
    ],
)
def test_a_ban_on_a_kind_of_file(repo, rule, hit):
    repo.commit("db/old.sql")
    repo.handoff(constraints=[rule], done=["`db/`"])
    repo.write("db/old.sql")
    repo.write("db/new.sql")
    assert repo.verify().subjects("scope", "protected") == hit


@pytest.mark.parametrize(
    ("rule", "protected", "restricted"),
    [
        ("Only change files under db/.", ["web/gone.js"], []),
        ("Do not change anything.", ["db/new.sql", "db/old.sql", "web/gone.js"], []),
        ("Never delete anything in `db/` or `web/`.", ["web/gone.js"], []),
        ("No new files in `db/`.", ["db/new.sql"], []),
        ("Do not touch `db/`; `db/new.sql` may change.", ["db/old.sql"], ["db/new.sql"]),
        ("Do not edit `db/old.sql` by hand.", [], ["db/old.sql"]),
        ("Do not add triggers to db/old.sql", [], ["db/old.sql"]),
        ("Do not edit `*.md` files.", [], []),
    ],
)
def test_the_findings_of_each_kind_of_ban(repo, rule, protected, restricted):
    repo.commit("db/old.sql")
    repo.commit("web/gone.js")
    repo.handoff(constraints=[rule], done=["`db/`", "`web/`"])
    repo.write("db/old.sql")
    repo.write("db/new.sql")
    repo.git("rm", "web/gone.js")
    run = repo.verify()
    assert (run.subjects("scope", "protected"), run.subjects("scope", "restricted")) == (protected, restricted)


def test_a_scenario_describes_the_product():
    assert protects("## Acceptance criteria\n- Given a locked shop, when it syncs, then never edit `shop.db`.") == []


def test_what_an_old_pin_protected_stays_protected():
    item = Item(Kind.CONSTRAINT, 3, "`legacy/`", protects=("legacy/",))
    assert [protected_paths(ban) for ban in task_bans([item], Settings(), "/nowhere", "h.md")] == [["legacy/"]]


@pytest.mark.parametrize("attic", ["attic", "src/attic"])
def test_a_folder_named_by_a_plain_word_stays_protected_when_it_is_deleted(repo, attic):
    repo.commit(f"{attic}/old.py")
    repo.handoff(constraints=["Do not touch attic"], done=[f"`{attic}/old.py`: removed"])
    repo.pin()
    repo.git("rm", "-r", attic)
    assert repo.verify().findings("scope", "protected")
