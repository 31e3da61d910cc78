"""Braces in a glob."""

from handoff_drift.text.patterns import lazy_pattern

_BRACES = lazy_pattern(r"\{([^{},]*,[^{}]*)\}")
_MOST_EXPANSIONS = 200


def expand_braces(path: str) -> list[str]:
    done: list[str] = []
    pending = [path]
    while pending and len(done) + len(pending) < _MOST_EXPANSIONS:
        current = pending.pop(0)
        if found := _BRACES.search(current):
            pending += [
                current[: found.start()] + part.strip() + current[found.end() :] for part in found[1].split(",")
            ]
        else:
            done.append(current)
    return done + pending
