"""Everything that the hook loop reads and writes. What `glance` imports runs on every call, and stays light."""
