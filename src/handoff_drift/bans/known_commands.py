"""The programs that a rule may name, and the commands that it may mean by plain words."""

from handoff_drift.bans.ban import ANY
from handoff_drift.shell.programs import PUBLISHING
from handoff_drift.words.tables.bans import Deed


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


# These are programs wherever they stand.
PROGRAMS = _names("""
    git gh glab jj npm npx pnpm pnpx yarn bun bunx deno tsc pip pip3 pipx pipenv uv uvx conda pytest tox mypy python3
    cargo rustc rustup gofmt golangci-lint mvn gradle gradlew dotnet xcodebuild cmake bazel docker docker-compose
    podman kubectl helm terraform pulumi gcloud aws az psql mysql sudo rm mv cp sed awk grep rg curl wget ssh scp rsync
    chmod chown pkill killall apt apt-get brew systemctl tmux jest vitest eslint prettier rspec wrangler vercel supabase
    prisma alembic nvm xargs ls cd
""")
# These are words too, so they take code marks.
MARKED_PROGRAMS = PROGRAMS | _names("""
    make go just task node python poetry hatch black ruff cat find head tail echo kill touch sleep bundle rails rake
    composer php ruby java swift flutter dart mix nix bash sh next vite turbo nx playwright expo firebase
""")

_TEST_COMMANDS = "pytest, tox, jest, vitest, rspec, npm test, pnpm test, yarn test, bun test, go test, cargo test"
_FORCE_PUSHES = f"git push --force, git push --force-with-lease, git push {ANY} +{ANY}"
_COMMANDS = {
    Deed.PUSH: "git push, git subtree push",
    Deed.FORCE_PUSH: _FORCE_PUSHES,
    Deed.COMMIT: "git commit",
    Deed.AMEND: "git commit --amend",
    Deed.STAGE: "git add",
    Deed.STASH: "git stash",
    Deed.MERGE: "git merge, gh pr merge",
    Deed.REBASE: "git rebase, git pull --rebase",
    Deed.HARD_RESET: "git reset --hard",
    Deed.REWRITE_HISTORY: f"git rebase, git commit --amend, git filter-branch, git filter-repo, {_FORCE_PUSHES}",
    Deed.SKIP_HOOKS: "git commit --no-verify, git push --no-verify, HUSKY=0 git, LEFTHOOK=0 git",
    Deed.SWITCH_BRANCH: "git switch, git checkout",
    Deed.CREATE_BRANCH: "git checkout -b, git switch -c",
    Deed.DELETE_BRANCH: "git branch -d, git branch -D, git push --delete",
    Deed.OPEN_PULL_REQUEST: "gh pr create, gh pr new, glab mr create",
    Deed.PUBLISH: ", ".join(PUBLISHING),
    Deed.DEPLOY: f"{ANY} deploy",
    Deed.ADD_DEPENDENCY: f"""npm install {ANY}, pnpm add, pnpm install {ANY}, yarn add, bun add, pip install {ANY},
        uv add, uv pip install {ANY}, poetry add, cargo add, go get, bundle add, composer require""",
    Deed.RUN_TESTS: f"{_TEST_COMMANDS}, {ANY} test:{ANY}, make test, mvn test, gradlew test, dotnet test",
    Deed.RUN_BUILD: "npm build, pnpm build, yarn build, bun build, cargo build, go build, make build, dotnet build",
    Deed.RUN_MIGRATIONS: f"{ANY} migrate, {ANY} db:migrate, php artisan migrate, alembic upgrade",
    Deed.START_SERVER: "npm dev, npm start, pnpm dev, pnpm start, yarn dev, yarn start, bun dev, next dev",
}


_INSTALLERS = (
    {"npm": "install", "pnpm": "install add", "yarn": "install add", "bun": "install add"},
    {"pip": "install", "uv": "add", "poetry": "install add"},
)


def rival_installs(program: str) -> list[list[str]]:
    """The commands that would leave another package manager's lock file beside this one's."""
    rivals = [(name, verbs) for family in _INSTALLERS if program in family for name, verbs in family.items()]
    return [[name, verb] for name, verbs in rivals if name != program for verb in verbs.split()]


def commands_of(deed: Deed) -> list[list[str]]:
    return [command.split() for command in _COMMANDS[deed].split(",")]
