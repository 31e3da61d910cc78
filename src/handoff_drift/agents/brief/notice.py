"""The line that tells the user what a brief restored, and what it did not. It quotes nothing."""

from handoff_drift.agents.brief.draft import Draft
from handoff_drift.agents.brief.past import Past
from handoff_drift.agents.terms import Terms
from handoff_drift.text.plural import count


def notice(draft: Draft, terms: Terms | None, past: Past) -> str:
    sentences = []
    if restored := _restored(draft, terms, past):
        sentences.append(f"restored {_and(restored)} after the compaction.")
    elif draft.left_out or past.has_pastes:
        sentences.append("restored none of your words after the compaction.")
    else:
        return ""
    if draft.left_out:
        sentences.append(f"Left out for length: {', '.join(draft.left_out)}.")
    if past.has_pastes:
        sentences.append("Long pastes are not restored.")
    if past.has_gap:
        sentences.append("Some messages from before drift's hooks ran may be missing: the transcript is too long.")
    if terms and (differing := len(terms.other_wordings) + len(terms.dropped)):
        sentences.append(
            f"The handoff differs from the pin in {count(differing, 'rule')}: `drift verify` shows how. "
            "Run `drift pin` to accept that, or have the agreed wording put back."
        )
    return " ".join(["drift", *sentences])


def _restored(draft: Draft, terms: Terms | None, past: Past) -> list[str]:
    restored = []
    if terms and draft.rules_shown:
        rules = sum(item.required for item in terms.items)
        if draft.rules_shown == rules:
            restored.append(count(rules, "rule"))
        else:
            restored.append(f"{draft.rules_shown:,} of {rules:,} rules")
    if past.lost and draft.quotes.shown:
        restored.append(f"{draft.quotes.shown:,} of your messages")
    if draft.has_plan:
        restored.append("the plan")
    return restored


def _and(parts: list[str]) -> str:
    *others, last = parts
    return f"{', '.join(others)} and {last}" if others else last
