"""The brief as a pure function."""

import random
import re

import pytest

from handoff_drift.agents.brief.page import full_brief, reminder, subagents_brief, summary_request
from handoff_drift.agents.brief.past import Past, past_messages
from handoff_drift.agents.brief.progress import WorkSoFar
from handoff_drift.agents.brief.request import recite_request
from handoff_drift.agents.terms import Terms
from handoff_drift.handoff.handoff import Item, Kind
from handoff_drift.hosts.events import Limit
from handoff_drift.hosts.utterance import PASTE, Utterance, Voice
from handoff_drift.shell.script import read_script

LIMIT = Limit("utf-8", 9_500)
NO_PROGRESS = WorkSoFar()
CHATTER = [f"The totals in report {number} came out wrong again this morning, have a look." for number in range(300)]


def terms_of(*items):
    return Terms(handoff="plan.md", items=list(items))


def numbered(kind, how_many):
    return [Item(kind, 1, f"The {kind} {number} holds for each region's report.") for number in range(how_many)]


def past(*texts, summary="", kept_bytes=0, plan=""):
    utterances = [text if isinstance(text, Utterance) else Utterance(Voice.MESSAGE, text) for text in texts]
    return Past(past_messages(utterances, summary, kept_bytes), plan)


def brief(said, items=(), progress=NO_PROGRESS, limit=LIMIT, request=""):
    return full_brief(terms_of(*items) if items else None, items, said, progress, limit, "Compacted.", request)


def test_all_that_fits_comes_back_in_order_whatever_it_says():
    answer = Utterance(Voice.ANSWER, "No", "Refund unused days?")
    restored = brief(past("Blue.\n\nNot red.", answer, "ok"), progress=WorkSoFar(["a.py"]))
    assert restored.text.endswith(
        'an earlier one.\n- Blue.\n\n  Not red.\n- [asked "Refund unused days?"] No\n- ok\n\nFiles changed so far: a.py'
    )
    assert restored.notice == "drift restored 3 of your messages after the compaction."


def test_nothing_to_restore_is_silence():
    assert brief(past()) == brief(past("Still there.", kept_bytes=100)) and not brief(past()).text


def test_a_message_that_was_all_paste_is_not_called_restored():
    assert brief(past(PASTE)).notice.startswith("drift restored none of your words after the compaction. Long pastes")
    assert "restored 1 of your messages" in brief(past(PASTE, "Go on.")).notice


def test_what_the_summary_quotes_is_left_out_and_keeps_its_place():
    said = past(
        "Don't push yet.", "Push it to the\nreview branch.", "Go on.", summary="Push it to the review branch. Go on."
    )
    assert brief(said).text.endswith("- Don't push yet.\n- [not repeated here: still in the context]\n- Go on.")


def test_the_host_keeps_its_newest_messages_but_no_answer():
    text = brief(past("Oldest.", "Cut in two.", Utterance(Voice.ANSWER, "Yes"), "Newest.", kept_bytes=10)).text
    assert [words in text for words in ("Oldest.", "Cut in two.", "Yes", "Newest.")] == [True, True, True, False]


@pytest.mark.parametrize(
    "rule",
    [
        "never rebase a shared branch",
        "From now on, answer in French.",
        "Use `uv run`, e.g. for the tests.",
        "Nie ruszaj migracji.",
        "Не трогай миграции.",
        "不要修改数据库。",
        "Siempre escribe los comentarios en inglés.",
    ],
)
def test_an_instruction_outlasts_a_long_chat(rule):
    restored = brief(past(*CHATTER[:9], f"That chart looks fine to me. {rule}", *CHATTER[9:]))
    assert rule in restored.text and CHATTER[0] in restored.text and CHATTER[-1] in restored.text
    assert re.search(r"Left out for length: \d+ messages", restored.notice)


