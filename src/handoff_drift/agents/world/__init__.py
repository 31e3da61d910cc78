"""Everything that the hook loop reads and writes. `scene`, `rules` and `tool_use` run on every call, and stay light."""
