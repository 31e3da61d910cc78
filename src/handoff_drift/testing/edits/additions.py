"""Tells a test file that only gained tests from one whose tests may be weaker, in any indented language.

Every old statement must still stand where it stood, and every new one must be of a kind that is known to leave the
others alone. An added `return`, skip mark or comment opener is of no such kind.
"""

import re
from collections.abc import Iterator

from msgspec import Struct

from handoff_drift.text.patterns import lazy_pattern

_COMMENT = lazy_pattern(r"//(?!go:build)|#(?![\[!])")
_DECORATOR = lazy_pattern(r"@\w|#\[|\[[A-Z]\w*(?:\(.*\))?\]$")
# These lines go on with the statement above them.
_CONTINUATION = lazy_pattern(r"[)\]}]|\{$|end$")
_IMPORT = lazy_pattern(r"import\b|from \S+ import\b|use |using |require\b|(?:const|let|var) .* = require\(")
_NOT_A_NAME = lazy_pattern(
    r"from \S+|require\S*|\b\w+(?:\.|::|\\| as )|\b(?:import|use|using|static|type|const|let|var)\b"
)
_HARMLESS = lazy_pattern(
    r"""(?:await\ )?(?:it|test|describe|context|specify|scenario|t\.Run|Deno\.test)(?:\.(?:each|concurrent))?[(\ `]
    | (?:self\.|this\.|await\ |\$this->)?(?:assert|expect\b|Assert\.|require\.|EXPECT_|ASSERT_)
    | TEST(?:_F|_P|_CASE)?\( | exports\[ | /\*.*\*/$
    | [(\[{"'\d].*,$  # a row in a table of cases
    """,
    re.VERBOSE | re.DOTALL,
)
_FUNCTION = lazy_pattern(
    r"(?:\w+ )*?(?:def|class|fn|fun|func|function|mod|type|interface|void|Task) (?:\([^)]*\) )?(\w+|`[^`]+`)"
)
_CONSTANT = lazy_pattern(r"(?:(?:export )?(?:const|let|var) )?(\w+)(?::[^=]+)? = ")
# Even in a new test or helper, these act on the others.
_ACTS_ON_OTHERS = lazy_pattern(
    r"\.only\b|autouse|\bpytest_|\bpytestmark\b|collect_ignore|\b__test__\b|\bload_tests\b|\bTestMain\b|\bfocus\b"
    r"|@Before|\[SetUp|\b(?:def|void|function) set_?[uU]p"
)
_DEEPEST = 50


class _Statement(Struct):
    # Its first line, after its decorators.
    head: str
    indent: int
    decorators: list[str] = []
    body: list["_Statement"] = []

    def lines(self) -> Iterator[str]:
        yield from (*self.decorators, self.head)
        for statement in self.body:
            yield from statement.lines()


def only_adds_tests(before: str, after: str) -> bool:
    return _only_adds(_outline(before), _outline(after), frozenset(re.findall(r"\w+", before)))


def _outline(source: str) -> list[_Statement]:
    top = _Statement("", -1)
    open_statements = [top]
    decorators: list[str] = []
    decorator_indent = 0
    for line in source.splitlines():
        text = line.strip()
        indent = len(line) - len(line.lstrip())
        if not text or _COMMENT.match(text):
            continue
        continues = bool(_CONTINUATION.match(text))
        if decorators and (indent > decorator_indent or continues):
            decorators.append(text)
        elif _DECORATOR.match(text) and not text.endswith("{"):
            decorators.append(text)
            decorator_indent = indent
        else:
            # A closing bracket lies inside the statement that it closes.
            depth = indent + 1 if continues else indent
            while open_statements[-1].indent >= depth or len(open_statements) > _DEEPEST:
                open_statements.pop()
            statement = _Statement(text, depth, decorators)
            open_statements[-1].body.append(statement)
            if not continues or text.endswith(("{", ":", "(")):
                open_statements.append(statement)
            decorators = []
    return top.body


def _only_adds(old: list[_Statement], new: list[_Statement], old_words: frozenset[str]) -> bool:
    imported = {name for one in old if _IMPORT.match(one.head) for name in _imported_names(one)}
    at = 0
    for statement in new:
        if at < len(old) and _is_same(old[at], statement):
            if not _IMPORT.match(statement.head) and not _only_adds(old[at].body, statement.body, old_words):
                return False
            at += 1
        elif _IMPORT.match(statement.head):
            if imported & _imported_names(statement):
                return False
        elif not _is_harmless(statement, old_words):
            return False
    return at == len(old)


def _is_same(old: _Statement, new: _Statement) -> bool:
    """An import may have gained names, and a decorator's table of cases may have gained rows."""
    if _IMPORT.match(old.head) and _IMPORT.match(new.head):
        return _words(old) <= _words(new)
    known = set(old.decorators)
    kept = [line for line in new.decorators if line in known or not _HARMLESS.match(line)]
    return old.head == new.head and old.decorators == kept


def _words(statement: _Statement) -> set[str]:
    return set(re.findall(r"\w+", " ".join(statement.lines())))


def _imported_names(statement: _Statement) -> set[str]:
    return set(re.findall(r"\w+", _NOT_A_NAME.sub("", " ".join(statement.lines()))))


def _is_harmless(statement: _Statement, old_words: frozenset[str]) -> bool:
    whole = "\n".join(statement.lines())
    if _ACTS_ON_OTHERS.search(whole):
        return False
    if _HARMLESS.match(whole):
        return True
    # A second definition of a name would replace the first.
    defined = _FUNCTION.match(statement.head) or _CONSTANT.match(statement.head)
    return defined is not None and defined[1] not in old_words


def acts_on_other_tests(source: str) -> bool:
    return bool(_ACTS_ON_OTHERS.search(source))
