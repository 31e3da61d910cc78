"""Splits a PowerShell script into calls, with each well-known cmdlet as the POSIX command that does the same."""

from handoff_drift.shell.cmdlets import as_posix
from handoff_drift.shell.splitter import Call, Splitter

_WORD_ENDS = " \t\n;|&(){}>,"
_CLOSERS = {"(": ")", "{": "}"}
_STRING_STARTS = ("'", '"', "@'", '@"')
_ESCAPES = {"n": "\n", "t": "\t", "\n": ""}


class PowerShellSplitter(Splitter):
    def read_calls(self, closer: str) -> None:
        call = Call()
        while (char := self.peek()) and char != closer:
            if char in " \t" or self.sees("`\n"):
                self.at += 2 if char == "`" else 1
            elif self.sees("<#"):
                self.take_until("#>")
            elif char == "#":
                self.at = self.find("\n")
            elif char in _CLOSERS:
                self._read_block(call)
            elif char == ">" or (char in "123456*" and self.sees(f"{char}>")):
                self._read_redirection(call)
            elif char == "&" and not call.words:
                # The call operator: what follows is a program, even in quotes.
                self.at += 1
                self.skip_spaces()
                call.words += filter(None, [self._read_word()])
            elif char in ";|&)}\n":
                call = self.end_call(call)
            else:
                self._add_word(call)
        self.keep(call)
        self.at += 1

    def keep(self, call: Call) -> None:
        call.outputs = [path.replace("\\", "/") for path in call.outputs if path.lower() != "$null"]
        super().keep(as_posix(call))

    def _read_block(self, call: Call) -> None:
        """What stands in round brackets gives a value, which is unknown."""
        opener = self.peek()
        self.read_nested(_CLOSERS[opener])
        if opener == "(" and call.words:
            call.words.append("$_")

    def _read_redirection(self, call: Call) -> None:
        self.at = self.find(">") + 1
        if self.sees("&"):
            self.at += 2
            return
        if self.sees(">"):
            self.at += 1
        self.skip_spaces()
        call.outputs += filter(None, [self._read_word()])

    def _add_word(self, call: Call) -> None:
        if self.sees(","):
            self.at += 1
            call.words.append(",")
            return
        if not call.words and self.sees(_STRING_STARTS):
            # A string alone is output.
            call.words.append("Write-Output")
        call.words.append(self._read_word())
        if len(call.words) == 2 and call.words[1] == "=" and call.words[0].startswith("$"):
            call.words = []

    def _read_word(self) -> str:
        if self.sees(("@'\n", '@"\n')):
            quote = self.text[self.at + 1]
            self.at += 2
            return self.take_until(f"\n{quote}@")[1:]
        parts = []
        while (char := self.peek()) not in _WORD_ENDS:
            if char in "'\"":
                parts.append(self._read_quoted(char))
            else:
                parts.append(self._read_character().replace("\\", "/"))
        return "".join(parts)

    def _read_quoted(self, quote: str) -> str:
        """A doubled quote stands for itself."""
        parts = []
        self.at += 1
        while (char := self.peek()) and (char != quote or self.sees(quote * 2)):
            if quote == '"' and char != quote:
                parts.append(self._read_character())
            else:
                parts.append(char)
                self.at += 2 if char == quote else 1
        self.at += 1
        return "".join(parts)

    def _read_character(self) -> str:
        """Or a whole escape or substitution."""
        char = self.peek()
        self.at += 1
        if char == "`":
            escaped = self.peek()
            self.at += 1
            return _ESCAPES.get(escaped, escaped)
        if char == "$" and self.sees("("):
            self.read_nested(")")
            return "$_"
        return char
