"""Lock files and a planning tool's books need no entry in Done."""

import pytest
from scopes import findings, pin, problems

from handoff_drift.checks.implied import implied_files
from handoff_drift.git.change import FileChange, How

GSD = ".planning/phases/01-cancel/01-02-SUMMARY.md"
BMAD = "_bmad-output/implementation-artifacts/1-2-cancel.md"
STORY = "docs/stories/1.2.story.md"


def is_implied(path, listed=(), handoff=".agent/handoff.md", how=How.CHANGED):
    return path in implied_files([FileChange(path, how, None)], listed, handoff)


@pytest.mark.parametrize(
    ("lock", "listed", "implied"),
    [
        ("uv.lock", "pyproject.toml", True),
        ("web/yarn.lock", "web/package.json", True),
        ("pnpm-lock.yaml", "packages/ui/package.json", True),
        ("Cargo.lock", "crates/core/Cargo.toml", True),
        ("api/go.sum", "api/go.mod", True),
        ("go.sum", "tools/go.mod", False),
        ("web/yarn.lock", "package.json", False),
        ("web/yarn.lock", "webapp/package.json", False),
        ("uv.lock", "package.json", False),
        ("app.lock", "package.json", False),
    ],
)
def test_a_lock_file_needs_its_manifest_listed(lock, listed, implied):
    assert is_implied(lock, [listed]) == implied


def test_deleting_a_lock_file_is_not_implied():
    assert not is_implied("yarn.lock", ["package.json"], how=How.DELETED)


@pytest.mark.parametrize(
    ("handoff", "path", "implied"),
    [
        (GSD, ".planning/STATE.md", True),
        (GSD, ".planning/phases/01-cancel/deferred-items.md", True),
        (GSD, ".planning/migrate.py", False),
        (GSD, ".planning/config.json", False),
        (GSD, "README.md", False),
        (BMAD, "_bmad-output/implementation-artifacts/sprint-status.yaml", True),
        (BMAD, ".planning/STATE.md", False),
        (STORY, "docs/qa/gates/1.2-cancel.yml", True),
        (STORY, "docs/sprint-status.yaml", True),
        (STORY, "docs/architecture.md", False),
        ("specs/001-cancel/spec.md", "specs/001-cancel/tasks.md", True),
        ("specs/001-cancel/spec.md", "specs/002-refund/spec.md", False),
        (".kiro/specs/cancel/requirements.md", ".kiro/specs/cancel/tasks.md", True),
        (".kiro/specs/cancel/requirements.md", ".kiro/steering/tech.md", False),
        ("openspec/changes/cancel/proposal.md", "openspec/specs/billing/spec.md", True),
        ("openspec/changes/cancel/proposal.md", "openspec/AGENTS.md", False),
        ("backlog/tasks/task-7 - Cancel.md", "backlog/tasks/task-8 - Refund.md", True),
        ("docs/handoff.md", "docs/guide.md", False),
        ("HANDOFF.md", "TODO.md", False),
        (".agent/handoff.md", ".planning/STATE.md", False),
    ],
)
def test_only_the_documents_of_the_handoffs_own_tool_are_implied(handoff, path, implied):
    assert is_implied(path, handoff=handoff) == implied


def test_an_implied_file_is_counted_and_a_rule_outranks_it(repo):
    rules = ["Do not modify `web/`."]
    repo.handoff(constraints=rules)
    pin(repo)
    for path in ("pyproject.toml", "uv.lock", "web/package.json", "web/yarn.lock"):
        repo.write(path)
    repo.handoff(constraints=rules, done=["`pyproject.toml`", "`web/package.json`"])
    assert problems(repo) == dict.fromkeys(["web/package.json", "web/yarn.lock"], "protected")
    assert [found.subject for found in findings(repo) if found.code == "implied"] == ["uv.lock"]
    assert "1 implied" in repo.verify().check("scope")["summary"]
