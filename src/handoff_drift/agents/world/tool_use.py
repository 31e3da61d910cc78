"""What a tool call is about to do, and which rules that would break. Every edit and command comes through here."""

from handoff_drift.agents.loop.observed import ToolUse
from handoff_drift.agents.world.rules import BanSource
from handoff_drift.agents.world.scene import Scene
from handoff_drift.agents.world.targets import WrittenFile, edited_files, roots_worked_in, scripted_files
from handoff_drift.bans.ban import PathBan, ban_from_json, stored_bans
from handoff_drift.bans.match import command_breaches, edit_breaches

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from handoff_drift.agents.loop.state import Conversation
    from handoff_drift.bans.ban import Ban
    from handoff_drift.bans.match import Breach
    from handoff_drift.shell.script import Script

# These change the agreed terms or their checks.
USERS_COMMANDS = frozenset({"pin", "close", "uninstall"})


def read_tool_use(scene: Scene, state: "Conversation") -> ToolUse:
    event, place, tool = scene.event, scene.place, ToolUse()
    files = list(edited_files(event.edits, place, scene.cwd))
    writes_unnamed = any(not edit.path for edit in event.edits)
    roots = [place.worktree.root] if writes_unnamed else []
    script = None
    if event.command:
        # An edit need not pay for the shell reader.
        from handoff_drift.shell.script import read_script

        script = read_script(event.command, powershell=event.in_powershell)
        if scene.rules.task and script.recitation is not None:
            tool.recitation = script.recitation
            return tool
        files += scripted_files(script, place, scene.cwd)
        roots += roots_worked_in(script, place, scene.cwd)
        writes_unnamed |= script.writes_unnamed
        tool.buries_recitation = "recite" in script.drift_commands
        tool.needs_the_rules = script.irreversible
    tool.needs_the_rules |= writes_unnamed or any(file.worktree and file.path != scene.rules.handoff for file in files)
    tool.worktrees = list(dict.fromkeys([*roots, *(file.worktree.root for file in files if file.worktree)]))
    tool.messages_read = _read_messages(state.unread_messages, place.worktree.root)

    folders = _folders(scene, files, script)
    scene.add_nested_files(folders)
    sources = _sources(scene, state, tool, folders)
    tool.meets_path_bans = any(isinstance(ban, PathBan) for source in sources for ban in source.bans)
    breaches = list(_breaches(sources, files, script, scene))
    users_commands = script.drift_commands & USERS_COMMANDS if script and scene.rules.is_pinned else set()
    if breaches or users_commands:
        from handoff_drift.agents.world.conflicts import ban_conflicts, command_conflict

        requests = state.turn.requests_in_force(tool.messages_read)
        tool.conflicts = [
            *ban_conflicts(scene, breaches, requests),
            *(command_conflict(scene, name, bool(files or writes_unnamed)) for name in sorted(users_commands)),
        ]
    return tool


def _read_messages(messages: "list[str]", root: str) -> "dict[str, list[dict[str, Any]]]":
    if not messages:
        return {}
    # The reader and its word tables take as long to import as the rest of the hook.
    from handoff_drift.bans.messages import message_bans

    return {message: stored_bans(message_bans(message, root)) for message in messages}


def _folders(scene: Scene, files: "list[WrittenFile]", script: "Script | None") -> "set[str]":
    """Where the call writes or runs, from the root."""
    folders = {file.path.rpartition("/")[0] for file in files if file.worktree}
    run_in = {command.folder for command in script.commands} if script else ()
    return folders | {scene.place.worktree.relative(folder, scene.cwd) or "" for folder in run_in}


def _sources(scene: Scene, state: "Conversation", tool: ToolUse, folders: "set[str]") -> "list[BanSource]":
    rules = scene.rules
    sources = [BanSource(rules.handoff, _loaded(rules.task_bans), is_task=True)]
    if rules.uses_unpinned_bans:
        new_bans = [ban for bans in tool.messages_read.values() for ban in bans]
        sources.append(BanSource("the chat", _loaded(state.chat_bans + new_bans), is_chat=True))
    for path, spoken_for in rules.standing_folders.items():
        if not spoken_for or any(f"{folder}/".startswith(f"{spoken_for}/") for folder in folders):
            sources.append(BanSource(path, _loaded(rules.standing_bans[path])))
    return [source for source in sources if source.bans]


def _loaded(stored: "list[dict[str, Any]]") -> "list[Ban]":
    return [ban_from_json(ban) for ban in stored]


def _breaches(
    sources: "list[BanSource]", files: "list[WrittenFile]", script: "Script | None", scene: Scene
) -> "Iterator[tuple[BanSource, Breach, WrittenFile | None]]":
    worktree = scene.place.worktree
    ignore_case = worktree.ignores_case
    branch = worktree.branch if script and sources else None
    for source in sources:
        for file in files:
            if file.path != scene.rules.handoff:
                for breach in edit_breaches(source.bans, file.path, file.effect, ignore_case):
                    yield source, breach, file
        for command in script.commands if script else ():
            for breach in command_breaches(source.bans, command, branch):
                yield source, breach, None
