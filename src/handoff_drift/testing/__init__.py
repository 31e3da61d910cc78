"""The task's tests: what it did to them, and how they run. Nothing is run without --run-tests."""
