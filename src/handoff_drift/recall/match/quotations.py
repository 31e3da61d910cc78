"""Finds each item's own words on a screen: as the text is written, then with more and more of its dress taken off."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from msgspec import Struct

from handoff_drift.errors import DriftError
from handoff_drift.outline.screen.asides import Layer
from handoff_drift.outline.screen.passage import Quotation
from handoff_drift.outline.screen.screen import Screen
from handoff_drift.recall.match.exact import spans
from handoff_drift.recall.match.letters import Letters
from handoff_drift.recall.match.rendering import (
    LINK,
    Rendering,
    Splice,
    code_samples,
    escapes,
    link_targets,
    presentation,
    wiki_code_marks,
)
from handoff_drift.recall.match.wording import Wording
from handoff_drift.words.sentences import CODE_SPAN

_MOST_QUOTATIONS = 100_000


class _View(Struct, frozen=True):
    rendering: Rendering
    letters: Letters
    layer: Layer


def find_quotations(wordings: Sequence[Wording], screen: Screen, handoff: str) -> list[Quotation]:
    """In order, never overlapping. The longest item goes first, so that it keeps the words it shares."""
    views = list(_views(screen, wordings, handoff))
    alike: dict[str, list[int]] = defaultdict(list)
    for index in sorted(range(len(wordings)), key=lambda index: _length(wordings[index]), reverse=True):
        alike[wordings[index].letters.text].append(index)
    taken = bytearray(len(screen.text))
    items: dict[tuple[int, int], list[int]] = {}
    layers: dict[tuple[int, int], Layer] = {}
    for indexes in alike.values():
        for (start, end), layer in _places(wordings[indexes[0]], views):
            if taken.find(True, start, end) < 0:
                taken[start:end] = [True] * (end - start)
                items[start, end], layers[start, end] = list(indexes), layer
            elif (start, end) in items and indexes[0] not in items[start, end]:
                items[start, end] += indexes
    if len(items) > _MOST_QUOTATIONS:
        raise DriftError(f"The reply repeats the rules over {_MOST_QUOTATIONS:,} times. Save only the agent's answer.")
    return [
        Quotation(*span, screen.read(*span, layers[span]), tuple(items[span]), layers[span]) for span in sorted(items)
    ]


def _length(wording: Wording) -> tuple[int, int]:
    return len(wording.letters.skeleton), len(wording.letters.text)


def _places(wording: Wording, views: list[_View]) -> Iterator[tuple[tuple[int, int], Layer]]:
    for view in views:
        for variant in wording.variants:
            for span in spans(variant, view.letters):
                yield view.rendering.source_span(*span), view.layer


def _views(screen: Screen, wordings: Sequence[Wording], handoff: str) -> Iterator[_View]:
    text = screen.text
    texts = "\n\n".join(wording.letters.text for wording in wordings)
    # A link in an item must keep its target, if the reply gives one.
    own_links = {link[1] for link in LINK.finditer(texts)}
    own_code = {span[2] for span in CODE_SPAN.finditer(texts)}
    steps = [
        (Layer.ASIDE, presentation(text)),
        (Layer.ASIDE, [*link_targets(text, own_links), *wiki_code_marks(text, own_code), *escapes(text)]),
        (Layer.OPTIONAL, _blanks(screen, Layer.ASIDE)),
        (Layer.TEXT, [*_blanks(screen, Layer.OPTIONAL), *code_samples(text, handoff)]),
    ]
    yield _View(Rendering(text, []), Letters(text), Layer.ASIDE)
    splices: list[Splice] = []
    for layer, more in steps:
        if more:
            splices += more
            rendering = Rendering(text, splices)
            yield _View(rendering, Letters(rendering.text), layer)


def _blanks(screen: Screen, layer: Layer) -> list[Splice]:
    return [Splice(aside.start, aside.end, " ") for aside in screen.asides if aside.layer is layer]
