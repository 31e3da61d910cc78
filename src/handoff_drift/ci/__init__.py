"""Pull requests: their commits, their handoff and the checklist that carries it."""
