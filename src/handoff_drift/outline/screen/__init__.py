"""The tokeniser for a reply, as it was copied from an agent's screen.

`read_screen` undresses the text. `read_blocks` then cuts it into headings and entries, around the stretches in which
the caller has found a rule's own words: a rule may hold anything that looks like a bullet, a heading or a line's end.
"""
