"""Paths as people write them in prose."""

import posixpath
import re
from urllib.parse import unquote

from handoff_drift.text.patterns import lazy_pattern


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


_LOCATION = lazy_pattern(r"(?::L?\d+(?:[-–:,] ?L?\d+)*|#L\d+(?:-L?\d+)?|::[\w:]+)$")
_EMPHASIS = lazy_pattern(r"(\*{1,3}|_)(?![*/.])(.+?[^*/_]|.+/(?=\*\*$)):?\1")
_NAME_WITH_EXTENSION = lazy_pattern(r"[^\s/\\]*[^\s/\\.]\.([A-Za-z][A-Za-z0-9]{0,11})|\.[A-Za-z][\w.-]*")
# `*.pem` and `.env*`, but not `*args` or `user.*`.
_WILDCARD_NAME = lazy_pattern(r"\*\.[A-Za-z][\w.]*|\.[A-Za-z][\w.-]*\*")
_NOT_IN_A_PATH = lazy_pattern(r"[<>|=\"?]\s|\s[<>|=-]|://|\(\)$|[\"<>|=]")
_TEST = lazy_pattern(
    r"(?:^|/)(?:tests?|specs?|__tests__|__snapshots__|e2e|testdata|[^/]+\.Tests)/(?!.*\.(?:md|rst)$)"
    r"|(?:^|/)(?:test[_-][^/]+|(?:conftest|tests?)\.\w+)$|(?:[._-](?:test|spec)s?|[a-z](?:Tests?|Spec))\.\w+$"
)
_PROSE_NAMES = ("readme", "changelog", "license", "notice", "authors")
_BARE_NAMES = _names("""
    Makefile Dockerfile Containerfile Jenkinsfile Gemfile Rakefile Procfile Vagrantfile Justfile justfile Brewfile
    Caddyfile Podfile Pipfile LICENSE README CHANGELOG NOTICE CODEOWNERS VERSION
""")
_PRODUCTS = _names("Node.js Next.js Nuxt.js Nest.js Vue.js React.js Express.js Three.js Chart.js D3.js")
# Only to tell `setup.cfg` from `user.name`: a name with a folder needs no known extension.
_EXTENSIONS = _names("""
    py pyi ipynb js jsx mjs cjs ts tsx mts vue svelte astro go mod sum rs c h cc cpp hpp cs csproj sln java kt kts
    gradle scala swift m mm rb erb php pl lua r jl ex exs erl hs ml clj dart zig nim lean sh bash zsh bats ps1
    bat sql prisma graphql proto tf hcl nix cmake mk html htm css scss sass less xml svg json jsonc jsonl yaml
    yml toml ini cfg conf env example lock properties plist md mdx mdc rst txt adoc tex csv tsv po pdf docx xlsx
    png jpg jpeg gif webp ico log patch tmpl j2 in bin snap pem crt sqlite parquet tfvars tfstate
""")


def plain_path(written: str) -> str:
    """Without marks and without `:line`."""
    path = written.strip().replace("\\_", "_")
    if emphasis := _EMPHASIS.fullmatch(path):
        path = emphasis[2]
    path = _LOCATION.sub("", path.strip("`").removeprefix("file://"))
    return unquote(path) if "%20" in path else path


def is_path(text: str, *, marked: bool) -> bool:
    """`marked` says that backticks or quotes set it apart, so it may hold spaces."""
    if not text or len(text) > 1000 or _NOT_IN_A_PATH.search(text):
        return False
    *folders, name = re.split(r"[/\\]", text)
    extension = _NAME_WITH_EXTENSION.fullmatch(name.replace(" ", "_"))
    if not folders:
        return _is_file_name(name, extension) and (marked or name not in _PRODUCTS)
    ends_like_a_path = bool(extension) or not name
    if " " in text:
        # `GET /users` and `pytest tests/a.py` are not paths; `My Docs/a b.md` is.
        return ends_like_a_path and " /" not in text and not re.match(r"[a-z]+ \S+/", text)
    if not any(char.isalpha() for char in text):
        return False
    if ends_like_a_path or name in _BARE_NAMES:
        return True
    if "*" in text or "{" in name:
        return True
    return not text.startswith("/") and (marked or len(folders) > 1 or text.startswith("."))


def _is_file_name(name: str, extension: re.Match[str] | None) -> bool:
    if extension and (extension[1] is None or extension[1].lower() in _EXTENSIONS):
        return True
    return name in _BARE_NAMES or bool(_WILDCARD_NAME.fullmatch(name))


def is_extension(text: str) -> bool:
    return text[:1] == "." and text[1:] in _EXTENSIONS


def from_root(written: str, root: str, handoff: str) -> str:
    """A written path as git spells it. A folder keeps its final slash."""
    path, prefix = written.replace("\\", "/"), root.replace("\\", "/").rstrip("/") + "/"
    slash = "/" if path.endswith("/") else ""
    if path.startswith(prefix) or path + "/" == prefix:
        path = path[len(prefix) :]
    elif path.startswith("../"):
        # A link in the handoff starts from the handoff's own folder.
        path = posixpath.join(posixpath.dirname(handoff), path)
    path = re.split(r"(?:^|/)(?:\.\.\.|…)/", path)[-1] if not path.endswith("/...") else path[:-3]
    return posixpath.normpath(path.lstrip("/")) + slash


def is_prose(path: str) -> bool:
    name = path.rpartition("/")[2].lower()
    if name.endswith(".txt"):
        return not name.startswith(("requirements", "constraints", "cmakelists")) and "requirements/" not in path
    return name.endswith((".md", ".mdx", ".mdc", ".markdown", ".rst", ".adoc", ".org", ".tex")) or name in _PROSE_NAMES


def is_test(path: str) -> bool:
    return bool(_TEST.search(path))
