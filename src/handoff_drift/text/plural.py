"""Counts and lists, in words. The status line imports this, so it imports nothing."""


def count(number: int, noun: str, plural: str = "") -> str:
    """`plural` is for a noun that takes no plain -s."""
    if number == 1:
        return f"1 {noun}"
    return f"{number:,} {plural or noun + 's'}"


def some_of(names: "list[str]", most: int) -> str:
    """The first ones, and how many more there are."""
    shown = ", ".join(names[:most])
    return f"{shown} and {len(names) - most:,} more" if len(names) > most else shown
