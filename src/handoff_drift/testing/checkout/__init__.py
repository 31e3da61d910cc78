"""A temporary copy of the project, where the tests can run with the task's changes and without them."""
