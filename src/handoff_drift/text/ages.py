"""How long ago, in words."""

from handoff_drift.text.plural import count


def ago(seconds: float) -> str:
    minutes = max(0, int(seconds // 60))
    hours = minutes // 60
    if hours >= 48:
        return f"{count(hours // 24, 'day')} ago"
    if hours >= 2:
        return f"{count(hours, 'hour')} ago"
    return f"{count(minutes, 'minute')} ago"
