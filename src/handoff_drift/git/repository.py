"""All of drift's git access: plumbing where it can be, and NUL-separated. Only `keep` writes to the repository."""

import codecs
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path

from msgspec import Struct

from handoff_drift.git.process import run_git
from handoff_drift.git.worktree import Worktree

ABSENT = "000000"
_DEFAULT_NAMES = ("main", "master", "trunk", "develop")
_PLAIN_DIFF = ("-r", "--no-renames", "--no-ext-diff", "--no-textconv", "--no-color", "--ignore-submodules=none")
_PLAIN_LOG = ("--no-show-signature", "--no-notes", "--no-color", "--no-follow")
_MOST_ARGUMENTS = 200
_HUNK = re.compile(r"@@ -\d+(?:,\d+)? \+(\d+)")

# (commit, date, message)
LogEntry = tuple[str, str, str]


class Version(Struct, frozen=True):
    mode: str
    blob: str


class Dirty(Struct, frozen=True):
    """A path that `git status` shows."""

    head: Version
    index: Version
    worktree_mode: str
    worktree_differs: bool
    untracked: bool = False


class Ref(Struct, frozen=True):
    commit: str
    upstream: str
    target: str
    checked_out: bool


class Git:
    def __init__(self, worktree: Worktree) -> None:
        self.worktree = worktree

    def run(self, *arguments: str, may_fail: bool = False, stdin: bytes = b"") -> bytes | None:
        """None where a command that may fail did."""
        return run_git(self.worktree, arguments, may_fail=may_fail, stdin=stdin)

    def text(self, *arguments: str, may_fail: bool = False) -> str:
        return _text(self.run(*arguments, may_fail=may_fail)).rstrip("\n")

    def fields(self, *arguments: str) -> list[str]:
        return _text(self.run(*arguments)).split("\0")[:-1]

    @cached_property
    def refs(self) -> dict[str, Ref]:
        """Local branches, and the remote ones that may be the default."""
        remote = [f"refs/remotes/*/{name}" for name in ("HEAD", *_DEFAULT_NAMES)]
        layout = "--format=%(refname) %(objectname) %(upstream) %(symref) %(if)%(HEAD)%(then)here%(end)"
        rows = [line.split(" ") for line in self.text("for-each-ref", layout, "refs/heads", *remote).split("\n")]
        return {row[0]: Ref(row[1], row[2], row[3], row[4] == "here") for row in rows if len(row) == 5}

    @cached_property
    def branches(self) -> list[str]:
        return [name.removeprefix("refs/heads/") for name in self.refs if name.startswith("refs/heads/")]

    @cached_property
    def branch(self) -> str | None:
        """The branch being rebased counts as checked out."""
        name = next((name for name, ref in self.refs.items() if ref.checked_out), None)
        name = name or self.text("symbolic-ref", "-q", "HEAD", may_fail=True)
        name = name or self._state_file("rebase-merge/head-name") or self._state_file("rebase-apply/head-name")
        return name.removeprefix("refs/heads/") if name.startswith("refs/heads/") else None

    @cached_property
    def head(self) -> str | None:
        return next((ref.commit for ref in self.refs.values() if ref.checked_out), None) or self.commit("HEAD")

    @cached_property
    def heads(self) -> list[str]:
        """HEAD, and the other side of a merge that is not committed yet."""
        return [*filter(None, [self.head]), *self._state_file("MERGE_HEAD").split()]

    @cached_property
    def default_branch(self) -> str | None:
        remotes = sorted((name for name in self.refs if name.endswith("/HEAD")), key=lambda n: "/origin/" not in n)
        if remotes and (target := self.refs[remotes[0]].target):
            return target.split("/", 3)[3]
        known = {name.rpartition("/")[2] for name in self.refs if name.startswith("refs/remotes/")}
        name = next((name for name in _DEFAULT_NAMES if name in known or name in self.branches), None)
        configured = name or self.text("config", "init.defaultBranch", may_fail=True)
        if name or configured in self.branches:
            return configured
        return self.branch if len(self.branches) <= 1 else None

    @cached_property
    def default_tips(self) -> list[str]:
        """The default branch here and on the remotes, less the branch that is checked out."""
        name = self.default_branch
        return [
            ref.commit
            for full, ref in self.refs.items()
            if (full == f"refs/heads/{name}" and name != self.branch)
            or (full.startswith("refs/remotes/") and f"/{name}" == "/" + (ref.target or full).split("/", 3)[3])
        ]

    @cached_property
    def upstream(self) -> str | None:
        ref = self.refs.get(f"refs/heads/{self.branch}")
        return ref.upstream if ref and ref.upstream else None

    def _state_file(self, name: str) -> str:
        path = Path(self.worktree.git_dir, name)
        return _text(path.read_bytes()).strip() if path.is_file() else ""

    def commit(self, name: str) -> str | None:
        arguments = ("rev-parse", "--verify", "-q", "--end-of-options", f"{name}^{{commit}}")
        return None if "\0" in name else self.text(*arguments, may_fail=True) or None

    def full_name(self, name: str) -> str:
        return self.text("rev-parse", "--verify", "-q", "--symbolic-full-name", "--end-of-options", name, may_fail=True)

    def merge_base(self, tips: Sequence[str], heads: Sequence[str]) -> str | None:
        """The newest commit that one of the tips shares with one of the heads."""
        found = {self.text("merge-base", head, *tips, may_fail=True) for head in heads if tips} - {""}
        if len(found) > 1:
            found = set(self.text("merge-base", "--independent", *sorted(found)).split())
        return min(found, default=None)

    def is_ancestor(self, older: str, newer: str) -> bool:
        return older == newer or self.run("merge-base", "--is-ancestor", older, newer, may_fail=True) is not None

    @cached_property
    def is_shallow(self) -> bool:
        return self.text("rev-parse", "--is-shallow-repository") == "true"

    @cached_property
    def empty_tree(self) -> str:
        return self.text("hash-object", "-t", "tree", "--stdin")

    def parents(self, *revisions: str) -> dict[str, list[str]]:
        """Each commit of a `rev-list` range with its parents, newest first."""
        rows = [line.split() for line in self.text("rev-list", "--parents", *revisions).split("\n") if line]
        return {row[0]: row[1:] for row in rows}

    @cached_property
    def head_log(self) -> list[LogEntry]:
        return self.reflog("HEAD")

    def reflog(self, ref: str) -> list[LogEntry]:
        """Oldest first."""
        log = self.text("log", "-g", *_PLAIN_LOG, "--date=raw", "--format=%H%x00%gD%x00%gs", ref, "--", may_fail=True)
        rows = [line.split("\0") for line in log.split("\n") if line]
        return [(commit, selector.rpartition("@")[2], message) for commit, selector, message in reversed(rows)]

    def authorship(self, base: str, tip: str) -> str:
        """The author and message of each commit."""
        return self.text("log", *_PLAIN_LOG, "--format=%an <%ae>%n%B", f"{base}..{tip}", "--")

    def status(self) -> dict[str, Dirty]:
        options = ("--porcelain=v2", "-z", "--untracked-files=all", "--no-renames", "--ignore-submodules=none")
        dirty: dict[str, Dirty] = {}
        nothing = Version(ABSENT, "")
        for record in self.fields("status", *options):
            if record[0] == "1":
                _, states, _, head_mode, index_mode, mode, head, index, path = record.split(" ", 8)
                dirty[path] = Dirty(Version(head_mode, head), Version(index_mode, index), mode, states[1] != ".")
            elif record[0] == "u":
                _, _, _, _, ours_mode, _, mode, _, ours, _, path = record.split(" ", 10)
                dirty[path] = Dirty(Version(ours_mode, ours), Version(ours_mode, ours), mode, True)
            elif record[0] == "?" and not self._is_linked_worktree(path := record[2:]):
                head_version = dirty[path].head if path in dirty else nothing
                dirty[path.removesuffix("/")] = Dirty(head_version, nothing, "100644", True, untracked=True)
        return dirty

    def _is_linked_worktree(self, path: str) -> bool:
        link = Path(self.worktree.root, path, ".git")
        return path.endswith("/") and link.is_file() and b"/worktrees/" in link.read_bytes()

    def tree_diff(self, old: str | None, new: str | None) -> dict[str, tuple[Version, Version]]:
        if old == new:
            return {}
        fields = self.fields("diff-tree", "-z", *_PLAIN_DIFF, old or self.empty_tree, new or self.empty_tree)
        rows = ((path, record[1:].split()) for record, path in zip(fields[::2], fields[1::2], strict=True))
        return {path: (Version(row[0], row[2]), Version(row[1], row[3])) for path, row in rows}

    def touched(self, commits: dict[str, list[str]]) -> set[str]:
        """The files that the commits changed. For a merge: those that differ from git's own merge."""
        plain = "".join(f"{commit}\n" for commit, parents in commits.items() if len(parents) < 2)
        names = ("-z", "--name-only", "--no-commit-id", *_PLAIN_DIFF)
        listed = [self.run("diff-tree", "--stdin", "--root", *names, stdin=plain.encode())] if plain else []
        for merge in (commit for commit, parents in commits.items() if len(parents) > 1):
            remerged = self.run("show", "--remerge-diff", "--format=", *_PLAIN_LOG, *names, merge, may_fail=True)
            # --remerge-diff needs git 2.36 and a writable repository.
            listed.append(self.run("diff-tree", "-c", *names, merge) if remerged is None else remerged)
        return {path for output in listed for path in _text(output).split("\0") if path}

    def blobs(self, paths: Sequence[str]) -> dict[str, str]:
        """The ids that the files would get if they were staged."""
        batches = (paths[at : at + _MOST_ARGUMENTS] for at in range(0, len(paths), _MOST_ARGUMENTS))
        answers = (
            zip(batch, self.text("hash-object", "--", *batch, may_fail=True).split(), strict=False) for batch in batches
        )
        return {path: blob for answer in answers for path, blob in answer}

    def keep(self, name: str, commit: str | None) -> None:
        """Saves a commit from `git gc` with a ref that only this worktree sees. None lets it go."""
        ref = f"refs/worktree/drift/{name}"
        change = (ref, commit) if commit else ("-d", ref)
        self.run("-c", f"core.hooksPath={os.devnull}", "update-ref", *change, may_fail=True)

    def tracked(self, *paths: str) -> list[str]:
        return self.fields("ls-files", "-z", "--", *paths)

    def ignored(self, paths: Iterable[str]) -> set[str]:
        asked = b"".join(b"./" + os.fsencode(path) + b"\0" for path in paths if self._is_plain_place(path))
        found = self.run("check-ignore", "-z", "--stdin", stdin=asked, may_fail=True) if asked else b""
        return {path[2:] for path in _text(found).split("\0") if path}

    def _is_plain_place(self, path: str) -> bool:
        """One path outside the tree, behind a link or in a submodule makes `check-ignore` answer for none."""
        parts = path.split("/")
        folders = [os.path.join(self.worktree.root, *parts[:depth]) for depth in range(1, len(parts))]
        foreign = any(os.path.islink(folder) or os.path.lexists(f"{folder}/.git") for folder in folders)
        return parts[0] not in (".", "..") and not foreign

    def file_at(self, commit: str, path: str) -> bytes | None:
        return self.run("cat-file", "blob", f"{commit}:{path}", may_fail=True)

    def versions(self, base: str, tip: str, path: str) -> list[str]:
        """The commits after `base` that changed a file, oldest first."""
        options = ("--reverse", "--topo-order", "--full-history", "--no-merges")
        return self.text("rev-list", *options, f"{base}..{tip}", "--", path).split()

    def changed_lines(self, old: str, new: str | None, paths: Sequence[str]) -> Iterator[tuple[str, int, str]]:
        """(path, line, text) against `new` or the working tree. A removed line has the number 0."""
        command = ("diff-tree", old, new) if new else ("diff-index", old)
        only = paths if len(paths) <= _MOST_ARGUMENTS else ()
        # Without --text, a `-diff` attribute would hide a file's lines.
        patch = self.text(command[0], "-p", "-U0", "--text", "--no-prefix", *_PLAIN_DIFF, *command[1:], "--", *only)
        path, number = "", None
        for line in patch.split("\n"):
            if line.startswith("diff --git "):
                number = None
            elif number is None and line.startswith(("--- ", "+++ ")) and line[4:] != "/dev/null":
                path = _unquoted(line[4:].removesuffix("\t"))
            elif line.startswith("@@") and (hunk := _HUNK.match(line)):
                number = int(hunk[1])
            elif number is not None and line.startswith("+"):
                yield path, number, line[1:]
                number += 1
            elif number is not None and line.startswith("-"):
                yield path, 0, line[1:]

    def exclude_file(self) -> Path:
        return Path(self.worktree.root, self.text("rev-parse", "--git-path", "info/exclude"))


def _text(output: bytes | None) -> str:
    return (output or b"").decode("utf-8", "surrogateescape")


def _unquoted(path: str) -> str:
    if not path.startswith('"'):
        return path
    return _text(codecs.escape_decode(path[1:-1].encode("utf-8", "surrogateescape"))[0])
