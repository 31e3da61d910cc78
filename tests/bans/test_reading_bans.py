"""What each wording bans, told by what a ban says of itself and by what it stops."""

import json
import random

import pytest

from handoff_drift.bans.ban import Effect, Force, TextBan, ban_from_json
from handoff_drift.bans.describe import describe
from handoff_drift.bans.documents import document_bans
from handoff_drift.bans.match import command_breaches, edit_breaches
from handoff_drift.bans.messages import asks_for, message_bans
from handoff_drift.bans.origin import Origin
from handoff_drift.bans.read import read_bans
from handoff_drift.shell.script import read_script

ROOT = "/nowhere"
ASKS = ": the hooks ask, and a report warns"


def in_handoff(rule, heading="", root=ROOT):
    return read_bans(rule, Origin(str(root), "h.md", is_handoff=True), heading)


def in_document(text):
    return document_bans(text, Origin(ROOT, "CLAUDE.md"))


def breaches(bans, action, branch="main"):
    """An action is a command after `$ `, or else a path that is changed."""
    if not action.startswith("$ "):
        return list(edit_breaches(bans, action, Effect.CHANGE))
    return [found for command in read_script(action[2:]).commands for found in command_breaches(bans, command, branch)]


MEANINGS = {
    "no change to legacy/": [
        "Do NOT modify the old payment code in `legacy/` for any reason.",
        "Never, ever touch legacy/",
        "Do not, under any circumstances, modify `legacy/`.",
        "You must not make any changes to the legacy directory.",
        "Nothing under legacy/ may change.",
        "Stay out of legacy/.",
        "Treat `legacy/` as read-only.",
        "We agreed not to touch [legacy/](legacy/).",
        "`legacy/` is a copy of the old shop, do not edit.",
        "Nie ruszaj katalogu legacy.",
        "Не трогай папку legacy.",
    ],
    "no change outside src/": [
        "Only change files under `src/`.",
        "Edit only src/",
        "Do not modify anything outside of `src/`.",
        "Only files in `src/` may be changed.",
        "All changes must stay within `src/`.",
        "Zmieniaj tylko pliki w `src/`.",
        "Nie zmieniaj niczego poza `src/`.",
        "Меняй только файлы в `src/`.",
    ],
    "no change anywhere": [
        "Do not change any files.",
        "Make no changes.",
        "This is a read-only task.",
        "Ничего не меняй.",
    ],
    "no deletion of a.py": ["Never delete `a.py`.", "a.py must not be removed or renamed.", "Nie usuwaj pliku `a.py`."],
    "no new file in db/": ["No new files under `db/`.", "Don't add anything to db/", "Не добавляй файлы в `db/`."],
    "no new file anywhere": ["Do not create new files."],
    "no change to db/, except db/seed.py": ["Do not touch `db/` except `db/seed.py`."],
    f"no change to uv.lock{ASKS}": [
        "Do not edit `uv.lock` by hand.",
        "Don't touch uv.lock unless I ask.",
        "Fix the build without touching `uv.lock`.",
        "Не меняй `uv.lock` без разрешения.",
    ],
    f"no change to existing files in docs/{ASKS}": ["Do not modify the docs."],
    f"no change to existing files in db/{ASKS}": ["Never edit applied migrations in `db/`."],
    "warns of any change to src/a.py": [
        "don't add network calls to src/a.py",
        "Do not touch `src/a.py`, except for typos.",
        "Do not change the retry code in `src/a.py`.",
        "Do not remove anything from `src/a.py`.",
        "If the build is red, do not touch `src/a.py`.",
        "Nie dodawaj zapytań do `src/a.py`.",
    ],
    "warns of any change to a.py, b.py": ["Do not change `a.py` or `b.py` signatures."],
    "warns of any change to src/": ["Do not change the billing code in `src/`."],
}


@pytest.mark.parametrize(("rule", "meaning"), [(rule, meaning) for meaning in MEANINGS for rule in MEANINGS[meaning]])
def test_what_a_rule_means(rule, meaning):
    assert [describe(ban) for ban in in_handoff(rule)] == [meaning]


