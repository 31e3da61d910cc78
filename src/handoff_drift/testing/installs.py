"""`uv run` and pnpm install before they run anything. Where the packages are already there, they must not."""

from collections.abc import Mapping
from pathlib import Path


def without_installs(variables: Mapping[str, str], root: Path) -> dict[str, str]:
    """An install would change the working tree. At the base, one that failed would count as a failing test."""
    frozen = dict(variables)
    if "UV_PROJECT_ENVIRONMENT" in variables or _is_near_top(root, ".venv"):
        # https://docs.astral.sh/uv/reference/environment/#uv_no_sync
        frozen["UV_NO_SYNC"] = "1"
    if _is_near_top(root, "node_modules"):
        # https://pnpm.io/settings#verifydepsbeforerun
        frozen["pnpm_config_verify_deps_before_run"] = "false"
    return frozen


def _is_near_top(root: Path, name: str) -> bool:
    """A package of a monorepo may have its own."""
    return any(any(root.glob(f"{folders}{name}/")) for folders in ("", "*/", "*/*/"))
