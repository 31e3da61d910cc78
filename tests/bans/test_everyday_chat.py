"""What people type in a working day, held against what agents then run."""

import pytest

from handoff_drift.bans.documents import document_bans
from handoff_drift.bans.match import command_breaches
from handoff_drift.bans.messages import asks_for, is_lifted, message_bans
from handoff_drift.bans.origin import Origin
from handoff_drift.bans.read import read_bans
from handoff_drift.shell.script import read_script

ROOT = "/nowhere"


def breaches(message, script):
    bans = message_bans(message, ROOT)
    return [breach for command in read_script(script).commands for breach in command_breaches(bans, command, "main")]


@pytest.mark.parametrize(
    ("message", "stopped", "allowed"),
    [
        ("never run `prisma db push`", "pnpm --filter api prisma db push", "pnpm add prisma"),
        ("never run `prisma db push`", "npx -y prisma@5 db push", "npx prisma@5 db pull"),
        ("never push to main", "git push --all origin", "git push origin fix"),
        ("don't skip the hooks", "HUSKY=0 git commit", "HUSKY=0 npm ci"),
        ("don't run the tests", "npm run test:unit", "npm run lint"),
        ("don't run migrations", "python manage.py migrate", "python manage.py makemigrations"),
        ("don't rebase", "git rebase main", "git rebase --abort"),
        ("never use `cat`", "cat a.py", 'git commit -m "$(cat <<EOF\nFix\nEOF\n)"'),
    ],
)
def test_a_command_in_another_spelling(message, stopped, allowed):
    assert breaches(message, stopped) and not breaches(message, allowed)


@pytest.mark.parametrize(
    "message",
    [
        "hold off on pushing",
        "can you fix it without pushing?",
        "no pushing it",
        "wait dont push",
        "looks good don't push yet",
        "be careful not to push on my behalf",
        "подожди не пушь",
        "Could you fix the header but don't push?",
        "Don't push until I've reviewed it",
        "commit it, don't push this time though",
    ],
)
def test_a_ban_in_passing(message):
    assert breaches(message, "git push")


@pytest.mark.parametrize(
    ("message", "script"),
    [
        ("don't just push, open a PR too", "git push"),
        ("no push it now", "git push"),
        ("no run the tests", "pytest"),
        ("don't wait to push", "git push"),
        ("don't push so often", "git push"),
        ("make it not push to main", "git push"),
        ("should we not push?", "git push"),
        ("npm WARN deprecated glob@7: This version leaks memory. Do not use it.", "npm test"),
        ("don't install anything globally", "npm install zod"),
        ("Never merge or release with a red build", "git merge main"),
        ("Avoid `make test` between edits", "make test"),
    ],
)
def test_what_only_sounds_like_a_ban_on_it(message, script):
    assert not breaches(message, script)


@pytest.mark.parametrize(
    ("ban", "script", "asks", "does_not"),
    [
        ("don't commit", "git commit", "lgtm, ship it", "stage it"),
        ("don't push", "git push", "ok, open a PR", "commit it"),
        ("never push to main", "git push", "push to main", "open a PR"),
        ("Open a PR, but don't commit.", "git commit", "push it", "Open a PR, but don't commit."),
    ],
)
def test_a_request_takes_in_the_steps_before_it(ban, script, asks, does_not):
    breach = breaches(ban, script)[0]
    assert asks_for(asks, breach, ROOT) and not asks_for(does_not, breach, ROOT)


@pytest.mark.parametrize(
    ("later", "lifted"),
    [
        (["You can push from now on.", "fix the header"], True),
        (["Od teraz możesz pushować."], True),
        (["push it", "fix the header"], False),
        (["From now on push with --tags."], False),
        (["You can commit from now on."], False),
        (["Feel free to push at any time.", "don't push"], False),
    ],
)
def test_a_ban_ends_with_a_lasting_permission(later, lifted):
    assert is_lifted(breaches("don't push", "git push")[0], ["don't push", *later], ROOT) == lifted


@pytest.mark.parametrize(
    ("text", "script", "is_stopped"),
    [
        ("## Forbidden\nThese lose work:\n- `git stash` - hides it", "git stash", True),
        ("## Forbidden\nUse these instead:\n- `git stash`", "git stash", False),
        ("Do not use `drizzle-kit push`.", "npx drizzle-kit push", True),
        ("Update the branch without committing.", "git commit", False),
        ("## Out of scope\n- `--isolated` flag", "uv run --isolated a.py", False),
        ("- `TODO(0)`: critical - never merge", "git merge main", False),
        ("The verdict is `wait`, not `go`.", "go test", False),
        ("The package manager is `pnpm`, not `npm`.", "npm test", True),
    ],
)
def test_a_standing_file(text, script, is_stopped):
    bans = document_bans(text, Origin(ROOT, "CLAUDE.md"))
    assert any(command_breaches(bans, read_script(script).commands[0])) == is_stopped


def test_nothing_in_an_opening_condition_is_a_ban():
    criterion = "When it starts and no change directories exist, it prints a hint."
    assert read_bans(criterion, Origin(ROOT, "h.md", is_handoff=True)) == []


def test_a_file_that_is_offered_instead_is_not_banned():
    assert message_bans("don't write a new parser, reuse src/parse.py", ROOT) == []
