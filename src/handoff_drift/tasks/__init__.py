"""The two ends of a task: `drift pin` and `drift close`."""
