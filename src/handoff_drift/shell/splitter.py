"""What the dialects share: the calls that a script is split into, and a place in its text."""

_DEEPEST = 30


class Call:
    """One simple command as its shell splits it."""

    def __init__(self, *words: str) -> None:
        self.words = list(words)
        # The files that its output is sent to.
        self.outputs: list[str] = []
        # Its input, where the script itself holds the text.
        self.input: str | None = None
        # It reads the output of the call before it.
        self.piped = False
        # The name that was typed, where the words are the POSIX form of another shell's command.
        self.typed_as: list[str] = []


# They stand around the calls of a subshell, whose `cd` does not outlast it.
SUBSHELL_START = Call()
SUBSHELL_END = Call()


class Splitter:
    def __init__(self, text: str) -> None:
        self.text = text.replace("\r\n", "\n")
        self.at = 0
        self.depth = 0
        self.calls: list[Call] = []

    def split(self) -> "list[Call]":
        self.read_calls(closer="")
        return self.calls

    def read_calls(self, closer: str) -> None:
        """Up to the closing bracket, and past it."""
        raise NotImplementedError

    def read_nested(self, closer: str) -> None:
        """From an opening bracket. Past a depth that no real script has, brackets only part the calls."""
        self.at += 1
        if self.depth < _DEEPEST:
            self.depth += 1
            self.read_calls(closer)
            self.depth -= 1

    def keep(self, call: Call) -> None:
        if call.words or call.outputs:
            self.calls.append(call)

    def end_call(self, call: Call) -> Call:
        """At a separator. Returns the call that follows."""
        self.keep(call)
        separator = "||" if self.sees("||") else self.peek()
        self.at += len(separator)
        following = Call()
        following.piped = separator == "|" or (call.piped and not call.words)
        return following

    def peek(self) -> str:
        return self.text[self.at : self.at + 1]

    def sees(self, start: "str | tuple[str, ...]") -> bool:
        return self.text.startswith(start, self.at)

    def find(self, mark: str) -> int:
        found = self.text.find(mark, self.at)
        return found if found >= 0 else len(self.text)

    def take_until(self, mark: str) -> str:
        start, end = self.at, self.find(mark)
        self.at = end + len(mark)
        return self.text[start:end]

    def skip_spaces(self) -> None:
        while self.sees((" ", "\t")):
            self.at += 1
