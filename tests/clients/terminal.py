"""Plays a person at a terminal interface.

usage: terminal.py STEPS COMMAND...

STEPS is a JSON list of pairs: a text to wait for, and the keys to press then. The screen is printed as JSON.
"""

import fcntl
import json
import os
import pty
import re
import select
import struct
import subprocess
import sys
import termios
import time

ROWS, COLUMNS = 80, 400
PATIENCE = 60
_CURSOR_MOVE = re.compile(r"\x1b\[[0-9;]*[A-H]")
_ESCAPE = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b]*(?:\x07|\x1b\\)|[^\[\]])")


class Screen:
    def __init__(self, terminal):
        self.terminal, self.raw = terminal, b""

    def text(self, start=0):
        """An interface moves the cursor where text has a space."""
        return " ".join(_ESCAPE.sub("", _CURSOR_MOVE.sub(" ", self.raw[start:].decode(errors="replace"))).split())

    def watch(self, seconds):
        end = time.monotonic() + seconds
        while (left := end - time.monotonic()) > 0:
            if select.select([self.terminal], [], [], left)[0]:
                self.raw += os.read(self.terminal, 65536)

    def wait_for(self, text, start):
        end = time.monotonic() + PATIENCE
        while text not in self.text(start):
            if time.monotonic() > end:
                sys.exit(f"the screen never showed {text!r}: {self.text()[-1500:]}")
            self.watch(0.2)

    def press(self, keys):
        for key in keys:
            # A dialog ignores keys for a moment after it opens, and keys in one burst count as a paste.
            self.watch(1)
            os.write(self.terminal, key.encode())


def main(steps, *command):
    terminal, device = pty.openpty()
    fcntl.ioctl(device, termios.TIOCSWINSZ, struct.pack("4H", ROWS, COLUMNS, 0, 0))
    client = subprocess.Popen(command, stdin=device, stdout=device, stderr=device, start_new_session=True)
    screen, seen = Screen(terminal), 0
    try:
        for text, keys in json.loads(steps):
            screen.wait_for(text, seen)
            screen.press(keys)
            seen = len(screen.raw)
        # The hooks at the end of the turn.
        screen.watch(3)
    finally:
        client.kill()
    print(json.dumps({"screen": screen.text()}))


if __name__ == "__main__":
    main(*sys.argv[1:])
