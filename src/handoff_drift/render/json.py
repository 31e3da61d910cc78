"""The JSON report. Its models are the public shape, kept apart from the inner ones so that those can change."""

import json
from typing import Any, Literal

from pydantic import BaseModel, Field
from pydantic.json_schema import GenerateJsonSchema

from handoff_drift.checks import report as inner
from handoff_drift.text.safe import as_json


class Finding(BaseModel):
    code: str = Field(description="A stable name, such as `altered` or `unlisted`.")
    level: inner.Level
    subject: str = Field(description="The item's text or, for `scope`, the file's path from the repository root.")
    path: str | None = Field(description="The file that `line` refers to.")
    line: int | None
    message: str
    seen: str | None = Field(description="What stood in the subject's place.")
    related: str | None = Field(description="The rule behind a finding in the code, as `file:line`.")
    output: str | None = Field(description="The tail of a test run's output.")


class Check(BaseModel):
    name: str
    status: inner.CheckStatus
    summary: str = Field(description="How much was examined, or why nothing was.")
    reason: str | None = Field(description="Why the check was skipped; null if it ran.")
    facts: dict[str, inner.Fact]
    notes: list[str]
    findings: list[Finding]


class Report(BaseModel):
    schema_version: Literal[2]
    verdict: inner.Verdict
    terms: str = Field(description="Whether the terms are pinned, in words.")
    self_reported: list[str] = Field(description="Claims from a pull request's description. They were not checked.")
    checks: list[Check]


def render(report: inner.Report) -> str:
    checks = [
        Check.model_construct(
            name=check.name,
            status=check.status,
            summary=check.result.summary,
            reason=check.result.summary if check.result.skipped else None,
            facts=check.result.facts,
            notes=check.result.notes,
            findings=[Finding.model_construct(**_fields(found)) for found in check.result.findings],
        )
        for check in report.checks
    ]
    claims = report.local_history if report.self_reported else []
    whole = Report.model_construct(
        schema_version=2, verdict=report.verdict, terms=report.terms, self_reported=claims, checks=checks
    )
    return as_json(whole.model_dump())


def _fields(finding: inner.Finding) -> dict[str, Any]:
    return {name: getattr(finding, name) for name in Finding.model_fields}


def schema() -> str:
    return json.dumps({"$schema": GenerateJsonSchema.schema_dialect} | Report.model_json_schema(), indent=2) + "\n"
