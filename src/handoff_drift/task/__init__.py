"""The task at hand: its terms, its settings, its changes and its end."""
