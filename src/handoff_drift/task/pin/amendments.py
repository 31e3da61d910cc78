"""What a second pin changes."""

from collections.abc import Iterator

from handoff_drift.bans.describe import protected_paths
from handoff_drift.handoff.handoff import Handoff, Kind
from handoff_drift.handoff.item_bans import item_bans
from handoff_drift.recall.terms import compare_terms
from handoff_drift.task.pin.pin import Amendment, Pin
from handoff_drift.task.settings import Settings
from handoff_drift.task.stored import now


def continues(old: Pin, handoff: Handoff) -> bool:
    """Is this still the pinned task? Its title or one of its own rules is left, in whatever words.

    Standing constraints pass from task to task, so they count only where there is nothing else.
    """
    if old.title == handoff.title:
        return True
    required = [item for item in old.items if item.required]
    own = {item.text for item in required if item.kind != Kind.CONSTRAINT} or {item.text for item in required}
    changes = compare_terms(old.items, handoff.items).changes
    return bool(own - {change.old.text for change in changes if change.old and not change.new})


def amendments_between(old: Pin, new: Pin, root: str) -> list[Amendment]:
    found = list(_items(old, new))
    found += _gone_and_new("a forbid comment", _forbidden(old), _forbidden(new))
    found += _gone_and_new("a criterion's test", _own_tests(old), _own_tests(new))
    # The same words protect a path under one heading and not under another.
    reworded = {text for amendment in found for text in (amendment.was, amendment.now)}
    found += _gone_and_new("a protected path", _protected(old, reworded, root), _protected(new, reworded, root))
    found.append(Amendment(now(), "the test command", old.test_command, new.test_command))
    for key in Settings.__struct_fields__:
        found.append(Amendment(now(), "a setting", _setting(old, key), _setting(new, key)))
    found.append(Amendment(now(), "the starting commit", old.commit, new.commit))
    found.append(Amendment(now(), "the followed branch", old.follows, new.follows))
    return [amendment for amendment in found if amendment.was != amendment.now]


def _items(old: Pin, new: Pin) -> Iterator[Amendment]:
    for change in compare_terms(old.items, new.items).changes:
        before = change.old.text if change.old else None
        after = change.new.text if change.new else None
        if before == after:
            after = f"{after} (in another role)"
        yield Amendment(now(), "a rule", before, after)


def _forbidden(pin: Pin) -> set[str]:
    return {text for item in pin.items for text in item.forbid}


def _own_tests(pin: Pin) -> set[str]:
    return {command for item in pin.items for command in item.tests}


def _protected(pin: Pin, left_out: set[str | None], root: str) -> set[str]:
    bans = (ban for item in pin.items if item.text not in left_out for ban in item_bans(item, root, pin.handoff))
    return {path for ban in bans for path in protected_paths(ban)}


def _setting(pin: Pin, key: str) -> str | None:
    return f"{key} = {pin.settings[key]!r}" if key in pin.settings else None


def _gone_and_new(what: str, old: set[str], new: set[str]) -> list[Amendment]:
    gone = [Amendment(now(), what, text, None) for text in sorted(old - new)]
    return gone + [Amendment(now(), what, None, text) for text in sorted(new - old)]
