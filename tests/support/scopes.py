"""`drift pin` and `drift verify` in this process, for the many small histories that the scope must get right."""

from handoff_drift.task.pinning import pin_task
from handoff_drift.task.project import Project
from handoff_drift.verify.judge import verify
from handoff_drift.verify.request import Request


def pin(repo):
    return pin_task(Project(str(repo.root)), None, None)


def findings(repo, **options):
    request = Request(checks=frozenset({"scope", "handoff", "relapse"}), **options)
    return verify(Project(str(repo.root)), request).findings("ok", "warning", "unsure", "error")


def problems(repo, **options):
    """Each file's code, followed by a question mark where it is only a warning."""
    return {
        found.subject: f"{found.code}?" if found.level == "warning" else found.code
        for found in findings(repo, **options)
        if found.level != "ok"
    }


def git(repo, *commands):
    for command in commands:
        repo.git(*command.split())


def commit_on(repo, branch, *paths):
    repo.git("switch", "-q", branch)
    commit = repo.commit(*paths)
    repo.git("switch", "-q", "-")
    return commit
