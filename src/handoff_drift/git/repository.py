"""All of drift's git access: plumbing where it can be, and NUL-separated. Only `keep` writes to the repository."""

import os
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path

from msgspec import Struct

from handoff_drift.git.change import Version
from handoff_drift.git.process import run_git
from handoff_drift.git.worktree import Worktree

# In the order in which one is taken for the default branch.
LONG_LIVED = ("main", "master", "trunk", "develop")
PLAIN_LOG = ("--no-show-signature", "--no-notes", "--no-color", "--no-follow")
_PLAIN_DIFF = ("-r", "--no-renames", "--no-ext-diff", "--no-textconv", "--no-color", "--ignore-submodules=none")
WITHOUT_HOOKS = ("-c", f"core.hooksPath={os.devnull}")
_MOST_ARGUMENTS = 200


class FileWrite(Struct, frozen=True):
    """A commit's new version of a file."""

    commit: str
    authored: int
    committed: int
    path: str
    blob: str


class Ref(Struct, frozen=True):
    commit: str
    upstream: str
    target: str
    checked_out: bool


class VersionPair(Struct, frozen=True):
    """A file in two commits."""

    old: Version
    new: Version


class Git:
    def __init__(self, worktree: Worktree) -> None:
        self.worktree = worktree

    def run(self, *arguments: str, may_fail: bool = False, stdin: bytes = b"") -> bytes | None:
        """None where a command that may fail did."""
        return run_git(self.worktree, arguments, may_fail=may_fail, stdin=stdin)

    def text(self, *arguments: str, may_fail: bool = False) -> str:
        return as_text(self.run(*arguments, may_fail=may_fail)).rstrip("\n")

    def fields(self, *arguments: str) -> list[str]:
        return as_text(self.run(*arguments)).split("\0")[:-1]

    @cached_property
    def refs(self) -> dict[str, Ref]:
        """Local and remote branches."""
        layout = "--format=%(refname) %(objectname) %(upstream) %(symref) %(if)%(HEAD)%(then)here%(end)"
        rows = [line.split(" ") for line in self.text("for-each-ref", layout, "refs/heads", "refs/remotes").split("\n")]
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
        remotes = sorted(
            (name for name in self.refs if name.endswith("/HEAD")), key=lambda name: "/origin/" not in name
        )
        if remotes and (target := self.refs[remotes[0]].target):
            return target.split("/", 3)[3]
        known = {name.split("/", 3)[-1] for name in self.refs if name.startswith("refs/remotes/")}
        name = next((name for name in LONG_LIVED if name in known or name in self.branches), None)
        configured = name or self.text("config", "init.defaultBranch", may_fail=True)
        if name or configured in self.branches:
            return configured
        return self.branch if len(self.branches) <= 1 else None

    def short_name(self, name: str) -> str:
        """A branch's name, without its remote."""
        full = name if name.startswith("refs/") or name in self.branches else f"refs/remotes/{name}"
        if full.startswith("refs/remotes/") and full in self.refs:
            return (self.refs[full].target or full).split("/", 3)[-1]
        return name.removeprefix("refs/heads/")

    def refs_named(self, branches: Collection[str | None]) -> list[str]:
        """Those branches here and on the remotes, less the one that is checked out."""
        here = f"refs/heads/{self.branch}"
        return [full for full in self.refs if full != here and self.short_name(full) in branches]

    def tips(self, branches: Collection[str | None]) -> list[str]:
        return list(dict.fromkeys(self.refs[full].commit for full in self.refs_named(branches)))

    @cached_property
    def upstream(self) -> str | None:
        ref = self.refs.get(f"refs/heads/{self.branch}")
        return ref.upstream if ref and ref.upstream else None

    def _state_file(self, name: str) -> str:
        path = Path(self.worktree.git_dir, name)
        return as_text(path.read_bytes()).strip() if path.is_file() else ""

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

    def copies(self, of: str, within: str) -> set[str]:
        """The commits up to `within` that make the same change as one up to `of`, where the two have diverged."""
        marked = self.text("rev-list", "--cherry-mark", "--right-only", f"{of}...{within}").split()
        return {line[1:] for line in marked if line.startswith("=")}

    def committed_by_me(self, *revisions: str) -> set[str]:
        me = self.text("var", "GIT_COMMITTER_IDENT", may_fail=True)
        rows = (
            line.partition(" ") for line in self.text("log", *PLAIN_LOG, "--format=%H <%ce>", *revisions).split("\n")
        )
        return {commit for commit, _, address in rows if commit and (address in me or not me)}

    def writes(self, *revisions: str, paths: Sequence[str]) -> Iterator[FileWrite]:
        """Newest first. For many paths, those of all files."""
        only = paths if len(paths) <= _MOST_ARGUMENTS else ()
        options = ("-z", "--raw", "--no-abbrev", "--full-history", "--format=%H %at %ct", *PLAIN_LOG, *_PLAIN_DIFF)
        fields = iter(self.fields("log", *options, *revisions, "--", *only))
        commit = authored = committed = ""
        for field in fields:
            if field.lstrip().startswith(":"):
                yield FileWrite(commit, int(authored), int(committed), next(fields), field.split()[3])
            else:
                commit, authored, committed = field.split()

    def subjects(self, commits: Collection[str]) -> dict[str, str]:
        asked = "\n".join(commits).encode()
        log = self.run("log", *PLAIN_LOG, "--no-walk", "--stdin", "--format=%H %s", stdin=asked) if commits else b""
        rows = (line.partition(" ") for line in as_text(log).split("\n") if line)
        return {commit: subject for commit, _, subject in rows}

    def patch_id(self, old: str, new: str) -> str:
        """The same for the same edits, whatever lies around them."""
        patch = self.run("diff-tree", "-p", "-U0", *_PLAIN_DIFF, old, new)
        return as_text(self.run("patch-id", "--stable", stdin=patch or b"")).partition(" ")[0]

    def authorship(self, base: str, tip: str) -> str:
        """The author and message of each commit."""
        return self.text("log", *PLAIN_LOG, "--format=%an <%ae>%n%B", f"{base}..{tip}", "--")

    def tree_diff(self, old: str | None, new: str | None) -> dict[str, VersionPair]:
        if old == new:
            return {}
        fields = self.fields("diff-tree", "-z", *_PLAIN_DIFF, old or self.empty_tree, new or self.empty_tree)
        rows = ((path, record[1:].split()) for record, path in zip(fields[::2], fields[1::2], strict=True))
        return {path: VersionPair(Version(row[0], row[2]), Version(row[1], row[3])) for path, row in rows}

    def touched(self, commits: dict[str, list[str]]) -> set[str]:
        """The files that the commits changed. For a merge: those that differ from git's own merge."""
        plain = "".join(f"{commit}\n" for commit, parents in commits.items() if len(parents) < 2)
        names = ("-z", "--name-only", "--no-commit-id", *_PLAIN_DIFF)
        listed = [self.run("diff-tree", "--stdin", "--root", *names, stdin=plain.encode())] if plain else []
        for merge in (commit for commit, parents in commits.items() if len(parents) > 1):
            remerged = self.run("show", "--remerge-diff", "--format=", *PLAIN_LOG, *names, merge, may_fail=True)
            # --remerge-diff needs git 2.36 and a writable repository.
            listed.append(self.run("diff-tree", "-c", *names, merge) if remerged is None else remerged)
        return {path for output in listed for path in as_text(output).split("\0") if path}

    def keep(self, name: str, commit: str | None) -> None:
        """Saves a commit from `git gc` with a ref that only this worktree sees. None lets it go."""
        ref = f"refs/worktree/drift/{name}"
        change = (ref, commit) if commit else ("-d", ref)
        self.run(*WITHOUT_HOOKS, "update-ref", *change, may_fail=True)

    def tracked(self, *paths: str) -> list[str]:
        return self.fields("ls-files", "-z", "--", *paths)

    def is_as_committed(self, path: str) -> bool:
        return not self.fields("status", "--porcelain", "-z", "--ignored", "--", path)

    def has_commit_on(self, path: str, *revisions: str) -> bool:
        """Whether a commit of a `rev-list` range changed the file."""
        return bool(self.text("rev-list", "-1", *revisions, "--", path, may_fail=True))

    def ignored(self, paths: Iterable[str]) -> set[str]:
        return set(self.ignore_rules(paths))

    def ignore_rules(self, paths: Iterable[str]) -> dict[str, tuple[str, str]]:
        """For each path that is ignored, the file that says so and its pattern."""
        asked = b"".join(b"./" + os.fsencode(path) + b"\0" for path in paths if self._is_plain_place(path))
        found = self.run("check-ignore", "-z", "-v", "--stdin", stdin=asked, may_fail=True) if asked else b""
        fields = as_text(found).split("\0")[:-1]
        rows = zip(fields[0::4], fields[2::4], fields[3::4], strict=True)
        return {path[2:]: (source, rule) for source, rule, path in rows if not rule.startswith("!")}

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

    @cached_property
    def exclude_name(self) -> str:
        """The repository's own ignore file, as `ignore_rules` names it."""
        return self.text("rev-parse", "--git-path", "info/exclude")

    def exclude_file(self) -> Path:
        return Path(self.worktree.root, self.exclude_name)


def as_text(output: bytes | None) -> str:
    return (output or b"").decode("utf-8", "surrogateescape")
