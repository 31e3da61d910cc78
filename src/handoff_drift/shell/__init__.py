"""What a shell command plainly does."""
