"""The conversation's log, and what it leaves out of a message."""

import os
import random
import stat

import pytest

from handoff_drift.chat.corrections import corrections_from
from handoff_drift.chat.log import ChatLog, typed_since
from handoff_drift.chat.pastes import without_pastes
from handoff_drift.git.worktree import Worktree
from handoff_drift.hosts.events import Event, EventKind
from handoff_drift.hosts.utterance import PASTE, Utterance, Voice

OUTPUT = "\n".join(f"2027-01-04 12:00:{line:02} ERROR worker: never call close() twice" for line in range(40))


@pytest.fixture
def worktree(tmp_path):
    return Worktree(str(tmp_path), str(tmp_path))


@pytest.fixture
def log(worktree):
    return ChatLog(worktree, "s1")


def say(log, text="", heard=()):
    event = Event(EventKind.PROMPTED, "prompt", "", "s1")
    event.message, event.typed, event.heard = text, bool(text), heard
    return log.hear(event)


def catch_up(log, chat, texts, end):
    found = [Utterance(Voice.MESSAGE if text else Voice.BLOCKED, text) for text in texts]
    log.correct(chat, corrections_from(found, chat), end, has_gap=False)


@pytest.mark.skipif(os.name == "nt", reason="Windows has no file modes")
def test_only_the_owner_can_read_it(log):
    say(log, "Go.", [Utterance(Voice.SUMMARY, "So far."), Utterance(Voice.SCHEDULED, "Look again.")])
    modes = [stat.S_IMODE(file.stat().st_mode) for file in os.scandir(os.path.dirname(log.path))]
    assert modes == [0o600] * 3


def test_a_doubled_hook_and_a_damaged_line_cost_nothing_else(log):
    say(log, "One \ud83d.")
    say(log, "One \ud83d.")
    with open(log.path, "a") as file:
        file.write('{"version": 1, "heard": [{"vo\n[]\n{"version": 2, "heard": 1}\n')
    say(log, "Two.")
    assert log.typed() == ["One \ud83d.", "Two."]


def test_a_scheduled_prompt_is_known_from_its_start(log):
    prompt = "Check the deploy, and never touch docs/. " * 50
    say(log, heard=[Utterance(Voice.SCHEDULED, prompt[:1000] + "… [+1000 chars]")])
    assert not say(log, prompt) and not log.typed()


def test_a_summary_serves_one_brief(log):
    say(log, heard=[Utterance(Voice.SUMMARY, "So far.")])
    assert [log.take_summary(), log.take_summary(), log.typed()] == ["So far.", "", []]


@pytest.mark.parametrize("seed", range(30))
def test_the_transcript_fills_in_whatever_the_hooks_missed(log, seed):
    rng, everything = random.Random(seed), []
    for compaction in (1, 2, 3):
        texts = [f"Message {compaction}.{number}" for number in range(rng.randint(0, 8))]
        for text in texts:
            if rng.random() < 0.6:
                say(log, text)
        before = log.read()
        catch_up(log, before, texts, compaction)
        catch_up(log, before, texts, compaction)
        everything += texts
    assert log.typed() == everything


def test_a_transcript_that_lags_loses_and_doubles_nothing(log):
    for text in ("yes", "Push it."):
        say(log, text)
    catch_up(log, log.read(), ["Don't push.", "yes"], 1)
    assert log.typed() == ["Don't push.", "yes", "Push it."]
    catch_up(log, log.read(), ["Push it.", "Thanks."], 2)
    assert log.typed() == ["Don't push.", "yes", "Push it.", "Thanks."]


def test_a_message_that_another_hook_blocked_is_never_given_back(log):
    for text in ("Go.", "The key is hunter2.", "The key is in .env."):
        say(log, text)
    catch_up(log, log.read(), ["Before.", "", "Go.", ""], 1)
    assert log.typed() == ["Before.", "Go.", "The key is in .env."]


def test_a_check_goes_by_the_conversations_since_the_pin(worktree):
    assert typed_since(worktree, None) == []
    for written, session in enumerate(["old", "new", "newest"]):
        say(log := ChatLog(worktree, session), session)
        os.utime(log.path, (written, written))
    assert [typed_since(worktree, since) for since in (None, 1, 9)] == [["newest"], ["new", "newest"], ["newest"]]


@pytest.mark.parametrize(
    "message",
    [
        "Run this:\n```\npytest -q\n```\nand don't push.",
        "\n".join(f"- Keep report {number} exactly as the finance team laid it out" for number in range(40)),
        "\n".join(f"{number}) keep that report exactly as the finance team laid it out" for number in range(40)),
        "\n".join(["The first part of a long wrapped paragraph. It goes on, and then it", "goes on some more"] * 20),
        "An unclosed ``` fence is not a paste. " * 41 + "Really.",
    ],
)
def test_what_people_write_stays_whole(message):
    assert without_pastes(message) == message


@pytest.mark.parametrize("paste", [f"```text\n{OUTPUT}\n```", OUTPUT, "x" * 1_000_000], ids=["fence", "log", "blob"])
def test_a_long_paste_goes_and_the_words_around_it_stay(paste):
    kept = without_pastes(f"Don't touch vendor/. See:\n{paste}\nAnd don't push.")
    assert kept.startswith("Don't touch vendor/. See:") and kept.endswith("And don't push.")
    assert PASTE in kept and "ERROR" not in kept and len(kept) < 21_000
