"""Which manifests each package manager's lock file follows."""

from handoff_drift.paths.match import Glob

# A glob that starts with a slash fits only the lock file's own folder. The others allow for workspaces.
_NODE = ("package.json", "/pnpm-workspace.yaml")
_DOTNET = ("/*.csproj", "/*.fsproj")
MANIFESTS = {
    "package-lock.json": _NODE,
    "npm-shrinkwrap.json": _NODE,
    "yarn.lock": _NODE,
    "pnpm-lock.yaml": _NODE,
    "bun.lock": _NODE,
    "bun.lockb": _NODE,
    "deno.lock": ("deno.json", "deno.jsonc", "package.json"),
    "uv.lock": ("pyproject.toml",),
    "poetry.lock": ("/pyproject.toml",),
    "pdm.lock": ("/pyproject.toml",),
    "pylock.toml": ("/pyproject.toml",),
    "pixi.lock": ("/pixi.toml", "/pyproject.toml"),
    "Pipfile.lock": ("/Pipfile",),
    "conda-lock.yml": ("/environment.yml",),
    "Cargo.lock": ("Cargo.toml",),
    "go.sum": ("/go.mod",),
    "go.work.sum": ("/go.work", "go.mod"),
    "Gemfile.lock": ("/Gemfile", "/*.gemspec"),
    "composer.lock": ("/composer.json",),
    "mix.lock": ("mix.exs",),
    "rebar.lock": ("/rebar.config",),
    "pubspec.lock": ("pubspec.yaml",),
    "Podfile.lock": ("/Podfile",),
    "Package.resolved": ("/Package.swift",),
    "packages.lock.json": _DOTNET,
    "paket.lock": ("/paket.dependencies",),
    "gradle.lockfile": ("/build.gradle", "/build.gradle.kts"),
    "MODULE.bazel.lock": ("/MODULE.bazel",),
    "conan.lock": ("/conanfile.txt", "/conanfile.py"),
    "flake.lock": ("/flake.nix",),
    "devbox.lock": ("/devbox.json",),
    "mise.lock": ("/mise.toml",),
    "Chart.lock": ("/Chart.yaml",),
    ".terraform.lock.hcl": ("/*.tf",),
    "Manifest.toml": ("/Project.toml",),
    "renv.lock": ("/DESCRIPTION",),
    "stack.yaml.lock": ("/stack.yaml",),
    "lake-manifest.json": ("/lakefile.lean", "/lakefile.toml"),
}


def is_manifest_of(lock_name: str, path: str) -> bool:
    """The path is from the lock file's folder."""
    return any(Glob(manifest).covers(path) for manifest in MANIFESTS[lock_name])
