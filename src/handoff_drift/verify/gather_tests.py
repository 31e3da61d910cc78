"""The evidence for the `tests` check."""

from handoff_drift.checks.evidence import Evidence
from handoff_drift.errors import DriftError
from handoff_drift.task.project import Project
from handoff_drift.testing.edits.sort import SortedChanges, sort_changes
from handoff_drift.verify.request import Request


def read_tests(evidence: Evidence, project: Project, request: Request) -> None:
    task, changes, git = evidence.task, evidence.changes, project.git
    own_commands = [command for item in task.items for command in item.tests]
    commands = [task.test_command, *own_commands] if task.test_command else own_commands
    sorted_changes = sort_changes(git, changes.files, "\n".join(commands)) if git and changes else SortedChanges()
    evidence.edited_tests = sorted_changes.edited
    if not request.runs_tests:
        return
    if task.handoff.test_command_fault and not task.test_command:
        raise DriftError(f"{task.handoff.path}: {task.handoff.test_command_fault}")
    from handoff_drift.testing.runs import SuiteRunner

    runner = SuiteRunner(project.root, task.settings.test_timeout, request.announce)
    if task.test_command and git and changes and changes.base.commit:
        evidence.test_results = runner.with_base(task.test_command, own_commands, git, sorted_changes)
    else:
        evidence.test_results = runner.in_working_tree(commands)
