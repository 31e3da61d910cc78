"""What a tool call is about to do, and which rules that would break. Every edit and command comes through here."""

import os

from handoff_drift.agents.loop.observed import ToolUse
from handoff_drift.bans.ban import Effect, Force, ban_from_json
from handoff_drift.bans.match import command_breaches, edit_breaches
from handoff_drift.git.worktree import Worktree, absolute
from handoff_drift.hosts.events import EditKind
from handoff_drift.task.place import Place, find_place

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any

    from handoff_drift.agents.loop.state import Conversation
    from handoff_drift.agents.world.scene import Scene
    from handoff_drift.bans.ban import Ban
    from handoff_drift.bans.match import Breach
    from handoff_drift.shell.script import Script

# These change the agreed terms or their checks.
USERS_COMMANDS = frozenset({"pin", "close", "uninstall"})


class Target:
    """A file or folder that a call writes."""

    def __init__(self, place: Place, file: str, kind: str, restores: bool = False) -> None:
        self.file = file
        self.restores = restores
        if kind == EditKind.DELETE:
            self.effect = Effect.DELETE
        else:
            self.effect = Effect.CHANGE if restores or os.path.lexists(file) else Effect.CREATE
        # The task's checkout that holds it, and its path there. Outside them all, None and its full path.
        self.worktree: Worktree | None = None
        self.path = file.replace(os.sep, "/")
        if os.path.realpath(file) == place.worktree.root:
            self.worktree, self.path = place.worktree, "."
        elif located := place.locate(file):
            self.worktree, self.path = located
        if self.worktree:
            self.file = os.path.normpath(os.path.join(self.worktree.root, self.path))


class BanSource:
    def __init__(self, name: str, bans: "list[Ban]", *, is_task: bool = False, is_chat: bool = False) -> None:
        self.name = name
        self.bans = bans
        self.is_task = is_task
        self.is_chat = is_chat


def stored_bans(bans: "Iterable[Ban]") -> "list[dict[str, Any]]":
    """Whether a change breaks a restriction depends on what the change is, which no hook can tell."""
    return [ban.to_json() for ban in bans if ban.force != Force.RESTRICTED]


def read_tool_use(scene: "Scene", state: "Conversation") -> ToolUse:
    event, place, tool = scene.event, scene.place, ToolUse()
    script = None
    if event.command:
        from handoff_drift.shell.script import read_script

        script = read_script(event.command, powershell=event.in_powershell)
        if scene.rules.task and script.recitation is not None:
            tool.recitation = script.recitation
            return tool
        tool.buries_recitation = "recite" in script.drift_commands
    targets = list(_targets(scene, script))
    inside = [target for target in targets if target.worktree]
    writes_unnamed = any(not edit.path for edit in event.edits) or bool(script and script.writes_unnamed)
    changes_files = writes_unnamed or any(target.path != scene.rules.handoff for target in inside)
    tool.needs_the_rules = changes_files or bool(script and script.irreversible)

    roots = [target.worktree.root for target in inside if target.worktree]
    if writes_unnamed:
        roots.append(place.worktree.root)
    if script:
        roots += _worked_in(script, scene)
    tool.worktrees = list(dict.fromkeys(roots))

    found = list(_breaches(scene, state, targets, script))
    is_pinned = scene.rules.task is not None and scene.rules.task.pin_id is not None
    users_commands = script.drift_commands & USERS_COMMANDS if script and is_pinned else set()
    if found or users_commands:
        from handoff_drift.agents.world.conflicts import ban_conflict, command_conflict

        tool.conflicts = [
            *(ban_conflict(scene, state, source, breach, target) for source, breach, target in found),
            *(command_conflict(scene, name, bool(targets or writes_unnamed)) for name in sorted(users_commands)),
        ]
    return tool


def _targets(scene: "Scene", script: "Script | None") -> "Iterator[Target]":
    place = scene.place
    for edit in scene.event.edits:
        if edit.path:
            yield from _through_links(place, absolute(edit.path, scene.cwd), edit.kind)
    for command in script.commands if script else ():
        for file in _expanded(command.written, scene.cwd):
            yield from _through_links(place, file, EditKind.WRITE)
        for file in _expanded(command.deleted, scene.cwd):
            yield Target(place, file, EditKind.DELETE)
        for file in _expanded(command.restored, scene.cwd):
            yield Target(place, file, EditKind.CHANGE, restores=True)


def _through_links(place: Place, file: str, kind: str) -> "Iterator[Target]":
    yield Target(place, file, kind)
    if kind != EditKind.DELETE and os.path.islink(file):
        yield Target(place, os.path.realpath(file), kind)


def _expanded(paths: "list[str]", cwd: str) -> "Iterator[str]":
    for path in paths:
        matches = []
        if any(sign in path for sign in "*?["):
            import glob

            matches = glob.glob(path, root_dir=cwd)
        yield from (absolute(match, cwd) for match in matches or [path])


def _worked_in(script: "Script", scene: "Scene") -> "Iterator[str]":
    """A program may write on its own account, in the checkout where it runs."""
    for folder in {command.folder for command in script.commands if not command.only_reads}:
        there = find_place(absolute(folder, scene.cwd), came_from=scene.place.home.root) if folder else None
        is_the_tasks = there is not None and there.home.git_dir == scene.place.home.git_dir
        yield there.worktree.root if there and is_the_tasks else scene.place.worktree.root


def _breaches(
    scene: "Scene", state: "Conversation", targets: "list[Target]", script: "Script | None"
) -> "Iterator[tuple[BanSource, Breach, Target | None]]":
    sources = [source for source in _sources(scene, state) if source.bans]
    if not sources:
        return
    worktree = scene.place.worktree
    ignore_case = worktree.ignores_case
    branch = _branch(worktree) if script else None
    for source in sources:
        for target in targets:
            if target.path != scene.rules.handoff:
                for breach in edit_breaches(source.bans, target.path, target.effect, ignore_case):
                    yield source, breach, target
        for command in script.commands if script else ():
            for breach in command_breaches(source.bans, command, branch):
                yield source, breach, None


def _sources(scene: "Scene", state: "Conversation") -> "Iterator[BanSource]":
    rules = scene.rules
    yield BanSource(rules.handoff, [ban_from_json(ban) for ban in rules.task_bans], is_task=True)
    if rules.uses_unpinned_bans:
        yield BanSource("the chat", [ban_from_json(dict(ban)) for ban in state.chat_bans], is_chat=True)
    for path, bans in rules.standing_bans.items():
        yield BanSource(path, [ban_from_json(ban) for ban in bans])


def _branch(worktree: Worktree) -> "str | None":
    with open(os.path.join(worktree.git_dir, "HEAD"), "rb") as head:
        _, is_branch, name = os.fsdecode(head.read()).strip().partition("refs/heads/")
    return name if is_branch else None
