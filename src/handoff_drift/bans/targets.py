"""The paths in a verb's object, and whether the object is all of them or only some side of them."""

import re

from handoff_drift.bans.ban import Force
from handoff_drift.bans.tokens import Mark, Token, Tokens, TokenTag, index_of, tags_of
from handoff_drift.paths.written import is_extension, is_path
from handoff_drift.words.lexicon import words
from handoff_drift.words.tables.bans import BanWord

PREPOSITIONS: frozenset[TokenTag] = frozenset({BanWord.IN, BanWord.TO, BanWord.FROM, BanWord.WITH, Mark.COLON})
PLACES: frozenset[TokenTag] = frozenset({BanWord.FILE, BanWord.FILES, BanWord.FOLDER})
MODIFIERS: frozenset[TokenTag] = frozenset(
    {BanWord.FILLER, BanWord.BY_HAND, BanWord.GENERATED, BanWord.EXISTING, BanWord.PRONOUN, BanWord.ADD, BanWord.OPENER}
)
# Words that leave an object as wide as its path.
HARMLESS: frozenset[TokenTag] = PREPOSITIONS | PLACES | MODIFIERS | {BanWord.CODE, BanWord.ANYTHING, BanWord.OTHER}
# They hold code of every kind, so "the billing code in `src/`" is a part of one.
_BROAD_FOLDERS = {
    "src",
    "lib",
    "app",
    "apps",
    "pkg",
    "packages",
    "internal",
    "services",
    "backend",
    "frontend",
    "tests",
}
_TESTS = ["tests/", "test/", "__tests__/", "*.test.*", "*.spec.*", "*_test.*"]
_USUAL_FOLDERS = {"test": _TESTS, "тест": _TESTS, "migr": ["migrations/"], "мигр": ["migrations/"]}
# "The README" is mostly README.md.
_ANY_EXTENSION = {"README", "CHANGELOG", "LICENSE", "NOTICE"}
_AFTER_A_NAME = {BanWord.BY_HAND, BanWord.CODE, BanWord.IN}
_LOCK_FILES = ["*.lock", "*-lock.json", "*-lock.yaml", "go.sum"]
# Not `.env.example`, which is there to be kept up to date.
_ENV_FILES = (".env", ".env.*local", ".env.dev*", ".env.test*", ".env.stag*", ".env.prod*")
_CI_FILES = [".github/workflows/", ".gitlab-ci.yml", ".circleci/", "Jenkinsfile", "azure-pipelines.yml"]
# By a pattern for their name in plain words.
_USUAL_FILES = {
    "readme": ["README*"],
    "change ?log": ["CHANGELOG*", "CHANGES*"],
    r"(?:ci|ci/cd|github actions)(?: config\w*| workflows?| pipelines?| setup)?": _CI_FILES,
}
# Elsewhere `app.db` is as likely an attribute, but what must not be edited or deleted is a file.
_DATA_FILES = (".db", ".sqlite3", ".key", ".p12", ".jks", ".keystore", ".pkl", ".onnx", ".pt", ".h5", ".zip", ".dat")
_WEAKEST_FIRST = (Force.RESTRICTED, Force.GUARDED, Force.FIRM)


class Target:
    def __init__(self, paths: list[str], force: str, is_container: bool = False, is_a_kind: bool = False) -> None:
        # As they are written.
        self.paths = paths
        self.force = force
        # The object is something in the path, and no file: "code in `a.py`".
        self.is_container = is_container
        # It stands for a kind of file, such as the tests, and a new one changes none of them.
        self.is_a_kind = is_a_kind


def weakest(*forces: str) -> str:
    return min(forces, key=_WEAKEST_FIRST.index)


def read_target(thing: Tokens, names_count: bool) -> Target | None:
    """`names_count` where a bare name in code marks may be taken for a file's."""
    thing = _with_named_places(thing, names_count)
    first = index_of(thing, {Mark.PATH})
    if first == len(thing):
        return _guessed(thing)
    last = max(at for at, token in enumerate(thing) if token.tag is Mark.PATH)
    inner, outer = thing[first].text, thing[last].text
    between = tags_of(thing[first + 1 : last])
    if first == last or not between <= HARMLESS - {Mark.COLON} or not is_folder(outer):
        last = first
        paths = [inner]
    else:
        paths = [_inside(inner, outer)]
    lead, trail = thing[:first], thing[first + 1 :]
    is_plural = BanWord.FILES in tags_of(trail[:1])
    if is_plural and paths == [".env"]:
        paths = [f"**/{name}" for name in _ENV_FILES]
    elif inner in _ANY_EXTENSION and paths == [inner]:
        paths = [f"{inner}*"]
    elif is_plural and "/" not in paths[0] and not is_extension(paths[0]):
        # "`README` files" are all of that name, with any extension.
        paths[0] = f"**/{inner}" if "." in inner or "*" in inner else f"{inner}*"
    force_of_lead = _force_of_lead(lead, paths[0])
    force = weakest(force_of_lead, _force_of_trail(thing[last + 1 :], paths[0]))
    names_files = tags_of(lead) & (PLACES | {BanWord.ANYTHING}) or _own_words(lead, paths[0])
    is_inside = bool(tags_of(lead) & PREPOSITIONS - {Mark.COLON})
    is_container = is_inside and not (names_files and is_folder(paths[0]))
    return Target(paths, force, is_container, is_a_kind=is_inside and force_of_lead == Force.GUARDED)


