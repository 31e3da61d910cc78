"""The structure of a text: its headings, entries and tables."""
