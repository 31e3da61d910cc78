def count(number: int, noun: str, plural: str = "") -> str:
    """`plural` is for a noun that takes no plain -s."""
    if number == 1:
        return f"1 {noun}"
    return f"{number:,} {plural or noun + 's'}"
