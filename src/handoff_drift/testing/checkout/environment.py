"""The variables that keep a command inside the copy, and its installers away from what is the user's."""

import os
from pathlib import Path

from handoff_drift.testing.checkout.moves import Moves

_STARTUP = Path(__file__).parent / "startup"
# They tell uv, Poetry and their kin where to install.
_INSTALL_TARGETS = ("VIRTUAL_ENV", "CONDA_PREFIX", "UV_PROJECT_ENVIRONMENT")
# These tools keep an environment for each project folder, which would outlast the copy.
_ENVIRONMENT_STORES = ("POETRY_VIRTUALENVS_PATH", "WORKON_HOME", "HATCH_DATA_DIR")


def copy_environment(project: Path, copy: Path, temporary: Path, moves: Moves) -> dict[str, str]:
    """`temporary` lies beside the copy, and goes with it."""
    variables = {name: moves.apply(value) for name, value in os.environ.items()}
    for name in _INSTALL_TARGETS:
        if name in variables and not (copy / variables[name]).is_relative_to(copy):
            del variables[name]
    variables.pop("UV_SYSTEM_PYTHON", None)
    variables |= dict.fromkeys(("TMPDIR", "TEMP", "TMP", *_ENVIRONMENT_STORES), str(temporary))
    variables["PWD"] = str(copy)
    variables["PYTHONPATH"] = os.pathsep.join(filter(None, [str(_STARTUP), variables.get("PYTHONPATH")]))
    variables |= {"DRIFT_PROJECT": str(project), "DRIFT_COPY": str(copy), "DRIFT_TEMPORARY": str(temporary)}
    return variables
