from handoff_drift.entry import main

main()
