"""Tells the person's words from the rest of what Claude Code sends in the user's name."""

import re

from handoff_drift.hosts.utterance import PASTE, Utterance, Voice

# What the client itself opens a prompt with: news of a task or another agent, a `!command`, a built-in command.
_NOT_TYPED = (
    "<task-notification>",
    "<teammate-message",
    "<channel source=",
    "<bash-",
    "<local-command-",
    "<command-name>",
    "[Request interrupted by user",
)
_PASTED = r'(?s)<pasted_content id="[^"]*">.*?(?:</pasted_content[^>]*>|\Z)'
_ADDED_BY_CLIENT = r"(?s)(?m:^)<(system-reminder|ide_\w+)>.*?(?:</\1>|\Z)"
_SLASH_COMMAND = r"(?s)<command-name>([^<]*)</command-name>(?:\s*<command-args>(.*)</command-args>)?"
_NOTE_START = "To tell you how to proceed, the user said:\n"


def typed_words(prompt: str) -> str:
    """Empty where no person typed the prompt."""
    if "<" in prompt:
        prompt = re.sub(_ADDED_BY_CLIENT, "", re.sub(_PASTED, PASTE, prompt))
    prompt = prompt.strip()
    if prompt.startswith("<command-message>") and (command := re.search(_SLASH_COMMAND, prompt)):
        return " ".join(filter(None, command.groups()))
    return "" if prompt.startswith(_NOT_TYPED) else prompt


def answers_given(answers: object) -> list[Utterance]:
    """From the result of AskUserQuestion. The tool's input may have answers too, but the model wrote those."""
    if not isinstance(answers, dict):
        return []
    return [Utterance(Voice.ANSWER, answer, asked) for asked, answer in answers.items() if isinstance(answer, str)]


def refusal_notes(responses: list[str]) -> list[Utterance]:
    """What the person typed on turning down a plan or a tool call."""
    notes = (typed_words(response.partition(_NOTE_START)[2]) for response in responses)
    return [Utterance(Voice.NOTE, note) for note in notes if note]


def plan_approved() -> list[Utterance]:
    """Claude Code restores the plan itself, so only the approval is kept."""
    return [Utterance(Voice.APPROVAL, "")]


def summary_written(output: str) -> list[Utterance]:
    """The agent gets only what the summariser put between these tags."""
    _, tag, rest = output.rpartition("<summary>")
    return [Utterance(Voice.SUMMARY, rest.partition("</summary>")[0])] if tag else []


def prompts_to_come(scheduled: list[str]) -> list[Utterance]:
    return [Utterance(Voice.SCHEDULED, prompt) for prompt in scheduled]
