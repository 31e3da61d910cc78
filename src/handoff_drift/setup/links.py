"""Where a path really is."""

import os
from pathlib import Path


def lies_in(root: Path, path: Path) -> bool:
    """Once links are followed. Before Python 3.13, `Path.resolve` raises on a link that loops."""
    return Path(os.path.realpath(path)).is_relative_to(root)
