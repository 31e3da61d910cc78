"""`drift doctor`."""

import sys

from rich.text import Text

from handoff_drift.cli.output import write
from handoff_drift.render.terminal import Page
from handoff_drift.setup.diagnosis import Health
from handoff_drift.setup.doctor import diagnose
from handoff_drift.task.project import Project
from handoff_drift.text.safe import one_line

_STYLES = {Health.OK: "green", Health.ABSENT: "yellow", Health.NOTE: "dim", Health.BROKEN: "red"}


def run_doctor() -> int:
    page, found = Page(sys.stdout), diagnose(Project())
    for row in found:
        page.add(
            one_line(row.text), Text.assemble((f"{row.health:8}", _STYLES[row.health]), (f"{row.subject:9}", "bold"))
        )
    write(page.text())
    return int(any(row.health is Health.BROKEN for row in found))
