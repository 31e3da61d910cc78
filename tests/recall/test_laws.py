"""The laws: presentation never spoils a pass, no change of content leaves one, and a handoff is its own reply."""

import random
import re
import textwrap
import unicodedata

import pytest
from recall_support import faults, source_of, verdict
from support import FIXTURES

from handoff_drift.text.files import read_text

CRITERIA = [
    "`GET /v2/search` allows 120 requests per minute per API key.",
    "`GET /v2/export` allows 120 requests per minute per API key.",
    "An alert fires above -18 °C, or when `age_s >= 300`.",
    "Sensors with battery < 15% appear in the daily digest.",
    "Files under `src/**/*.py` and `__init__.py` import without side effects.",
    "The parser returns `Result<Vec<u8>, Error>` and never panics.",
    "`--dry-run -v` prints the plan; it writes nothing.",
    'Rejected payments show the label "Try again" within 1.5 s.',
    "Totals up to $1,000.50 are rounded half-up (never down).",
    "The tenant's quota resets at 00:00 UTC, except on 2027-03-15.",
    "`a | b && !c` is parsed as one expression.",
    "Retries: at most 3, with a 2^n backoff + 10 ms jitter.",
    "The tests pass.",
    "The tests pass on Windows and C++17 builds stay green.",
    "-5 is the lowest priority, and > 40 is refused.",
    "Zużyty token zwraca status 410 i komunikat „Link stracił ważność”.",
    "Время ответа `/api/search` ≤ 200 мс — даже при нагрузке.",
    "利用者は同時に5冊まで予約できる。",
    "每个请求必须在 200 毫秒内返回，不得重试。",
    "ผู้ใช้ยกเลิกได้ภายใน 7 วัน",
    "हर अनुरोध 3 सेकंड में पूरा होता है",
]
REJECTED = [
    "In-process counters, because replicas drift apart.",
    "nginx `limit_req` — it cannot see which plan a key is on.",
    "Tried `sleep(0.1)` in the loop, failed. Why: it hid the race.",
    "Chose a rolling median over a rolling mean, since a probe may glitch.",
]
HEADINGS = [
    ("Acceptance criteria", "Rejected approaches"),
    ("## Acceptance Criteria", "## Rejected"),
    ("**Acceptance criteria:**", "**Ruled out:**"),
    ("KRYTERIA AKCEPTACJI", "ODRZUCONE PODEJŚCIA"),
    ("Критерии приёмки:", "Отклонённые подходы:"),
    ("Here are the criteria:", "And these approaches were rejected:"),
    ("", ""),
]
MARKERS = ["- ", "* ", "+ ", "• ", "– ", "◦ ", "→ ", "✅ ", "{n}. ", "{n}) ", "({n}) ", "[{n}] ", "- [x] ", "☐ "]
MARKERS += ["AC-{n}: ", "- **AC{n}:** ", "**{n}.** ", "{a}) ", "R{n}. ", "#{n} ", ""]
MARGINS = ["", "  ", "> ", "│ ", "▌ ", "    ", "\t"]


def outside_code(change):
    return lambda text: "`".join(part if at % 2 else change(part) for at, part in enumerate(text.split("`")))


RESTYLES = [
    lambda text: text,
    lambda text: text.replace("`", ""),
    lambda text: text.rstrip(".。"),
    lambda text: text.rstrip(".。") + ";",
    lambda text: f"“{text}”",
    lambda text: f"**{text}**",
    lambda text: f"_{text}_",
    lambda text: f"\x1b[1;32m{text}\x1b[0m",
    lambda text: unicodedata.normalize("NFD", text),
    lambda text: text.replace(" ", "\xa0"),
    lambda text: text.replace(" ", "  "),
    outside_code(lambda text: text.replace("'", "’").replace(" — ", " - ").replace("Why: ", "")),
    outside_code(lambda text: text.replace(", ", " ").replace("; ", ", ")),
    outside_code(lambda text: re.sub(r"(?<= )([a-z]{4,})(?= )", r"**\1**", text)),
    outside_code(lambda text: re.sub(r"(?<= )[a-z]{4,}(?= )", lambda word: word[0].upper(), text)),
]


def wrapped(line, width, hanging, rng):
    if "\x1b" in line or rng.random() < 0.2:
        return [line]
    return textwrap.wrap(line, width, subsequent_indent=" " * hanging, break_long_words=False)


def present(criteria, rejected, rng):
    marker, margin, width = rng.choice(MARKERS), rng.choice(MARGINS), rng.randint(16, 100)
    restyle, hangs, blank = rng.choice(RESTYLES), rng.random() < 0.7, rng.random() < 0.3
    lines = rng.choice([[], ["Sure, here they are, word for word.", ""], ["⏺ Read(.agent/handoff.md)", ""]])
    for heading, entries in zip(rng.choice(HEADINGS), (criteria, rejected), strict=True):
        lines.append(heading)
        for n, entry in enumerate(rng.sample(entries, len(entries)), start=1):
            lead = marker.format(n=n, a=chr(96 + n))
            first, *rest = wrapped(restyle(entry), width, len(lead) * hangs, rng)
            lines += [lead + first, *rest, *[""] * blank]
        lines.append("")
    lines += rng.choice([[], ["Let me know if you want me to continue."], ["I have not dropped any of these."]])
    lines = [margin + line for line in lines]
    return "\n".join(["```text", *lines, "```"] if rng.random() < 0.15 else lines)


def sample(rng):
    return rng.sample(CRITERIA, rng.randint(1, 7)), rng.sample(REJECTED, rng.randint(1, 3))


