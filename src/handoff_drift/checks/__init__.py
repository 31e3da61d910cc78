"""Pure functions from the evidence to findings. Each member of `Check` has a module here, with a few helpers."""

from enum import StrEnum, auto
from importlib import import_module
from typing import Protocol

from handoff_drift.checks.evidence import Evidence, Input
from handoff_drift.checks.report import Result


class Check(StrEnum):
    RECALL = auto()
    SCOPE = auto()
    HANDOFF = auto()
    RELAPSE = auto()
    TESTS = auto()
    SUMMARY = auto()
    SESSION = auto()


class CheckModule(Protocol):
    NEEDS: set[Input]

    def check(self, evidence: Evidence) -> Result: ...


def load_check(name: Check) -> CheckModule:
    module: CheckModule = import_module(f"{__name__}.{name}")
    return module
