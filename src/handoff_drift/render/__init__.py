"""One module for each --format. A renderer knows findings, not checks."""

from importlib import import_module

from handoff_drift.checks.report import Report

FORMATS = ("text", "json", "markdown", "github", "junit")


def render(name: str, report: Report) -> str:
    rendered: str = import_module(f"{__name__}.{name}").render(report)
    return rendered
