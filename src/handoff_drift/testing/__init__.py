"""Running the task's tests. Only --run-tests leads here."""
