"""The JSON report. Its structs are the public shape, kept apart from the inner ones so that those can change."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from handoff_drift.checks.report import Fact, Finding, Outcome, Report
from handoff_drift.text.safe import as_json

_SCHEMA_DIALECT = "https://json-schema.org/draft/2020-12/schema"


class JsonFinding(Struct):
    code: Annotated[str, Meta(description="A stable name, such as `altered` or `unlisted`.")]
    level: Literal["ok", "warning", "unsure", "error"]
    subject: Annotated[str, Meta(description="The rule's text or, for `scope`, the file's path from the root.")]
    path: Annotated[str | None, Meta(description="The file that `line` refers to.")]
    line: int | None
    message: str
    seen: Annotated[str | None, Meta(description="What stood in the subject's place.")]
    related: Annotated[str | None, Meta(description="The rule behind a finding in the code, as `file:line`.")]
    output: Annotated[str | None, Meta(description="The tail of a test run's output.")]


class JsonCheck(Struct):
    name: str
    status: Literal["pass", "fail", "unsure", "skipped"]
    summary: Annotated[str, Meta(description="How much was examined, or why nothing was.")]
    reason: Annotated[str | None, Meta(description="Why the check was skipped; null if it ran.")]
    facts: dict[str, Fact]
    notes: list[str]
    findings: list[JsonFinding]


class JsonReport(Struct):
    schema_version: Literal[2]
    verdict: Literal["pass", "fail", "unsure"]
    terms: Annotated[str, Meta(description="Whether the rules are pinned, in words.")]
    self_reported: Annotated[list[str], Meta(description="Claims from a pull request's description, not checked.")]
    checks: list[JsonCheck]


def render(report: Report) -> str:
    whole = JsonReport(
        schema_version=2,
        verdict=report.verdict.value,
        terms=report.provenance,
        self_reported=report.local_history if report.self_reported else [],
        checks=[_check(check) for check in report.checks],
    )
    return as_json(msgspec.to_builtins(whole))


def _check(check: Outcome) -> JsonCheck:
    result = check.result
    return JsonCheck(
        name=check.name,
        status=check.status.value,
        summary=result.summary,
        reason=result.summary if result.skipped else None,
        facts=result.facts,
        notes=result.notes,
        findings=[_finding(finding) for finding in result.findings],
    )


def _finding(finding: Finding) -> JsonFinding:
    return JsonFinding(*(getattr(finding, name) for name in JsonFinding.__struct_fields__))


def schema() -> str:
    return as_json({"$schema": _SCHEMA_DIALECT} | msgspec.json.schema(JsonReport))
