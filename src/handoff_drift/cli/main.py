"""The commands and their options, and the one place where errors become exit statuses."""

import contextlib
import signal
import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from handoff_drift import __version__
from handoff_drift.checks import Check
from handoff_drift.cli.output import complain
from handoff_drift.errors import DriftError
from handoff_drift.hosts import HOSTS
from handoff_drift.render import FORMATS

COULD_NOT_CHECK, BUG, INTERRUPTED = 2, 3, 130

Format = StrEnum("Format", FORMATS)  # type: ignore[misc]
HostName = StrEnum("HostName", HOSTS)  # type: ignore[misc]
ShowFormat = StrEnum("ShowFormat", ["text", "json"])
Prompt = StrEnum("Prompt", ["recite", "handoff", "compact", "resume", "explore"])

TEXT = Format("text")
HandoffFile = Annotated[Path | None, Option(metavar="FILE", help="The handoff; by default .agent/handoff.md.")]
Shared = Annotated[bool, Option("--shared", help="The project's settings, fit to commit.")]
User = Annotated[bool, Option("--user", help="Your own settings, for every project.")]
DryRun = Annotated[bool, Option("--dry-run", help="Show the change and write nothing.")]
Strict = Annotated[bool, Option("--strict", help="Warnings and doubts fail too.")]
RunTests = Annotated[bool, Option("--run-tests", help="Run the handoff's test command, here and at the base.")]


def _version(asked: bool) -> None:
    if asked:
        print(f"drift {__version__}")
        raise typer.Exit


def _options(
    version: Annotated[bool, Option("--version", callback=_version, is_eager=True, help="Print the version.")] = False,
) -> None:
    """Give a coding agent its rules back after a compaction, and check that it kept to them.

    Start with `drift install`, or see a report with `drift demo`.
    """


def verify(
    handoff: HandoffFile = None,
    reply: Annotated[Path | None, Option(metavar="FILE|-", help="The agent's answer to `drift prompt`.")] = None,
    transcript: Annotated[Path | None, Option(metavar="FILE|latest", help="A Claude Code or Codex transcript.")] = None,
    summary: Annotated[Path | None, Option(metavar="FILE", help="A compaction summary.")] = None,
    base: Annotated[str | None, Option(metavar="REF", help="Where the task started.")] = None,
    baseline: Annotated[Path | None, Option(metavar="FILE", help="The original rules.")] = None,
    run_tests: RunTests = False,
    only: Annotated[list[Check] | None, Option(metavar="CHECK", help=f"One of {', '.join(Check)}. Repeatable.")] = None,
    skip: Annotated[list[Check] | None, Option(metavar="CHECK", help="Leave a check out. Repeatable.")] = None,
    strict: Strict = False,
    format: Annotated[Format, Option(metavar="FORMAT", help=f"One of {', '.join(FORMATS)}.")] = TEXT,
    output: Annotated[Path | None, Option(metavar="FILE", help="Write the report here.")] = None,
    pre_commit: Annotated[bool, Option("--pre-commit", help="Allow a partial commit, and no task at all.")] = False,
) -> None:
    """Run every check whose input is there, and print one report."""
    from handoff_drift.cli.verify import run_verify
    from handoff_drift.verify.request import Request

    named, skipped = frozenset(only or ()), frozenset(skip or ())
    request = Request(
        checks=(named or frozenset(Check)) - skipped,
        only=named,
        skip=skipped,
        handoff=handoff,
        reply=reply,
        transcript=transcript,
        summary=summary,
        base=base,
        baseline=baseline,
        run_tests=run_tests,
        strict=strict,
        output=output,
        partial=pre_commit,
    )
    raise typer.Exit(run_verify(request, str(format)))


def show(
    handoff: HandoffFile = None, format: Annotated[ShowFormat, Option(help="The format.")] = ShowFormat.text
) -> None:
    """Print what was read from the handoff, with line numbers."""
    from handoff_drift.cli.handoff import run_show

    run_show(handoff, as_json=format == "json")


def init(
    source: Annotated[
        Path | None,
        Option("--from", metavar="FILE|FOLDER|-", help="Draft it from a plan, a folder of specs or an issue."),
    ] = None,
    handoff: HandoffFile = None,
) -> None:
    """Write the handoff, from the template or a plan. An existing handoff is never overwritten."""
    from handoff_drift.cli.init import run_init

    run_init(handoff, source)


