"""The idle hook's JSON reader agrees with `json`."""

import json
import subprocess
import sys

import pytest

from handoff_drift.text.quick_json import parse_json

BROKEN = ["", "{", "[1,]", '"\\x"', "1 2", '{"a": "\n"}']


@pytest.mark.parametrize("text", [' {"a": [1, -2.5e3, true, null]}\n', '"ż\\ud83d\\ude42\\ud800"', "Infinity"])
def test_it_reads_what_json_reads(text):
    assert parse_json(text) == json.loads(text)


def test_broken_json_is_a_value_error_also_where_json_is_not_loaded():
    script = f"""
import sys
from handoff_drift.text.quick_json import parse_json
assert "json" not in sys.modules
for text in {BROKEN!r}:
    try:
        parse_json(text)
    except ValueError:
        print("refused")
"""
    printed = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert printed.split() == ["refused"] * len(BROKEN)