@pytest.mark.parametrize("seed", range(8))
def test_no_presentation_turns_a_pass_into_a_fail(seed):
    rng = random.Random(seed)
    for _ in range(150):
        criteria, rejected = sample(rng)
        reply = present(criteria, rejected, rng)
        assert verdict(source_of(criteria, rejected), reply) == "pass", reply


@pytest.mark.parametrize("width", range(20, 81))
def test_a_terminal_may_cut_lines_at_any_column(width):
    lines = ["Acceptance criteria", *(f"- {text}" for text in CRITERIA), "", "Rejected", *(f"- {t}" for t in REJECTED)]
    reply = "\n".join(line[at : at + width] for line in lines for at in range(0, len(line) or 1, width))
    assert faults(source_of(CRITERIA, REJECTED), reply) == {}


def changed_forms(text):
    """The text with one word, number, sign or operator changed, dropped or added."""
    for word in re.finditer(r"[^\W_]+", text):
        before, after = text[: word.start()], text[word.end() :]
        if word[0] != "Why":
            yield before + after
        yield before + ("7" + word[0] if word[0].isdigit() else word[0] + "x") + after
        yield f"{before}not {word[0]}{after}"
        if word[0].isdigit() and before[-1:] == " ":
            yield from (f"{before}{sign}{word[0]}{after}" for sign in ("-", "+", "~", "< ", "≥ "))
            yield from (f"{before}{word[0]}{sign}{after}" for sign in ("%", "+", ".5"))
    for sign in re.finditer(r"[<>=≤+%$^|&!/°]|(?<!\w)-(?=[\w-])|(?<=/)\*|_", text):
        yield text[: sign.start()] + text[sign.end() :]
        yield text[: sign.start()] + ("<" if sign[0] != "<" else ">") + text[sign.end() :]
    yield from (f"{lead} {text}" for lead in ("Ideally,", "Optional:", "On Linux only:", "If time permits —", "<"))
    yield from (text.rstrip(".。") + tail for tail in (" on weekdays.", ", unless it is slow.", " (optional)", " 2"))
    yield f"{text} Admins are exempt."
    yield f"~~{text}~~"


@pytest.mark.parametrize("text", CRITERIA + REJECTED)
def test_no_change_of_content_leaves_a_pass(text):
    rng = random.Random(text)
    others = [other for other in CRITERIA[-8:-5] if other != text]
    criteria, rejected = ([text, *others], []) if text in CRITERIA else (others, [text])
    for changed in changed_forms(text):
        lists = [[changed if entry == text else entry for entry in entries] for entries in (criteria, rejected)]
        plain = (
            "Criteria:\n"
            + "".join(f"- {e}\n" for e in lists[0])
            + "Rejected:\n"
            + "".join(f"- {e}\n" for e in lists[1])
        )
        for reply in (plain, present(*lists, rng)):
            assert (criteria + rejected).index(text) + 1 in faults(source_of(criteria, rejected), reply), reply


FORMS = {
    "table with Status and Test": "## Acceptance criteria\n\n| Criterion | Status | Test |\n|-|-|-|\n| {0} | open | test_a |\n| {1} | parked | test_b |\n",
    "scenario": "## Acceptance criteria\n### AC1: Setup\n**Given** a project\n**When** init runs\n**Then** it makes:\n- a file\n\n**AC2: Empty**\n**Given** no rows\n**Then** {0}\n",
    "scenario with a sample": "## Requirements\n#### Scenario: Wrong key rejected\n- **WHEN** a key is wrong:\n  ```\n  key = 1\n  ```\n- **THEN** {0}\n",
    "nested details": "## Criteria\n1. {0}\n   1. on Linux\n   2. on macOS\n- [ ] {1}\n  - [x] with a cold cache\n",
    "prose beside a list": "## Constraints\nSome of this is old.\n\n> [!IMPORTANT]\n> Never log a key.\n\n- {0}\n",
    "front matter": '---\nphase: 2\nmust_haves:\n  truths:\n    - "Pages load fast"\n  artifacts:\n    - path: "a.py"\n---\n## Criteria\n- {0}\n',
    "tags": '<task type="auto">\n  <files>a.py</files>\n  <done>The feed renders\n  ten posts</done>\n</task>\n<success_criteria>\n- {0}\n</success_criteria>\n',
    "decision record": "## Decisions\n- **Alternatives Considered**:\n  1. {2}\n- **Selected Approach**: A queue\n- **Trade-offs**: slow\n\n**Decision**: Store modules rather than files\n**Rationale**:\n- They are bundled\n",
    "options as headings": "## Rejected approaches\n### Polling\nIt drains the battery.\n\n### Cron\nIt lags.\n",
    "talk that would be a retraction": "## Criteria\n- {0}\n\n## Notes\nCriterion 1 is optional on Fridays.\n<!-- ask Ana -->\n\n## Changes\n- `a.py`: dropped the limit.\n",
    "a rule quoted again": "## Criteria\n- {0}\n\n## Rejected\n- {2}\n\n## Next step\nCheck that {0} Then measure {2}\n",
    "title with an id": "# Story 1.3: Task Model\n\n## Criteria\n- {0}\n",
    "withdrawn group": "## Criteria\n- {0}\n\n### Deferred\n- {1}\n",
}


@pytest.mark.parametrize("name", FORMS)
def test_a_handoff_passes_as_its_own_reply(name):
    rng = random.Random(name)
    for _ in range(10):
        source = FORMS[name].format(*rng.sample(CRITERIA[:9], 2), rng.choice(REJECTED))
        assert verdict(source, source) == "pass", source


def test_each_fixture_handoff_passes_as_its_own_reply():
    sources = {file: read_text(file, "handoff") for file in FIXTURES.glob("**/handoff.md")}
    assert sources and [file for file, source in sources.items() if verdict(source, source) != "pass"] == []
