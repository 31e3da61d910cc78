"""What people type in a working day, held against what agents then run."""

import pytest

from handoff_drift.bans.match import command_breaches
from handoff_drift.bans.messages import message_bans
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
        ("don't rebase", "git rebase main", "git rebase --abort"),
        ("never use `cat`", "cat a.py", 'git commit -m "$(cat <<EOF\nFix\nEOF\n)"'),
    ],
)
def test_a_command_in_another_spelling(message, stopped, allowed):
    assert breaches(message, stopped) and not breaches(message, allowed)
