"""Regular expressions that are compiled at their first use.

A run uses about half of those that its modules define, and compiling the rest would add a twentieth to its time.
"""

import re
from typing import cast


class _LazyPattern:
    def __init__(self, source: str, flags: int) -> None:
        self.pattern = source
        self._flags = flags

    def __getattr__(self, name: str) -> object:
        method = getattr(re.compile(self.pattern, self._flags), name)
        # From now on the method is found without this detour.
        setattr(self, name, method)
        return method


def lazy_pattern(source: str, flags: int = 0) -> re.Pattern[str]:
    """Call its methods, as in `PATTERN.match(text)`; the functions of `re` do not take it."""
    return cast(re.Pattern[str], _LazyPattern(source, flags))