def is_folder(path: str) -> bool:
    return "*" in path or "." not in path.rpartition("/")[2][1:]


def _inside(inner: str, folder: str) -> str:
    """ "`*.sql` files in `db/`" """
    folder = folder.removesuffix("**").rstrip("/")
    if is_extension(inner):
        inner = f"*{inner}"
    return f"{folder}/**/{inner}" if inner.startswith("*") else f"{folder}/{inner}"


def _with_named_places(thing: Tokens, names_count: bool) -> Tokens:
    """A name beside "folder" is a path, as is a capitalised one beside "file", and a name that is the whole object."""
    if Mark.PATH in tags_of(thing):
        return thing
    for at, token in enumerate(thing):
        before, after = tags_of(thing[max(at - 1, 0) : at]), tags_of(thing[at + 1 : at + 2])
        name = token.text
        if not name or " " in name or not name.isascii() or token.tag in HARMLESS - {BanWord.GENERATED}:
            continue
        if BanWord.FOLDER in after or (BanWord.FOLDER in before and token.tag in (Mark.NAME, Mark.UNKNOWN)):
            path = f"{name}/"
        elif token.tag is Mark.NAME and (before | after) & PLACES:
            path = name
        elif token.tag is Mark.UNKNOWN and after & PLACES and name[0].isupper():
            path = f"{name}*"
        elif _is_bare_name(token) and names_count and tags_of(thing[:at]) <= HARMLESS and after <= _AFTER_A_NAME:
            path = name
        else:
            continue
        return [*thing[:at], Token(Mark.PATH, path, token.start), *thing[at + 1 :]]
    return thing


def _is_bare_name(token: Token) -> bool:
    if token.text.endswith(_DATA_FILES):
        return True
    if token.tag is Mark.NAME:
        return token.text.replace("-", "_").isidentifier() and (token.text.islower() or token.text.isupper())
    return token.tag is Mark.UNKNOWN and token.text.count("/") == 1 and is_path(token.text, marked=True)


def _guessed(thing: Tokens) -> Target | None:
    """ "The tests" are mostly in a folder of that name, but not always."""
    named = [token for token in thing if token.tag not in MODIFIERS | PLACES | {BanWord.CODE, Mark.COLON}]
    spoken = " ".join(token.text.lower() for token in named)
    for name, paths in _USUAL_FILES.items():
        if re.fullmatch(name, spoken):
            return Target(paths, Force.GUARDED)
    if len(named) != 1:
        return None
    tag, name = named[0].tag, named[0].text
    if tag is BanWord.LOCK_FILE:
        return Target(_LOCK_FILES, Force.GUARDED)
    if tag is BanWord.USUAL_FOLDER:
        return Target(_USUAL_FOLDERS.get(name[:4], [f"{name}/"]), Force.GUARDED, is_a_kind=True)
    return None


def _own_words(tokens: Tokens, path: str) -> Tokens:
    """Those that only name the path again, as in "the auth module (`src/auth/`)"."""
    own = {word.removesuffix("s") for word in words(path)}
    return [token for token in tokens if any(word.removesuffix("s") in own for word in words(token.text)[:1])]


def _force_of_lead(lead: Tokens, path: str) -> str:
    """By the words before the path: "the old code in" leaves it whole, and "the public API of" does not."""
    if BanWord.ASPECT in tags_of(lead):
        return Force.RESTRICTED
    end = max((at for at, token in enumerate(lead) if token.tag in PREPOSITIONS), default=0)
    phrase = lead[:end]
    if not tags_of(lead) & PREPOSITIONS and Mark.UNKNOWN in tags_of(lead[:1]):
        # Without an article it may be a noun, as in Polish "układu pliku `a.xml`".
        return Force.GUARDED
    own = _own_words(phrase, path)
    if all(token.tag in HARMLESS for token in phrase):
        return Force.FIRM
    is_restated = all(token.tag in HARMLESS or token in own for token in phrase)
    noun = phrase[-1]
    if lead[end].tag is Mark.COLON:
        return Force.FIRM if is_restated or noun.tag in PLACES | {BanWord.CODE} else Force.GUARDED
    if not is_folder(path):
        return Force.GUARDED if is_restated or noun.tag is BanWord.FILE else Force.RESTRICTED
    if is_restated or BanWord.GENERATED in tags_of(phrase):
        return Force.FIRM
    if path.strip("./*") in _BROAD_FOLDERS or tags_of(phrase) & {Mark.NAME, Mark.COMMAND}:
        return Force.RESTRICTED
    return Force.FIRM if noun.tag is BanWord.CODE else Force.GUARDED


def _force_of_trail(trail: Tokens, path: str) -> str:
    """By the words after it. "`a.py` defaults" and "to make them pass" narrow it; any other word may."""
    trail = trail[: index_of(trail, {Mark.COLON})]
    if tags_of(trail) <= HARMLESS:
        return Force.FIRM
    is_noun = trail[0].tag not in HARMLESS and not is_folder(path)
    if is_noun or trail[0].tag is BanWord.TO or BanWord.ASPECT in tags_of(trail[:2]):
        return Force.RESTRICTED
    return Force.GUARDED
