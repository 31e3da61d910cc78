"""The `drift` command. A hook or a status line must not wait for the command line's imports, so they part here."""

import gc
import os
import sys


def main() -> None:
    # The process is short and makes few cycles: collecting them, now or at exit, would cost a tenth of its time.
    gc.disable()
    _discard_closed_streams()
    status = _run()
    gc.freeze()
    sys.exit(status)


def _discard_closed_streams() -> None:
    """After `>&-` or `2>&-`, the exit status is all that is wanted."""
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: SIM115


def _run() -> int:
    if sys.getfilesystemencoding() != "utf-8":
        # Under an ASCII locale Python could not open the files that git and the handoff name.
        os.execv(sys.executable, [sys.executable, "-X", "utf8", "-P", "-m", "handoff_drift", *sys.argv[1:]])
    if sys.argv[1:2] == ["hook"] and "--help" not in sys.argv:
        from handoff_drift.agents.entry import run_hook

        run_hook(sys.argv[2:])
        return 0
    if sys.argv[1:] == ["status"]:
        from handoff_drift.cli.status import run_status

        run_status()
        return 0
    from handoff_drift.cli.main import run

    return run()
