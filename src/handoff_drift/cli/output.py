"""Standard output, standard error and progress."""

import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from handoff_drift.errors import DriftError
from handoff_drift.text.safe import one_line, printable, without_workflow_commands

_PATIENCE_SECONDS = 0.7


def write(text: str) -> None:
    try:
        sys.stdout.write(text)
        sys.stdout.flush()
    except OSError as error:
        # Python would try again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        # `drift verify | head` keeps its verdict as the exit status.
        if not isinstance(error, BrokenPipeError):
            raise DriftError(f"Cannot write to standard output: {error.strerror}. Send it elsewhere.") from error


def say(*lines: str) -> None:
    write(without_workflow_commands("".join(f"{one_line(line)}\n" for line in lines)))


def complain(message: str) -> None:
    print(without_workflow_commands(f"drift: {printable(message)}"), file=sys.stderr, flush=True)


class Progress:
    """A spinner on a terminal, once work has taken a while."""

    def __init__(self) -> None:
        self.doing = "Checking"

    @contextmanager
    def step(self, doing: str, command: str | None) -> Iterator[None]:
        if command:
            complain(f"{doing.lower()}: {one_line(command)}")
        outer, self.doing = self.doing, doing
        yield
        self.doing = outer

    @contextmanager
    def shown(self, wanted: bool) -> Iterator[None]:
        finished = threading.Event()
        spinner = threading.Thread(target=self._spin, args=(finished,), daemon=True)
        if wanted and sys.stderr.isatty():
            spinner.start()
        try:
            yield
        finally:
            finished.set()
            if spinner.ident:
                spinner.join()

    def _spin(self, finished: threading.Event) -> None:
        if finished.wait(_PATIENCE_SECONDS):
            return
        from rich.console import Console

        with Console(stderr=True).status(self.doing) as status:
            while not finished.wait(0.2):
                status.update(self.doing)
