"""What drift says to an agent. A copied screen may hold it, and it must not be taken for the agent's answer."""

from pathlib import Path

LOST_RULES = "You lost or changed these. They hold exactly as written:"

_QUESTION_FILE = Path(__file__).parents[1] / "texts" / "prompts" / "recite.txt"


def own_texts() -> list[str]:
    return [_QUESTION_FILE.read_text("utf-8"), LOST_RULES]
