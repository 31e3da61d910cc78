"""Takes the passwords and tokens out of a command that is about to be published."""

import re

_ASSIGNMENT = re.compile(
    r"""\b(?P<name>[A-Z][A-Z0-9_]{0,60})=(?P<quote>\\?["']|)(?P<value>[^\s"'`\\;$]{8,2000})(?P=quote)"""
)
_SECRET_NAME = re.compile(r"TOKEN|SECRET|PASSW|KEY")
_DIGITS_AND_LETTERS = re.compile(r"(?![./~])(?=.*\d).*[A-Za-z]")
# A host with no dot is this machine or a container, whose password is a stand-in that CI needs too.
_URL_PASSWORD = re.compile(r"(://[^\s:/@]{0,100}:)[^\s/@$]{1,200}(?=@(?!127\.)[\w-]{1,63}\.)")
_BEARER = re.compile(r"(Bearer )(?=[\w.+/=-]{0,100}\d)[\w.+/=-]{12,}")


def without_secrets(text: str) -> str:
    """`API_KEY=…` becomes `API_KEY=$API_KEY`, so that a job can supply its own."""
    text = _ASSIGNMENT.sub(_from_the_environment, text)
    return _BEARER.sub(r"\1REDACTED", _URL_PASSWORD.sub(r"\1REDACTED", text))


def _from_the_environment(assignment: re.Match[str]) -> str:
    name, value = assignment["name"], assignment["value"]
    is_secret = _URL_PASSWORD.search(value) or (_SECRET_NAME.search(name) and _DIGITS_AND_LETTERS.match(value))
    return f"{name}=${name}" if is_secret else assignment[0]
