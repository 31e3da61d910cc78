"""`python -m handoff_drift`."""

from handoff_drift.entry import main

main()
