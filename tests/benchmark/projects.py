"""The repositories and transcripts that the rows share. Each is made once, when a row first needs it."""

from functools import cache
from typing import NamedTuple

from support import DRIFT
from timing import Job
from workloads import Generator


class Size(NamedTuple):
    items: int
    changed: int
    tracked: int = 50
    # Lines of CLAUDE.md that each forbid a path or a command.
    bans: int = 0


USUAL, LARGE = Size(8, 5), Size(1000, 1000)


class Projects:
    def __init__(self, scratch, seed, quick):
        self.scratch, self.quick = scratch, quick
        self.generator = Generator(seed)
        self.task = cache(self._task)
        self.transcript = cache(self._transcript)
        self.large_megabytes = 20 if quick else 500

    def _task(self, size):
        return self.generator.task(self.scratch / "-".join(map(str, size)), *size)

    def _transcript(self, host, megabytes):
        path = self.scratch / f"{host}-{megabytes}.jsonl"
        return self.generator.transcript(path, megabytes, host, self.task(USUAL).read(".agent/reply.txt"))

    def drift(self, *arguments, size=USUAL, **options):
        repo = self.task(size)
        options.setdefault("prepare", lambda: forget_conversations(repo))
        return Job([DRIFT, *arguments], repo.root, **options)

    def verify(self, *arguments, **options):
        return self.drift("verify", "--reply", ".agent/reply.txt", *arguments, **options)


def forget_conversations(repo):
    """Leaves the pin, and the caches that any earlier hook call would have filled."""
    state = repo.root / ".git/drift"
    for file in [*state.glob("agents/*"), *state.glob("chats/*"), *state.glob("records/*"), *state.glob("claimed")]:
        file.unlink()
