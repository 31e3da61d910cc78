"""What the task changed."""
