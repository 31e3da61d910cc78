import importlib
import pkgutil
import re

import handoff_drift
from handoff_drift.text.patterns import lazy_pattern


def test_a_lazy_pattern_keeps_its_flags():
    pattern = lazy_pattern("a+", re.IGNORECASE)
    assert [pattern.findall("bAab") for _ in range(2)] == [["Aa"], ["Aa"]]


def test_every_lazy_pattern_compiles():
    names = [found.name for found in pkgutil.walk_packages(handoff_drift.__path__, "handoff_drift.")]
    modules = [importlib.import_module(name) for name in names if not name.endswith(("__main__", "sitecustomize"))]
    kind = type(lazy_pattern(""))
    patterns = [value for module in modules for value in vars(module).values() if isinstance(value, kind)]
    assert len(patterns) > 100 and all(pattern.groups >= 0 for pattern in patterns)
