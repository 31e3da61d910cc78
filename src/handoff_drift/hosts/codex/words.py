"""The person's answers and approvals, as Codex passes them on."""

import json
import re

from handoff_drift.hosts.utterance import Utterance, Voice

# Approving a plan sends one of two fixed prompts. The second opens a new conversation.
_APPROVAL = "Implement the plan."
_APPROVAL_OF_FILE = r"Read the approved plan at (.+[/\\]approved-plan\.md) and implement it\."


def approvals(prompt: str) -> list[Utterance]:
    if prompt == _APPROVAL:
        return [Utterance(Voice.APPROVAL, "")]
    if "approved-plan.md" in prompt and (found := re.fullmatch(_APPROVAL_OF_FILE, prompt)):
        return [Utterance(Voice.APPROVAL, found[1])]
    return []


def answers_given(arguments: object, response: str) -> list[Utterance]:
    """From a call of `request_user_input`. Its response is JSON inside a string, or prose if nobody answered."""
    if not isinstance(arguments, dict):
        return []
    try:
        questions = {question["id"]: question["question"] for question in arguments["questions"]}
        answers = json.loads(response)["answers"]
        return [Utterance(Voice.ANSWER, "; ".join(answers[id]["answers"]), questions.get(id, "")) for id in answers]
    except (ValueError, KeyError, TypeError):
        return []
