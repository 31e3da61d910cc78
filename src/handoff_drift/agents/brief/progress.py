"""Where the work stands."""

from collections.abc import Sequence

from msgspec import Struct

from handoff_drift.text.safe import one_line, shortened

_MOST_FILES, _MOST_CHARACTERS = 40, 1_000


class WorkSoFar(Struct, frozen=True):
    changed: Sequence[str] = ()
    next_step: str = ""
    # Such as "3 hours ago". The step is at least that old.
    next_step_age: str = ""
    test_command: str | None = None

    def paragraphs(self) -> dict[str, str]:
        """Each under the name by which it is missed."""
        paragraphs = {}
        if self.next_step:
            paragraphs["the next step"] = f"Next step (as of {self.next_step_age}; it may be done): {self.next_step}"
        if self.test_command:
            paragraphs["the test command"] = f"Test command: {self.test_command}"
        if self.changed:
            paragraphs["the changed files"] = f"Files changed so far: {_first_files(self.changed)}"
        return paragraphs


def _first_files(paths: Sequence[str]) -> str:
    names: list[str] = []
    for path in paths[:_MOST_FILES]:
        if sum(map(len, names)) > _MOST_CHARACTERS:
            break
        names.append(one_line(shortened(path, 120)))
    others = len(paths) - len(names)
    return ", ".join(names) + (f" and {others:,} more" if others else "")