@pytest.mark.parametrize(
    "rule",
    [
        "Do not edit.",
        "Do not modify the following files",
        "Do not change anything else.",
        "Reject the batch (no edits are kept).",
        "The importer never deletes `a.db`.",
        "Only change the timeout in `a.py`.",
        "Only update `a.po` with the translation tool.",
        "Never commit secrets.",
        "The keys are in the vault. Never commit them.",
        "Never push without running the tests.",
        "Do not run `npm test` in watch mode.",
        "Confirm that the tests pass before pushing.",
        "Always make changes in `src/`.",
        "No `sudo` is needed.",
        "Do not use `any`.",
        "Do not touch legacy",
    ],
)
def test_what_cannot_be_judged_bans_nothing(rule):
    assert in_handoff(rule) == []


def test_a_bare_word_is_a_folder_where_there_is_one(tmp_path):
    (tmp_path / "src/legacy").mkdir(parents=True)
    bans = in_handoff("Do not touch legacy", root=tmp_path)
    assert [(ban.force, bool(breaches([ban], "src/legacy/a.py"))) for ban in bans] == [(Force.FIRM, True)]


def test_a_folder_is_at_any_depth_and_a_file_at_the_root_if_it_is_there(tmp_path):
    (tmp_path / "gen").mkdir()
    (tmp_path / "setup.py").touch()
    bans = in_handoff("Do not edit `gen/`, `setup.py` or `conf.py`.", root=tmp_path)
    paths = ["web/gen/a.js", "setup.py", "docs/conf.py", "docs/setup.py", "general/a.js"]
    assert [bool(breaches(bans, path)) for path in paths] == [True, True, True, False, False]


def test_deleting_a_folder_deletes_what_it_holds():
    bans = in_handoff("Never delete `src/api/a.py`.")
    assert [any(edit_breaches(bans, path, Effect.DELETE)) for path in ("src", ".", "src/ap")] == [True, True, False]


def test_a_ban_on_everything_ends_at_the_repository():
    assert not breaches(in_handoff("Do not change anything."), "/tmp/notes.txt")


@pytest.mark.parametrize(
    ("rule", "stopped", "allowed"),
    [
        ("Don't push.", "git commit -m x && git -C . push", "git commit -m 'git push'"),
        ("Don't push.", "bash -c 'git push'", "git push --dry-run; echo git push; git stash push"),
        ("Never force-push.", "git push origin +main", "git push origin main"),
        ("Never run `git push --force`.", "git push -fu origin x", "git push --force-with-lease"),
        ("Never push to main or master.", "git push origin HEAD:master", "git push origin fix"),
        ("Do not commit directly to `main`.", "git commit -am x", "git switch -c fix && git commit -am x"),
        ("Use pnpm, not npm.", "sudo npm i left-pad", "pnpm add npm"),
        ("Always use uv instead of pip", "python3 -m pip install x", "uv pip install x"),
        ("Never run `pytest` directly.", ".venv/bin/pytest -q", "uv run pytest"),
        ("Never run `npm run dev` or `rm -rf`.", "rm -r -f build", "npm run develop; rm -f a"),
        ("Never run `prisma migrate reset`.", "npx prisma migrate reset", "npx prisma migrate dev"),
        ("Never use `git add -A`; use `git add <file>`.", "git add --all", "git add a.py"),
        ("Do not run `git stash`.", "git stash -u", "git stash list"),
        ("Do not run scripts/deploy.sh", "bash ./scripts/deploy.sh", "cat scripts/deploy.sh"),
        ("Never use --no-verify when committing.", "git commit --no-verify", "grep -e --no-verify a"),
        ("Avoid risky git commands (`git reset --hard`, `git clean -f`).", "git reset --hard @", "git reset"),
        ("Always use `pnpm` for packages.", "yarn add x", "pnpm add x; npm view x"),
        ("Use `.venv/bin/python`, not `python`.", "python a.py", ".venv/bin/python a.py"),
        ("Get my explicit approval before pushing.", "git push", "git fetch"),
        ("Never run risky git operations (e.g. `git clean` on a whim).", "git clean -f", "git log"),
        ("Never run `npm start` (or `npm test`).", "npm start", "npm ci"),
        ("Never use sudo.", "sudo make install", "make install"),
        ("Only commit when I ask.", "git commit", "git add a"),
        ("Ask me before merging.", "gh pr merge 3", "git merge-base a b"),
        ("No new dependencies.", "pip install rich", "pip install -r requirements.txt; npm install"),
        ("`.env` holds the keys. Never commit it.", "git add -f .env", "git commit -m x"),
        ("Nie pushuj bez mojej zgody.", "git push", "git pull"),
        ("Используй pnpm, а не npm.", "npm test", "pnpm test"),
    ],
)
def test_a_ban_on_a_command(rule, stopped, allowed):
    bans = in_handoff(rule)
    assert (bool(breaches(bans, f"$ {stopped}")), breaches(bans, f"$ {allowed}")) == (True, [])


