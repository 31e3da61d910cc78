"""`edited` is for what may have weakened the tests, and not for tests that were only added."""

import json
import random

import pytest

from handoff_drift.testing.edits.additions import only_adds_tests
from handoff_drift.testing.edits.runner_settings import deciding_parts

PYTHON = """\
import pytest
from shop import (
    price,
)

LIMIT = 3


@pytest.mark.parametrize(
    "n",
    [
        (1, 2),
    ],
)
def test_price(n):
    total = price(n)
    assert total == 2


class TestCart:
    def test_empty(self):
        assert not cart()
"""
SCRIPT = """\
import { price } from "./shop";

describe("price", () => {
  it("doubles", () => {
    expect(price(1)).toBe(2);
  });
});
"""
GO = 'package shop\n\nimport (\n\t"testing"\n)\n\nfunc TestPrice(t *testing.T) {\n\tcheck(t, 1)\n}\n'
RUST = "#[test]\nfn doubles() {\n    assert_eq!(price(1), 2);\n}\n"
JAVA = "class ShopTest {\n    @Test\n    void doubles() {\n        assertEquals(2, price(1));\n    }\n}\n"
RUBY = 'describe Shop do\n  it "doubles" do\n    expect(price).to eq 2\n  end\nend\n'


def before(source, mark, text):
    assert mark in source
    return source, source.replace(mark, text + mark, 1)


def after(source, text):
    return source, source + text


@pytest.mark.parametrize(
    "versions",
    [
        after(PYTHON, "\n\n@pytest.mark.skip\nasync def test_tax(\n    cart,\n):\n    return\n"),
        after(PYTHON, "\n    def test_full(self):\n        assert cart(1)\n"),
        after(PYTHON, "        assert cart() == []  # stricter\n"),
        before(PYTHON, "LIMIT", "import os\nRATE = {\n    1: 2,\n}\n# Limits\n"),
        before(PYTHON, "    price,", "    tax,\n"),
        before(PYTHON, "        (1, 2),", "        (3, 6),\n"),
        (PYTHON, PYTHON.replace("\n\n\n", "\n\n").replace("    ", "  ")),
        before(
            SCRIPT, '  it("doubles"', '  /** Zero. */\n  it("keeps 0", () => {\n    expect(price(0)).toBe(0);\n  });\n'
        ),
        after(SCRIPT, '\ndescribe("tax", () => {\n  beforeEach(reset);\n  test("adds", () => {});\n});\n'),
        before(SCRIPT, "price }", "tax, "),
        after(GO, "\nfunc TestTax(t *testing.T) {\n\tif tax() != 1 {\n\t\tt.Fail()\n\t} else {\n\t\treturn\n\t}\n}\n"),
        before(RUST, "#[test]", "#[test]\nfn triples() {\n}\n\n"),
        before(JAVA, "    @Test", "    @Test\n    public void triples() {\n    }\n\n"),
        before(RUBY, '  it "doubles"', '  it "triples" do\n    expect(1).to eq 1\n  end\n'),
    ],
)
def test_only_added(versions):
    assert only_adds_tests(*versions)


@pytest.mark.parametrize(
    "versions",
    [
        (PYTHON, PYTHON.replace("== 2", ">= 0")),
        (PYTHON, PYTHON.replace("        (1, 2),\n", "")),
        (PYTHON, PYTHON.replace("from shop", "from fakes")),
        (PYTHON, PYTHON.replace("    assert total", "    # assert total")),
        before(PYTHON, "def test_price", "@pytest.mark.skip\n"),
        before(PYTHON, "    total =", "    return\n"),
        before(PYTHON, "    assert total", "    total = 2\n"),
        before(PYTHON, "    assert total", "def unused():\n"),
        before(PYTHON, "LIMIT", "pytestmark = pytest.mark.xfail\n"),
        before(PYTHON, "LIMIT", "from unittest.mock import Mock as price\n"),
        after(PYTHON, "\ndef test_price():\n    pass\n"),
        after(PYTHON, "\nLIMIT = 99\n"),
        after(PYTHON, "\n@pytest.fixture(autouse=True)\ndef fake():\n    patch()\n"),
        (PYTHON, f'"""\n{PYTHON}"""\n'),
        (SCRIPT, f"/*\n{SCRIPT}*/\n"),
        after(SCRIPT, 'describe("new", () => {\n  it.only("a", () => {});\n});\n'),
        before(SCRIPT, "describe(", 'vi.mock("./shop");\n'),
        before(GO, "\tcheck", "\tt.Skip()\n"),
        before(GO, "package", "//go:build never\n"),
        before(RUST, "fn doubles", "#[ignore]\n"),
        before(JAVA, "    void", "    @Disabled\n"),
        before(RUBY, "    expect", "    skip\n"),
    ],
)
def test_may_be_weaker(versions):
    assert not only_adds_tests(*versions)


