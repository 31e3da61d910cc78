"""All in a reply that is no rule. It passes only where it is recognised; the word lists never excuse it."""
