"""What a checklist carries to CI: the rules as they stand and as they were pinned, and no other text of the handoff."""

import json
from typing import Any

import msgspec
from msgspec import Struct

from handoff_drift.ci.checklist import DESCRIPTION
from handoff_drift.errors import DriftError
from handoff_drift.handoff.handoff import DonePath, Handoff, Item
from handoff_drift.text.safe import as_json

# Format 1 was the handoff's whole source.
VERSION = 2


class PinnedTerms(Struct, frozen=True, omit_defaults=True):
    # None where they are the same as the handoff's.
    items: list[Item] | None = None
    test_command: str | None = None


class CarriedTerms(Struct, frozen=True, omit_defaults=True):
    version: int
    items: list[Item]
    # From the repository root. None where the handoff has no Done section.
    done: list[str] | None = None
    # Paths of Done that are never `untouched`: unsure ones, git-ignored ones, and those from before the pin.
    mentioned: list[str] = []
    # Changed files that Done need not list: the handoff itself, a planning tool's books, the pinned settings.
    books: list[str] = []
    test_command: str | None = None
    pinned: PinnedTerms | None = None
    protect: list[str] = []
    # Protected files that the user allowed when a hook asked.
    approved: list[str] = []

    def handoff(self) -> Handoff:
        done = [DonePath(path, 0) for path in self.done or ()]
        done += [DonePath(path, 0, certain=False) for path in self.mentioned]
        return Handoff(
            DESCRIPTION,
            items=tuple(self.items),
            done=None if self.done is None else tuple(done),
            test_command=self.test_command,
        )


def encode_terms(terms: CarriedTerms) -> str:
    """Short, since GitLab gives a job only the start of a description. Each item has a line."""
    fields = msgspec.to_builtins(terms)
    for holder in (fields, fields.get("pinned", {})):
        if "items" in holder:
            holder["items"] = [_without_blanks(item) for item in holder["items"]]
    # A line break in a value is escaped, so every one here is layout.
    flat = "".join(line.strip() for line in as_json(fields).split("\n"))
    return flat.replace('{"kind": ', '\n{"kind": ')


def _without_blanks(item: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in item.items() if value or name in ("line", "text")}


def decode_terms(text: str) -> CarriedTerms:
    try:
        stored = json.loads(text)
        version = stored.get("version") if isinstance(stored, dict) else None
        if isinstance(version, int) and version > VERSION:
            raise DriftError(f"The checklist was written by a newer drift (format {version}). Upgrade drift in CI.")
        return msgspec.convert(stored, CarriedTerms)
    except (ValueError, RecursionError, msgspec.ValidationError) as error:
        raise DriftError(
            f"The rules in the description's checklist are damaged ({error}). "
            "Replace it with a new one from `drift verify --format markdown`."
        ) from error
