"""Pure functions from the evidence to findings. Each module here is one check."""

from collections.abc import Callable
from importlib import import_module

from handoff_drift.checks.evidence import Evidence
from handoff_drift.checks.report import Result

NAMES = ("recall", "scope", "handoff", "relapse", "tests", "summary", "session")


def load_check(name: str) -> Callable[[Evidence], Result]:
    check: Callable[[Evidence], Result] = import_module(f"{__name__}.{name}").check
    return check
