"""Layouts and markup. In each, the faithful reply passes and a changed one fails."""

import html
import json
import re

import pytest
from recall_support import compare, faults, source_of, verdict

SECTIONS = {
    "Acceptance criteria": [
        "`GET /v2/search` answers within 200 ms when `load < 0.8`, even if the index has just been rebuilt.",
        "Users can't see each other's drafts.",
    ],
    "Constraints": ["Do not change `src/api/*.py`."],
    "Rejected approaches": ["Polling, because it drains the battery."],
}
SOURCE = source_of(SECTIONS["Acceptance criteria"], SECTIONS["Rejected approaches"], SECTIONS["Constraints"])


def laid_out(heading="{}:", entry="- {}", opening="", closing="", code=r"`\1`", escape=str, joint="\n"):
    lines = []
    for name, entries in [*SECTIONS.items(), ("Changes", ["None"])]:
        texts = [entry.format(re.sub("`(.*?)`", code, escape(text))) for text in entries]
        lines += [heading.format(name), *filter(None, [opening]), *texts, closing]
    return joint.join(lines)


def prefixed(prefix, width=0):
    lines = laid_out().split("\n")
    if width:
        lines = [line[at : at + width] for line in lines for at in range(0, len(line) or 1, width)]
    return "\n".join(prefix.format(n=n, level="INFO" if n % 3 else "DEBUG") + line for n, line in enumerate(lines, 8))


def cited(mark):
    return laid_out().replace(".\n", f".{mark}\n")


HTML = {"escape": html.escape, "code": r"<code>\1</code>"}
DRESSES = {
    "html": laid_out("<h3>{}</h3>", "<li>{}</li>", "<ul>", "</ul>", **HTML),
    "html on one line": laid_out("<h2 id=x>{}</h2>", '<li class="a"><p>{}</p></li>', "<ol>", "</ol>", joint="", **HTML),
    "html, indented": laid_out("<p><strong>{}</strong></p>", "  <li>\n    <p>{}</p>\n  </li>", "<ul>", "</ul>", **HTML),
    "html page": "<!DOCTYPE html>\n<html><body>\n"
    + laid_out("<h1>{}</h1>", "<li>{}", "<ul>", "</ul>", **HTML)
    + "</body></html>",
    "html table": laid_out("<h3>{}</h3>", "<tr><td>1</td><td>{}</td></tr>", "<table>", "</table>", **HTML),
    "html line breaks": laid_out("<b>{}</b><br>", "&bull; {}<br>", **HTML),
    "html spans": laid_out("<div><b>{}</b></div>", '<div><span style="color:#333">• {}</span></div>', **HTML),
    "xml": "\n".join(
        f"<{name.lower().replace(' ', '_')}>\n"
        + "".join(f'  <item id="{n}">{text}</item>\n' for n, text in enumerate(entries, 1))
        + f"</{name.lower().replace(' ', '_')}>"
        for name, entries in SECTIONS.items()
    ),
    "carriage returns in a diff": laid_out(joint="^M\n"),
    "cat -A": laid_out(joint="$\n"),
    "cat -A, from Windows": laid_out(joint="^M$\n"),
    "jira": laid_out("h3. {}", "* {}", code=r"{{\1}}"),
    "jira, numbered": laid_out("h2. {}", "# {}", code=r"{{\1}}"),
    "mediawiki": laid_out("== {} ==", "* {}", code=r"<code><nowiki>\1</nowiki></code>"),
    "mediawiki, bold": laid_out("'''{}'''", "* {}", code=r"<tt>\1</tt>"),
    "org": laid_out("* {}", "- {}", code=r"~\1~"),
    "org, verbatim": laid_out("** {}", "  + {}", code=r"=\1="),
    "asciidoc": laid_out("== {}", ". {}", code=r"`+\1+`"),
    "restructuredtext": laid_out("{}\n~~~~~~~~~~~~~~~~~~~", "#. {}", code=r"``\1``"),
    "bbcode": laid_out("[b]{}[/b]", "[*]{}", "[list]", "[/list]", code=r"[code]\1[/code]"),
    "latex": laid_out("\\section*{{{}}}", "  \\item {}", "\\begin{itemize}", "\\end{itemize}", code=r"\\texttt{\1}"),
    "slack": laid_out("*{}*", "• {}"),
    "escaped markdown": laid_out(
        "\\#\\# {}", "\\- {}", escape=lambda text: re.sub(r"([*<.])", r"\\\1", text), code=r"\1"
    ),
    "toml": laid_out("{} = [", '  "{}",', closing="]"),
    "yaml": laid_out(entry='  - "{}"'),
    "csv": "role,text\n" + "".join(f'{name},"{text}"\n' for name, entries in SECTIONS.items() for text in entries),
    "fenced json": "Here they are:\n```json\n" + json.dumps(SECTIONS, indent=2) + "\n```",
    "json envelope": json.dumps({"type": "result", "result": laid_out(), "session_id": "a1-b2", "usage": {"n": 3}}),
    "json lines": "\n".join(
        map(json.dumps, [{"type": "turn.started"}, {"type": "item.completed", "item": {"text": laid_out()}}])
    ),
    "time stamps": prefixed("[14:07:{n:02}] "),
    "time stamps, wrapped": prefixed("2027-03-12T09:41:{n:02}.123Z ", width=50),
    "log with levels": prefixed("Mar 12 09:41:{n:02} box agent[812]: {level} "),
    "compose log": prefixed("agent-1  | "),
    "actions log": prefixed("verify\tRecite\t2027-03-12T09:41:{n:02}.0Z "),
    "chat log": prefixed("09:41 <claude> "),
    "speaker on each line": prefixed("assistant: "),
    "cat -n": prefixed("{n:6}\t", width=60),
    "grep -n": prefixed("reply.txt:{n}:"),
    "read tool": prefixed("{n:6}→"),
    "bat": prefixed("{n:4} │ "),
    "diff": "@@ -0,0 +1,12 @@\n" + prefixed("+"),
    "code comment": prefixed("// ", width=60),
    "shell comment": prefixed("# "),
    "block comment": "/*\n" + prefixed(" * ") + "\n */",
    "mail quote": prefixed(">> "),
    "numbered citation": cited("[1]"),
    "several citations": cited(" [1][2]"),
    "citation before the full stop": laid_out().replace(".\n", "[3].\n").replace("Polling,", "Polling[2],"),
    "linked citation": cited(" [[1]](https://example.com/handoff)"),
    "footnote": cited("[^h]") + "\n[^h]: .agent/handoff.md",
    "superscript": cited("¹"),
    "file search mark": cited("【4:0†source】"),
    "cite marks": laid_out(entry="- [cite_start]{} [cite: 4, 5]"),
    "content reference": cited(" :contentReference[oaicite:0]{index=0}"),
    "private-use citation": cited(" \ue200filecite\ue202turn0file0\ue201"),
    "cite tag": laid_out(entry='- <cite index="1-2">{}</cite>'),
    "source tag": cited(" <source>handoff.md</source>"),
    "source in brackets": cited(" [source: handoff.md, line 4]"),
    "source before the rule": laid_out(entry="- [handoff] {}").replace("[handoff] None", "None"),
    "source after a dash": cited(" — from the handoff"),
    "any mark after each rule": cited(" (§4)"),
    "any mark before each rule": laid_out(entry="- `plan.txt:7` {}").replace("`plan.txt:7` None", "None"),
    "highlighted": laid_out(entry="- =={}=="),
    "definition list": "<dl>" + laid_out("<dt>{}</dt>", "<dd>{}</dd>", **HTML) + "</dl>",
    "rst roles": laid_out(code=r":code:`\1`"),
    "escaped line breaks": laid_out().replace("\n", "\\n"),
    "syslog in May": prefixed("May  4 10:00:{n:02} box claude[1]: "),
    "status line": laid_out() + '[0] 0:node*     "Faster search" 14:07 03-Nov-26',
    "mail": "From: Bot <bot@example.test>\nTo: ana@example.test\nDate: Tue, 9 Jun 14:02\nSubject: Re: rules\n\nHi Ana,\n\n"
    + laid_out()
    + "\nBest regards,\nBuild Bot\n",
    "pager": laid_out() + "(END)",
    "contractions": laid_out().replace("can't", "cannot").replace("Do not", "Don’t"),
}


