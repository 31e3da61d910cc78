"""What the task did to the tests, and to what decides which of them run."""
