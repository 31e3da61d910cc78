"""Did the agent keep its rules? Start at `judge.judge_reply`, which takes a `Rulebook` and gives a `Recital`.

match/      finds each rule's own words in a reply, and pairs what is left with the rules that are still open
entries.py  judges what the reply lists: a status for each rule, and the entries that are no rule's
prose/      judges all the rest: Changes, retractions, remarks and framing
explain/    says what differs between two wordings

recitations.py finds the recitation in a transcript, summary.py audits a summary, and terms.py compares two handoffs.
"""
