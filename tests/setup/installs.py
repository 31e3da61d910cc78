"""What the tests of `install` and `doctor` share."""

# Where a plain `drift install HOST` writes.
FILES = {
    "claude": ".claude/settings.local.json",
    "codex": ".codex/hooks.json",
    "cursor": ".cursor/hooks.json",
    "opencode": ".opencode/plugins/drift.js",
    "copilot": ".github/hooks/drift.json",
    "gemini": ".gemini/settings.json",
}


def doctor(repo, **options):
    run = repo.drift("doctor", **options)
    return run.status, " ".join(run.out.split())
