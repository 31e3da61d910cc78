"""What users may write in the settings. The defaults are in `model.settings`."""

from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError

from handoff_drift.errors import DriftError
from handoff_drift.paths.globs import glob_spec
from handoff_drift.task.settings import SettingsTable

Text = Annotated[str, Field(min_length=1, pattern=r"^[^\x00]*$")]
Role = Literal["criterion", "constraint", "rejected", "decision", "goal", "done", "state", "next"]


def _usable(globs: list[str]) -> list[str]:
    glob_spec(globs)
    return globs


def _not_negated(glob: str) -> str:
    if glob.startswith("!"):
        raise ValueError("a protected path can have no exception; list the narrower paths instead")
    return glob


Globs = Annotated[list[Text], AfterValidator(_usable)]
PlainGlobs = Annotated[list[Annotated[Text, AfterValidator(_not_negated)]], AfterValidator(_usable)]


class _Schema(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    handoff: Text | None = None
    ignore: Globs | None = None
    protect: PlainGlobs | None = None
    headings: dict[Role, list[Text]] | None = None
    test_timeout: Annotated[float, Field(gt=0, le=86_400)] | None = None
    gate: Literal["hold", "remind"] | None = None


def validate(table: SettingsTable, name: str) -> None:
    try:
        _Schema.model_validate(table)
    except ValidationError as invalid:
        problems = []
        for error in invalid.errors():
            key = ".".join(str(part) for part in error["loc"] if part != "[key]")
            unknown = error["type"] == "extra_forbidden"
            problems.append(f"unknown key `{key}`" if unknown else f"`{key}`: {error['msg']}")
        keys = ", ".join(_Schema.model_fields)
        raise DriftError(f"{name}: {'; '.join(problems)}. The top-level keys are: {keys}.") from invalid
