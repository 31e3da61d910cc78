"""drift's own files, under the worktree's git directory."""
