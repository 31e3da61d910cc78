"""What the `tests` check judges."""

from msgspec import Struct


class CommandRun(Struct, frozen=True):
    # None where it ran out of time.
    exit_status: int | None
    output: str
    # The command is written so that it may exit with 0 though a test fails.
    swallows_failure: bool = False

    @property
    def passed(self) -> bool:
        return self.exit_status == 0


class BaseRun(Struct, frozen=True):
    """The test command, with the task's changes taken back."""

    # None where it was not started.
    exit_status: int | None = None
    output: str = ""
    # Why it proves nothing, if it does not.
    doubt: str | None = None


class SuiteResults(Struct, frozen=True):
    # By command: the test command, and those of the criteria.
    runs: dict[str, CommandRun]
    # None where there is no base, or the test command does not pass.
    at_base: BaseRun | None = None


class EditedTest(Struct, frozen=True):
    path: str
    message: str
