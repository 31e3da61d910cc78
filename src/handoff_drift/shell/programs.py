"""What well-known programs do to files."""

import os

from handoff_drift.shell.command import Command, operands, options

VIEWERS = ("cat", "nl", "head", "tail", "sed", "bat", "less", "more")
_READERS = (
    *VIEWERS,
    *("cd", "pushd", "popd", "pwd", "ls", "tree", "stat", "file", "du", "which", "echo", "printf", "test", "[", "true"),
    *("wc", "grep", "rg", "find", "diff", "cut", "tr", "jq", "basename", "dirname", "realpath", "sleep"),
)
_DELETERS = ("rm", "rmdir", "unlink", "shred")
_WRITERS = ("touch", "tee", "truncate")
_COPIERS = ("cp", "mv", "ln", "install", "rsync")
# Options whose value is the next word, and no file to work on.
_VALUED = {
    "perl": ("-e", "-E"),
    "sed": ("-e", "-f", "--expression", "--file"),
    "touch": ("-d", "-r", "-t"),
    "truncate": ("-s", "-r"),
    "head": ("-n", "-c"),
    "tail": ("-n", "-c"),
    "install": ("-m", "-o", "-g"),
    "rsync": ("--exclude", "--include", "-e"),
}
_DOWNLOAD_OPTIONS = {"curl": ("-o", "--output"), "wget": ("-O", "--output-document")}
PUBLISHING = (*(f"{tool} publish" for tool in ("npm", "pnpm", "yarn", "cargo", "uv", "poetry")), "twine upload")
# The first words of commands that publish or destroy something outside the repository.
_FINAL = (
    *PUBLISHING,
    *("gh pr merge", "gh release create", "gh release delete", "gh repo delete", "docker push", "docker volume rm"),
    *("docker system prune", "terraform apply", "terraform destroy", "kubectl delete", "helm uninstall", "dropdb"),
)
_PATCH_WRITES = ("*** Add File: ", "*** Update File: ", "*** Move to: ")
_PATCH_DELETES = "*** Delete File: "


def note_effects(command: Command) -> None:
    """Fills in what the command does. Its paths are left as they were typed."""
    program, arguments = command.program, command.arguments
    if "--help" in arguments or "--version" in arguments:
        command.only_reads = True
        return
    if "--dry-run" in arguments:
        return
    files = operands(arguments, _VALUED.get(program, ()))
    command.only_reads = program in _READERS
    command.irreversible = f"{' '.join([program, *files[:2]])} ".startswith(tuple(f"{start} " for start in _FINAL))
    if program in ("sed", "perl"):
        _note_stream_edit(command, files)
    elif program in VIEWERS:
        command.read = files
    elif program in _DELETERS:
        command.deleted = files
        command.writes_unnamed = not files
        command.irreversible = not files or not all(file.startswith(("/tmp/", "$TMPDIR")) for file in files)
    elif program in _WRITERS:
        command.written = files
        command.writes_unnamed = not files and program != "tee"
    elif program in _COPIERS:
        note_copy(command, files, moves=program == "mv")
    else:
        _note_other_writer(command)


def note_copy(command: Command, files: "list[str]", moves: bool) -> None:
    target_folder = _value_of(command.arguments, ("--target-directory",) if command.program == "rsync" else ("-t",))
    sources = [file for file in files if file not in target_folder]
    if not target_folder and len(sources) < 2:
        command.writes_unnamed = True
        return
    target = target_folder[0] if target_folder else sources.pop()
    if target_folder or len(sources) > 1 or target.endswith("/") or target == ".":
        command.written = [os.path.join(target, os.path.basename(source.rstrip("/"))) for source in sources]
    else:
        command.written = [target]
        command.copied_name = os.path.basename(sources[0].rstrip("/"))
    if moves:
        command.deleted = sources


def _note_stream_edit(command: Command, files: "list[str]") -> None:
    # The script is the first operand, unless an option gave it.
    if not set(_VALUED[command.program]) & set(command.arguments):
        files = files[1:]
    if any(map(_edits_in_place, command.arguments)):
        command.written = files
        command.writes_unnamed = not files
    elif command.program == "sed":
        command.read = files


def _edits_in_place(option: str) -> bool:
    """As `-i`, `-i.bak` and `-pi` do. In Perl's `-Mstrict`, the `i` is part of a name."""
    return option.startswith("--in-place") or (option.startswith("-") and option[1:].lstrip("0anlprswzE")[:1] == "i")


def _note_other_writer(command: Command) -> None:
    program, arguments = command.program, command.arguments
    if program == "dd":
        command.written = [word.removeprefix("of=") for word in arguments if word.startswith("of=")]
    elif program in _DOWNLOAD_OPTIONS:
        command.written = [file for file in _value_of(arguments, _DOWNLOAD_OPTIONS[program]) if file != "-"]
    elif program == "apply_patch":
        command.written, command.deleted = patched_files(command.input or "\n".join(arguments))
        command.writes_unnamed = not command.changed
    elif program == "patch":
        command.writes_unnamed = True
    elif program == "find" and "-delete" in options(arguments):
        command.deleted = found_files(command)
        command.writes_unnamed = command.irreversible = True


def found_files(find: Command) -> "list[str]":
    """A pattern for what `find` finds in the folder that it names. From `.` it may find anything."""
    start = next(iter(find.arguments), ".")
    if start.startswith("-") or os.path.normpath(start) == ".":
        return []
    return [os.path.join(start, name) for name in _value_of(find.arguments, ("-name", "-iname")) or ["*"]]


def _value_of(arguments: "list[str]", names: "tuple[str, ...]") -> "list[str]":
    return [arguments[at + 1] for at, word in enumerate(arguments[:-1]) if word in names]


def patched_files(patch: str) -> "tuple[list[str], list[str]]":
    """The files that a patch in Codex's format writes, and those that it deletes."""
    written: list[str] = []
    deleted: list[str] = []
    for line in patch.split("\n"):
        if line.lstrip().startswith(_PATCH_WRITES):
            written.append(line.partition(": ")[2].strip())
        elif line.lstrip().startswith(_PATCH_DELETES):
            deleted.append(line.partition(": ")[2].strip())
    return written, deleted
