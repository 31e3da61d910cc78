"""What a rule forbids, as a value that an edit, a command or a diff can be held against."""
