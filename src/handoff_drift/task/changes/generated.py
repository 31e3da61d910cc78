"""What tools write by themselves. A git-ignored file of these kinds is nobody's work."""

_FOLDERS = """
    node_modules bower_components .pnpm-store .yarn .npm .next .nuxt .svelte-kit .turbo .parcel-cache .vite .angular
    .astro .expo .vercel .docusaurus .nx .wrangler storybook-static playwright-report test-results .nyc_output
    __pycache__ .venv venv .tox .nox .eggs .pytest_cache .mypy_cache .ruff_cache .hypothesis .ipynb_checkpoints htmlcov
    dist build _build out target obj coverage .cache .gradle .dart_tool .build DerivedData Pods .terraform .bundle
    .stack-work zig-out .zig-cache .direnv .idea
"""
_FILES = ".DS_Store Thumbs.db .coverage coverage.xml .eslintcache next-env.d.ts settings.local.json"
_NAMES = frozenset(f"{_FOLDERS} {_FILES}".split())
_ENDINGS = (".pyc", ".o", ".class", ".log", ".swp", ".egg-info", ".tsbuildinfo")


def is_generated(path: str) -> bool:
    """By its last name."""
    name = path.rstrip("/").rpartition("/")[2]
    return name in _NAMES or name.endswith(_ENDINGS)