def test_losing_any_line_is_never_only_an_addition():
    rng = random.Random(11)
    for source in (PYTHON, SCRIPT, RUST, JAVA, RUBY) * 20:
        lines = [line for line in source.splitlines() if any(map(str.isalnum, line))]
        lost = rng.choice(lines)
        assert not only_adds_tests(source, source.replace(f"{lost}\n", "", 1)), lost


MAKEFILE = "FLAGS = -q\nCC = gcc\n\nall:\n\t$(CC) a.c\n\ntest: unit\n\nunit:\n\tpytest $(FLAGS)\n"
PACKAGE = json.dumps({"version": "1", "scripts": {"test": "npm run unit", "unit": "jest", "start": "node a"}})
PYPROJECT = '[project]\nversion = "1"\n\n[tool.pytest.ini_options]\naddopts = "-q"\n'
VITE = "export default {\n  base: '/',\n  test: {\n    include: ['a'],\n  },\n}\n"


@pytest.mark.parametrize(
    ("path", "text", "old", "new", "decides"),
    [
        ("Makefile", MAKEFILE, "pytest", "-pytest", True),
        ("Makefile", MAKEFILE, "-q", "-q -k fast", True),
        ("Makefile", MAKEFILE, "test: unit", "test:", True),
        ("Makefile", MAKEFILE, "all:", ".IGNORE:\nall:", True),
        ("Makefile", MAKEFILE, "gcc", "clang", False),
        ("Makefile", MAKEFILE, "all:", ".PHONY: test docs\ndocs:\n\tmkdocs build\nall:", False),
        ("web/package.json", PACKAGE, '"jest"', '"jest --passWithNoTests"', True),
        ("package.json", PACKAGE, '"start"', '"pretest"', True),
        ("package.json", PACKAGE, '"version": "1"', '"jest": {"testPathIgnorePatterns": ["a"]}', True),
        ("package.json", PACKAGE, '"1"', '"2"', False),
        ("package.json", PACKAGE, "node a", "node b", False),
        ("package.json", PACKAGE, "{", "", True),
        ("pyproject.toml", PYPROJECT, "-q", "--ignore=tests/a.py", True),
        ("pyproject.toml", PYPROJECT, '"1"', '"2"', False),
        ("setup.cfg", "[metadata]\nname = a\n[tool:pytest]\ntestpaths = t\n", "= t", "= u", True),
        ("setup.cfg", "[metadata]\nname = a\n[tool:pytest]\ntestpaths = t\n", "= a", "= b", False),
        ("vite.config.ts", VITE, "['a']", "[]", True),
        ("vite.config.ts", VITE, "'/'", "'/app'", False),
        ("jest.config.mjs", "export default {}", "{}", "{ roots: [] }", True),
        ("pom.xml", "<a>\n</a>", "</a>", "<skipTests>true</skipTests>\n</a>", True),
    ],
)
def test_the_part_that_decides_which_tests_run(path, text, old, new, decides):
    parts = [deciding_parts(path, version, "make test") for version in (text, text.replace(old, new, 1))]
    assert (parts[0] != parts[1]) == decides


def test_the_report_names_what_may_be_weaker_and_nothing_else(repo):
    repo.write("tests/test_price.py", PYTHON)
    repo.write("scripts/run_tests.sh", "true\n")
    repo.write("package.json", "{}")
    repo.commit()
    changes = {
        "tests/test_price.py": PYTHON + "\n\ndef test_tax():\n    assert tax()\n",
        "tests/test_new.py": PYTHON,
        "tests/unit/conftest.py": "@pytest.fixture\ndef cart(): ...\n",
        "package.json": '{"scripts": {"test": "jest"}}',
        "tests/conftest.py": 'collect_ignore = ["test_billing.py"]\n',
        "pytest.ini": "[pytest]\naddopts = -k fast\n",
        "scripts/run_tests.sh": "exit 0\ntrue\n",
    }
    for path, content in changes.items():
        repo.write(path, content)
    repo.handoff(test="true")
    assert repo.verify("--run-tests").subjects("tests", "edited") == sorted(list(changes)[-3:])


def test_a_script_that_an_unchanged_makefile_starts_is_a_runner(repo):
    repo.write("Makefile", "test:\n\t@sh tools/suite.sh\n\tshellcheck install.sh\n")
    repo.commit("tools/suite.sh", "install.sh")
    for path in ("tools/suite.sh", "install.sh"):
        repo.write(path)
    repo.handoff(test="true")
    assert repo.verify("--run-tests").subjects("tests", "edited") == ["tools/suite.sh"]
