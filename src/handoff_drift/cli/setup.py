"""`drift install` and `drift uninstall`."""

import difflib
import shutil

from handoff_drift.cli.output import say
from handoff_drift.errors import DriftError
from handoff_drift.hosts import load_host
from handoff_drift.setup.install import Edit, Scope, plan_install, plan_uninstall, settings_file
from handoff_drift.task.project import Project


def run_install(name: str, shared: bool, user: bool, dry_run: bool) -> None:
    project, host, scope = Project(), load_host(name), _scope(shared, user) or "local"
    edits = _carry_out(project, plan_install(project, name, scope), dry_run)
    file = project.name_of(settings_file(project, name, scope))
    if dry_run and edits:
        return
    say(f"Added the {host.TITLE} hooks to {file}." if edits else f"The {host.TITLE} hooks are in {file} already.")
    if scope == "shared" or (scope == "local" and project.git and project.git.tracked(file)):
        missing = "" if shutil.which("drift") else " It is not on yours."
        say(f"The file is for committing, so its hooks need `drift` on each user's PATH.{missing}")
    say(*filter(None, [host.AFTER_INSTALL]), "Run `drift pin` for each task. `drift doctor` checks the set-up.")


def run_uninstall(name: str, shared: bool, user: bool, dry_run: bool) -> None:
    project, scope = Project(), _scope(shared, user)
    scopes: list[Scope] = [scope] if scope else ["local", "shared"]
    by_file = {settings_file(project, name, scope): scope for scope in scopes}
    edits = _carry_out(
        project, [edit for scope in by_file.values() for edit in plan_uninstall(project, name, scope)], dry_run
    )
    if not edits:
        say(
            f"No hook of drift's is in {' or '.join(map(project.name_of, by_file))}." + " See also --user." * (not user)
        )
    elif not dry_run:
        say(*(f"Removed drift's hooks from {project.name_of(edit.path)}." for edit in edits if edit.path in by_file))


def _scope(shared: bool, user: bool) -> Scope | None:
    if shared and user:
        raise DriftError("--shared and --user name different files. Give one of them.")
    return "shared" if shared else "user" if user else None


def _carry_out(project: Project, planned: list[Edit], dry_run: bool) -> list[Edit]:
    edits = [edit for edit in planned if edit.before != edit.after]
    for edit in edits:
        if dry_run:
            name = project.name_of(edit.path)
            sides = ((edit.before or "").splitlines(), (edit.after or "").splitlines())
            say(*(line.expandtabs(4) for line in difflib.unified_diff(*sides, name, name, lineterm="")))
        else:
            edit.apply()
    if dry_run and edits:
        say("Nothing was written (--dry-run).")
    return edits
