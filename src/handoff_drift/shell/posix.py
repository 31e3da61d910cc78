"""Splits a script for sh, bash or zsh into calls. It expands nothing: `$name` stays as it is written."""

from handoff_drift.shell.splitter import SUBSHELL_END, SUBSHELL_START, Call, Splitter

_WORD_ENDS = " \t\n;&|()<>"


class PosixSplitter(Splitter):
    def __init__(self, text: str) -> None:
        super().__init__(text)
        # The calls whose here-documents start on the next line, with the word that ends each.
        self.awaited: list[tuple[Call, str]] = []

    def read_calls(self, closer: str) -> None:
        call = Call()
        while (char := self.peek()) and char != closer:
            if char in " \t" or self.sees("\\\n"):
                self.at += 2 if char == "\\" else 1
            elif char == "#":
                self.at = self.find("\n")
            elif char == "(":
                self._read_brackets()
            elif char in "<>" or self.sees("&>"):
                self._read_redirection(call, closer)
            elif char in ";&|)\n":
                call = self.end_call(call)
                if char == "\n":
                    self._read_here_documents()
            else:
                self._add_word(call, closer)
        self.keep(call)
        self.at += 1

    def _read_here_documents(self) -> None:
        for call, end in self.awaited:
            lines: list[str] = []
            while self.peek():
                line = self.take_until("\n")
                if line.strip() == end:
                    call.input = "\n".join(lines)
                    break
                lines.append(line)
        self.awaited = []

    def _read_brackets(self) -> None:
        if self.sees("(("):
            # Arithmetic, where `>` compares.
            self.take_until("))")
        else:
            self._read_subshell(closer=")")

    def _read_subshell(self, closer: str) -> None:
        self.calls.append(SUBSHELL_START)
        self.read_nested(closer)
        self.calls.append(SUBSHELL_END)

    def _read_redirection(self, call: Call, closer: str) -> None:
        start = self.at
        self.at += 1
        while self.at - start < 3 and self.peek() in ("<", ">", "&", "|"):
            self.at += 1
        operator = self.text[start : self.at]
        if operator == "<<" and self.sees("-"):
            self.at += 1
        self.skip_spaces()
        target = self._read_word(closer)
        if operator == "<<":
            self.awaited.append((call, target))
        elif operator == "<<<":
            call.input = target
        elif target and ">" in operator and not operator.endswith("&"):
            call.outputs.append(target)

    def _add_word(self, call: Call, closer: str) -> None:
        if self.sees("[[ "):
            # A test, where `>` compares.
            self.take_until("]]")
            call.words.append("test")
            return
        word = self._read_word(closer)
        is_descriptor = word.isdigit() and self.peek() in ("<", ">")
        if not is_descriptor:
            call.words.append(word)

    def _read_word(self, closer: str) -> str:
        parts = []
        while (char := self.peek()) not in _WORD_ENDS and char != closer:
            if char == "'":
                self.at += 1
                parts.append(self.take_until("'"))
            elif char == '"':
                parts.append(self._read_quoted())
            else:
                parts.append(self._read_character(quoted=False))
        return "".join(parts)

    def _read_quoted(self) -> str:
        parts = []
        self.at += 1
        while self.peek() not in ('"', ""):
            parts.append(self._read_character(quoted=True))
        self.at += 1
        return "".join(parts)

    def _read_character(self, quoted: bool) -> str:
        """Or a whole escape or substitution. What a substitution gives is unknown, like a variable."""
        char = self.peek()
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
        if char == "$" and self.sees("("):
            self._read_brackets()
            return "$_"
        return char