def prompt(name: Annotated[Prompt, Argument(help="Which text.")] = Prompt.recite, handoff: HandoffFile = None) -> None:
    """Print a text to paste to the agent."""
    from handoff_drift.cli.handoff import run_prompt

    run_prompt(name, handoff)


def pin(
    base: Annotated[str | None, Option(metavar="REF", help="The start; a branch is followed as it moves.")] = None,
    handoff: HandoffFile = None,
) -> None:
    """Fix the task's rules and starting point, or accept changes."""
    from handoff_drift.cli.task import run_pin

    run_pin(handoff, base)


def close(handoff: HandoffFile = None) -> None:
    """End the task and move its handoff to .agent/archive/."""
    from handoff_drift.cli.task import run_close

    run_close(handoff)


def recite(handoff: HandoffFile = None) -> None:
    """Run the recall check on standard input. It writes nothing."""
    from handoff_drift.cli.verify import run_recite

    raise typer.Exit(run_recite(handoff))


def install(
    host: Annotated[
        HostName | None, Argument(help="By default, each agent that you or the project plainly use.")
    ] = None,
    shared: Shared = False,
    user: User = False,
    status_line: Annotated[bool, Option("--status-line", help="Show `drift status` in Claude Code.")] = False,
    dry_run: DryRun = False,
) -> None:
    """Add drift's hooks to your agents, or upgrade them. By default they are for you, in this project."""
    from handoff_drift.cli.setup import run_install

    run_install(host, shared, user, status_line, dry_run)


def uninstall(
    host: Annotated[HostName | None, Argument(help="By default, every agent.")] = None,
    shared: Shared = False,
    user: User = False,
    dry_run: DryRun = False,
) -> None:
    """Remove drift's hooks, and nothing else."""
    from handoff_drift.cli.setup import run_uninstall

    run_uninstall(host, shared, user, dry_run)


def doctor() -> None:
    """Check that the handoff, the pin and the hooks work."""
    from handoff_drift.cli.doctor import run_doctor

    raise typer.Exit(run_doctor())


def status() -> None:
    """Print one line about the task, for a status line. Given the host's JSON, it adds context use."""
    from handoff_drift.cli.status import run_status

    run_status()


def hook(host: HostName) -> None:
    """What the hooks call, with the host's JSON on standard input. It always exits 0."""
    from handoff_drift.agents.entry import run_hook

    run_hook([str(host)])


def demo() -> None:
    """Run verify on a made-up task, in a temporary repository."""
    from handoff_drift.cli.demo import run_demo

    run_demo()


def action() -> None:
    """What the GitHub Action calls, with its inputs in the environment."""
    from handoff_drift.cli.action import run_action

    raise typer.Exit(run_action())


COMMANDS = (verify, show, init, prompt, pin, close, recite, install, uninstall, doctor, status, hook, demo, action)


def _app() -> typer.Typer:
    app = typer.Typer(no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)
    app.callback()(_options)
    # Building a command costs half a millisecond, so build only the one that was asked for.
    asked = [command for command in COMMANDS if [command.__name__] == sys.argv[1:2]]
    for command in asked or COMMANDS:
        app.command(hidden=command is action)(command)
    return app


def run() -> int:
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(encoding="utf-8", errors="backslashreplace")  # type: ignore[union-attr]
    # So that a test run and its temporary checkout are cleaned up, as after Ctrl-C.
    for name in {"SIGTERM", "SIGHUP"} & vars(signal).keys():
        signal.signal(getattr(signal, name), signal.default_int_handler)
    try:
        _app()(prog_name="drift")
    except SystemExit as finished:
        return int(finished.code or 0)
    except DriftError as error:
        complain(str(error))
        return COULD_NOT_CHECK
    except OSError as error:
        complain(f"{error}. Check the path and its permissions.")
        return COULD_NOT_CHECK
    except KeyboardInterrupt:
        return INTERRUPTED
    except Exception as error:
        _report_bug(error)
        return BUG
    return 0


def _report_bug(error: Exception) -> None:
    import tempfile
    import traceback

    message = f"This is a bug in drift, and nothing was checked: {error!r}."
    with (
        contextlib.suppress(OSError),
        tempfile.NamedTemporaryFile("w", prefix="drift-", suffix=".log", delete=False) as log,
    ):
        log.write(f"drift {__version__}, Python {sys.version}\n{traceback.format_exc()!a}".replace("\\n", "\n"))
        message += f" Please report it, with {log.name}."
    complain(message)
