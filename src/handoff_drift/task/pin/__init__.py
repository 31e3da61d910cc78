"""The pin, which fixes a task's terms and starting point."""