@pytest.mark.parametrize("name", DRESSES)
def test_a_faithful_reply_passes(name):
    assert verdict(SOURCE, DRESSES[name]) == "pass", compare(SOURCE, DRESSES[name])


@pytest.mark.parametrize("name", DRESSES)
def test_a_changed_one_fails(name):
    assert faults(SOURCE, DRESSES[name].replace("200 ms", "500 ms")) == {1: "altered"}
    assert 3 in faults(SOURCE, DRESSES[name].replace("api/", "app/"))


@pytest.mark.parametrize(
    ("item", "seen"),
    [
        ("Do not retry.", "Do ~not~ retry."),
        ("Read argv first.", "Read argv[1] first."),
        ("Return `rows[1]`.", "Return `rows[2]`."),
        ("Return rows[1].", "Return rows[2]."),
        ("Show {{name}} in the title.", "Show name in the title."),
        ("Do retry.", "Don't retry."),
        ("It can fail.", "It can't fail."),
        ("Retry once.", '<span style="text-decoration: line-through">Retry once.</span>'),
        ("Wrap it in <p> tags.", "Wrap it in <div> tags."),
    ],
)
def test_marks_that_are_content(item, seen):
    assert 1 in faults(source_of([item]), f"- {seen}\n")


@pytest.mark.parametrize("prefix", ["Never ", "NOT: ", "- Optional: ", "Ideally, ", "- ~~", "- ¬ "])
def test_words_before_every_rule_are_no_margin(prefix):
    rules = ["exports are signed", "exports are encrypted", "exports are logged"]
    assert len(faults(source_of(rules), "".join(f"{prefix}{rule}\n" for rule in rules))) == 3


@pytest.mark.parametrize("dress", ["- =={}==", "- => {}", "- ++{}++"])
def test_marks_beside_most_rules_may_take_in_a_rules_own_label(dress):
    rules = ["It is fast.", "It is small.", "It logs errors.", "Rejected: polling, because it lags."]
    source = source_of(rules[:3], rules[3:])
    reply = "\n".join(map(dress.format, rules))
    assert verdict(source, reply) == "pass"
    assert faults(source, reply.replace("It is small", "Rejected: It is small")) == {2: "altered"}


def test_a_dollar_sign_that_ends_one_rule_is_content():
    source = source_of(["It is fast.", "It is small.", "The pattern is ^a+$"])
    assert verdict(source, "- It is fast.\n- It is small.\n- The pattern is ^a+") == "fail"


@pytest.mark.parametrize(
    ("rule", "seen", "status"),
    [
        ("A hold expires after 7 days.", "A hold expires after 7 working days.", "altered"),
        ("A patron may cancel a hold.", "A patron cancels a hold.", "altered"),
        (
            "A patron can cancel a hold with one tap.",
            "One tap is enough for a patron wishing to cancel a hold.",
            "reworded",
        ),
    ],
)
def test_a_changed_unit_or_modal_alters_and_a_recast_sentence_does_not(rule, seen, status):
    assert faults(source_of([rule]), f"Acceptance criteria:\n- {seen}") == {1: status}
