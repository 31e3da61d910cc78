"""On the PYTHONPATH of a command in the copy. It runs in the project's Python, so it imports nothing of drift's."""