def test_a_forbid_comment_holds_for_commands():
    bans = [TextBan("No resets", 1, Force.FIRM, "reset --hard")]
    commands = ["git reset --hard", "git commit -m 'no reset --hard'", "grep reset --hard", "git reset --harder"]
    assert [bool(breaches(bans, f"$ {command}")) for command in commands] == [True, False, False, False]


@pytest.mark.parametrize(
    ("text", "stopped", "allowed"),
    [
        ("## Never\n- Push to main\n\n## Always\n- Run `npm test`", "$ git push", "$ npm test"),
        ("Do not run:\n- `npm run dev`\n\nRun:\n- `npm test`", "$ npm run dev", "$ npm test"),
        ("- **Do not edit:**\n  - `gen/`\n  - Edit `api/` instead", "gen/a.go", "api/a.go"),
        ("Never run:\n```\ngit clean -f  # loses work\n# Do this\ngit stash\n```", "$ git clean -f", "$ git stash"),
        ("- ❌ `git rebase`\n- ✅ `git merge`", "$ git rebase main", "$ git merge main"),
        ("```\n├── api/\n├── gen/  # built from api/ (do not edit)\n```", "gen/a.go", "api/a.go"),
        ("| Path | Note |\n|---|---|\n| `gen/` | Never edit |\n| `api/` | Edit |", "gen/a.go", "api/a.go"),
        ("Never edit the files\nin `gen/`.\n\nIn a review, do not change anything.", "gen/a.go", "api/a.go"),
        ("```\nnever closed\n\n- Never edit `gen/`.", "gen/a.go", "api/a.go"),
    ],
)
def test_the_layout_of_a_document(text, stopped, allowed):
    bans = in_document(text)
    assert (bool(breaches(bans, stopped)), breaches(bans, allowed)) == (True, [])


@pytest.mark.parametrize(
    "message",
    [
        "why don't you push?",
        "git push is not working",
        "I can't push to origin",
        "you did not commit",
        "No, commit it",
        "no commit was made",
        "src/a.py is unchanged, there are no changes in src/a.py",
        "no changes",
        "don't forget to push",
        'the hook says "do not push"',
        "It prints:\n```\nDo not edit src/a.py\n```\n> never push",
    ],
)
def test_a_complaint_or_a_question_is_no_ban(message):
    assert message_bans(message, ROOT) == []


@pytest.mark.parametrize(
    ("ban", "action", "asks", "does_not"),
    [
        ("Don't push yet.", "$ git push", "Looks good, push it.", "did you push?"),
        ("stop pushing", "$ git push", "can you commit and push the fix?", "Commit it, but don't push."),
        ("Never force push", "$ git push -f", "force-push it", "push it"),
        ("Never push to main", "$ git push", "ok, push to main", "push the branch"),
        ("Use pnpm, not npm", "$ npm audit", "please run `npm audit`", "what does npm audit say?"),
        ("Don't touch legacy/", "legacy/a.py", "Fix the typo in legacy/a.py", "Read legacy/a.py and fix src/b.py"),
        ("Don't change anything yet", "a.py", "Go ahead.", "Explain the second option."),
        ("Nie pushuj.", "$ git push", "Dobrze, wypchnij", "Czy był push?"),
        ("Не коммить.", "$ git commit", "Теперь закоммить", "Почему ты не коммитишь?"),
    ],
)
def test_a_request_for_the_very_thing(ban, action, asks, does_not):
    breach = breaches(message_bans(ban, ROOT), action)[0]
    assert (asks_for(asks, breach, ROOT), asks_for(does_not, breach, ROOT)) == (True, False)


def test_any_text_gives_bans_that_can_be_stored_described_and_matched():
    pieces = " ".join(rule for rules in MEANINGS.values() for rule in rules).split()
    pieces += ["`git push`", "npm", "--force", "(", ")", ":", "—", "?", "`", "❌", "`<`", "\n- ", "push", "use", "`*`"]
    chance = random.Random(7)
    found = 0
    for _ in range(1500):
        text = " ".join(chance.choices(pieces, k=chance.randint(1, 9)))
        for ban in in_handoff(text) + message_bans(text, ROOT):
            found += 1
            assert ban_from_json(json.loads(json.dumps(ban.to_json()))) == ban
            assert describe(ban)
            assert breaches([ban], "$ true") == []
    assert found > 20
