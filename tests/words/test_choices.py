"""The sides of a choice."""

import pytest

from handoff_drift.words.choices import read_choice


@pytest.mark.parametrize(
    "entry",
    [
        "Do not use `lost`, use `won`",
        "Don't use `lost` but `won`",
        "Never call `lost`, use `won` instead",
        "Avoid `lost`, prefer `won`",
        "Use `won`, not `lost`",
        "Use `won`, do not use `lost`",
        "Use `won`. Do not use `lost`.",
        "Chose `won` over `lost` because `other` is slow",
        "Instead of `lost`, use `won`",
        "`won` rather than `lost`",
        "Tried `lost`, went with `won`",
        "Nie używaj `lost`, tylko `won`",
        "Używamy `won`, nie `lost`",
        "Не используй `lost`, используй `won`",
        "Выбрали `won` вместо `lost`",
    ],
)
def test_the_rejected_side_holds_the_loser_alone(entry):
    choice = read_choice(entry)
    assert ("`won`" in choice.rejected, "`lost`" in choice.rejected) == (False, True)


def test_a_name_alone_may_be_either_side():
    choice = read_choice("Polling: too slow")
    assert choice.rejected == "Polling"
    assert (choice.rejects, choice.chooses, choice.objects) == (False, False, True)


def test_an_order_only_chooses():
    choice = read_choice("Store the ids in Redis")
    assert (choice.rejects, choice.chooses, choice.objects) == (False, True, False)
