"""What an agent is given back after a compaction: the task's rules, the user's words, and where the work stands."""
