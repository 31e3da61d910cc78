"""What the person typed in a conversation. It is kept for the owner alone, and enters no report, record or log."""
