"""The hook loop: `step` takes a conversation's state and an event to the next state. It reads and writes nothing.

A hook on every message and tool call imports this package, so it holds plain classes and imports no library.
"""
