"""Records of a Claude Code transcript."""

import json

BOUNDARY = {"type": "system", "subtype": "compact_boundary", "compactMetadata": {"postTokens": 900}}


def assistant(*blocks, **fields):
    return {"type": "assistant", "message": {"role": "assistant", "content": list(blocks)}, **fields}


def said(text, **fields):
    return assistant({"type": "text", "text": text}, **fields)


def used(tool, **arguments):
    return assistant({"type": "tool_use", "name": tool, "input": arguments})


def recited(text):
    return used("Bash", command=f"drift recite <<'EOF'\n{text}\nEOF")


def summary(text):
    return {"type": "user", "isCompactSummary": True, "message": {"content": f"It ran out.\n\nSummary:\n{text}"}}


def typed(text):
    return {"type": "user", "origin": {"kind": "human"}, "message": {"content": text}}


def lines(*records):
    return "".join(record if isinstance(record, str) else json.dumps(record) + "\n" for record in records)