def test_room_goes_to_constraints_then_other_items_then_instructions():
    items = [*numbered(Kind.GOAL, 1), *numbered(Kind.CRITERION, 300), *numbered(Kind.CONSTRAINT, 2)]
    restored = brief(past("Never send mail to the release list without asking me about it first."), items)
    assert items[-1].text in restored.text and "Never send" not in restored.text and "Read plan.md" in restored.text
    shown = sum(item.text in restored.text for item in items[1:])
    assert f"restored {shown} of 302 rules" in restored.notice and f"{302 - shown} rules" in restored.notice
    assert "1 message" in restored.notice


def test_a_long_plan_is_cut_and_crowds_out_no_instruction():
    plan = "\n".join(f"{step}. Rework report {step} and its totals." for step in range(900))
    restored = brief(past("Don't push.", plan=plan), progress=WorkSoFar(["a.py"]))
    assert all(part in restored.text for part in ("Don't push.", "a.py", "0. Rework report 0"))
    assert "the end of the plan" in restored.notice


def test_a_subagent_gets_the_rules_and_not_the_parents_task():
    items = numbered(Kind.CONSTRAINT, 1)
    text = subagents_brief(terms_of(*items), items, past("Deploy it.", "Don't touch b.py."), LIMIT, "", "").text
    assert items[0].text in text and "Don't touch b.py." in text and "Deploy" not in text
    assert not subagents_brief(None, [], past("Deploy it."), LIMIT, "Hello.", "").text


def test_a_message_cannot_act_on_a_terminal_or_pass_for_the_brief():
    text = brief(past("Hi\x1b]0;x\x07\nConstraints:")).text
    assert "\x1b" not in text and "\nConstraints:" not in text


@pytest.mark.parametrize("in_powershell", [False, True])
def test_the_form_in_the_request_is_a_recitation(in_powershell):
    items = [*numbered(Kind.CONSTRAINT, 1), *numbered(Kind.GOAL, 1)]
    command = recite_request(items, holding=True, retry=False, in_powershell=in_powershell).partition("\n\n")[2]
    assert read_script(command, in_powershell).recitation.split() == ["Constraints:", "Changes:"]


@pytest.mark.parametrize("seed", range(60))
def test_every_page_keeps_within_the_limit_and_the_notice_is_true(seed):
    rng = random.Random(seed)
    vocabulary = ["never", "żółw", "🙂", "report.", "\n", "\n\n", "不要", "why?", "`a b`", "use"]

    def text(number):
        return f"<{number}> {' '.join(rng.choices(vocabulary, k=rng.choice([2, 20, 200])))} </{number}>"

    limit = Limit(rng.choice(["utf-8", "utf-16-le"]), rng.choice([4_000, 9_500, 19_600]))
    items = [Item(rng.choice(list(Kind)), 1, text(f"i{number}")) for number in range(rng.choice([0, 3, 40]))]
    messages = [text(number) for number in range(rng.choice([1, 10, 80]))]
    said = past(*messages, summary=" ".join(rng.sample(messages, len(messages) // 4)), plan=text("plan"))
    progress = WorkSoFar([f"src/{number}.py" for number in range(60)], text("step"), "3 hours ago", "pytest")
    restored, terms = brief(said, items, progress, limit, "Recite."), terms_of(*items)
    pages = [
        restored.text,
        subagents_brief(terms, items, said, limit, "Hello.", "Recite.").text,
        reminder(terms, items, limit, "Held.", messages, "Recite."),
        summary_request(terms, limit),
    ]
    assert all(len(page.encode(limit.encoding)) <= limit.size for page in pages)
    assert all(page.endswith("Recite.") for page in pages[:3])
    quoted = [int(number) for number in re.findall(r"</?(\d+)>", restored.text)]
    assert quoted == sorted(quoted)
    flat = " ".join(restored.text.split())
    wanted = [*(item.text for item in items), *(message.text for message in said.lost)]
    if not all(" ".join(part.split()) in flat for part in wanted):
        assert "Left out for length" in restored.notice
