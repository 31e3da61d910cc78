"""Splits a script for sh, bash or zsh into calls. It expands nothing: `$name` stays as it is written."""

from handoff_drift.shell.command import SUBSHELL_END, SUBSHELL_START, Call

_WORD_ENDS = " \t\n;&|()<>"
_DEEPEST = 30


def split_posix(text: str) -> "list[Call]":
    splitter = _PosixSplitter(text.replace("\r\n", "\n"))
    splitter.read_calls(closer="")
    return splitter.calls


class _PosixSplitter:
    def __init__(self, text: str) -> None:
        self.text = text
        self.at = 0
        self.depth = 0
        self.calls: list[Call] = []
        # The calls whose here-documents start on the next line, with the word that ends each.
        self.awaited: list[tuple[Call, str]] = []

    def read_calls(self, closer: str) -> None:
        call = Call()
        while (char := self._next()) and char != closer:
            if char in " \t" or self._sees("\\\n"):
                self.at += 2 if char == "\\" else 1
            elif char == "#":
                self.at = self._find("\n")
            elif char == "(":
                self._read_brackets()
            elif char in "<>" or self._sees("&>"):
                self._read_redirection(call, closer)
            elif char in ";&|)\n":
                call = self._end(call)
            else:
                self._add_word(call, closer)
        self._keep(call)
        self.at += 1

    def _next(self) -> str:
        return self.text[self.at : self.at + 1]

    def _sees(self, start: str) -> bool:
        return self.text.startswith(start, self.at)

    def _find(self, mark: str) -> int:
        found = self.text.find(mark, self.at)
        return found if found >= 0 else len(self.text)

    def _take_until(self, mark: str) -> str:
        start, end = self.at, self._find(mark)
        self.at = end + len(mark)
        return self.text[start:end]

    def _keep(self, call: Call) -> None:
        if call.words or call.outputs:
            self.calls.append(call)

    def _end(self, call: Call) -> Call:
        """Returns the call that follows."""
        self._keep(call)
        separator = "||" if self._sees("||") else self._next()
        self.at += len(separator)
        if separator == "\n":
            self._read_here_documents()
        following = Call()
        following.piped = separator == "|" or (call.piped and not call.words)
        return following

    def _read_here_documents(self) -> None:
        for call, end in self.awaited:
            lines: list[str] = []
            while self._next():
                line = self._take_until("\n")
                if line.strip() == end:
                    call.input = "\n".join(lines)
                    break
                lines.append(line)
        self.awaited = []

    def _read_brackets(self) -> None:
        if self._sees("(("):
            # Arithmetic, where `>` compares.
            self._take_until("))")
        else:
            self._read_subshell(closer=")")

    def _read_subshell(self, closer: str) -> None:
        self.at += 1
        if self.depth < _DEEPEST:
            self.depth += 1
            self.calls.append(SUBSHELL_START)
            self.read_calls(closer)
            self.calls.append(SUBSHELL_END)
            self.depth -= 1

    def _read_redirection(self, call: Call, closer: str) -> None:
        start = self.at
        self.at += 1
        while self.at - start < 3 and self._next() in ("<", ">", "&", "|"):
            self.at += 1
        operator = self.text[start : self.at]
        if operator == "<<" and self._sees("-"):
            self.at += 1
        while self._next() in (" ", "\t"):
            self.at += 1
        target = self._read_word(closer)
        if operator == "<<":
            self.awaited.append((call, target))
        elif operator == "<<<":
            call.input = target
        elif target and ">" in operator and not operator.endswith("&"):
            call.outputs.append(target)

    def _add_word(self, call: Call, closer: str) -> None:
        if self._sees("[[ "):
            # A test, where `>` compares.
            self._take_until("]]")
            call.words.append("test")
            return
        word = self._read_word(closer)
        is_descriptor = word.isdigit() and self._next() in ("<", ">")
        if not is_descriptor:
            call.words.append(word)

    def _read_word(self, closer: str) -> str:
        parts = []
        while (char := self._next()) not in _WORD_ENDS and char != closer:
            if char == "'":
                self.at += 1
                parts.append(self._take_until("'"))
            elif char == '"':
                parts.append(self._read_quoted())
            else:
                parts.append(self._read_character(quoted=False))
        return "".join(parts)

    def _read_quoted(self) -> str:
        parts = []
        self.at += 1
        while self._next() not in ('"', ""):
            parts.append(self._read_character(quoted=True))
        self.at += 1
        return "".join(parts)

    def _read_character(self, quoted: bool) -> str:
        """Or a whole escape or substitution. What a substitution gives is unknown, like a variable."""
        char = self._next()
        if char == "\\":
            escaped = self.text[self.at + 1 : self.at + 2]
            self.at += 2
            if escaped == "\n":
                return ""
            return f"\\{escaped}" if quoted and escaped not in '"\\$`' else escaped
        if char == "`":
            self._read_subshell(closer="`")
            return "$_"
        self.at += 1
        if char == "$" and self._sees("("):
            self._read_brackets()
            return "$_"
        return char
