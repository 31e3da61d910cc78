"""Claude Code transcripts and Codex rollouts. Both formats are unstable, so unknown records are skipped."""
