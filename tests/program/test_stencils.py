import pytest

from shortcutgen.ir.nodes import replace
from shortcutgen.program import keys
from shortcutgen.program.keys import ProviderId, SlotId
from shortcutgen.program.records import record
from shortcutgen.program.stencils import LEFTOVERS, choice, fact, fill, fill_large, insert, when, when_all
from tests.program.engines import TEXT, everywhere

SLOT, CLAUDE, GROK = SlotId("1"), ProviderId("claude"), ProviderId("grok")
ANSWER = keys.TEXT(SLOT, fact(keys.BY(SLOT)))
STENCIL = "".join(
    [
        choice(keys.TEXT(SLOT, CLAUDE), when(ANSWER, "<", insert(ANSWER), ">"), "none"),
        when(keys.GOT(SLOT, GROK), "not ", insert(ANSWER)),
        when_all([keys.DONE(SLOT)], " done", " open"),
    ]
)


@pytest.mark.parametrize("filling", [fill, fill_large])
@pytest.mark.parametrize("words", ["Lima", "It is Lima.\nNot Cusco.", ""])
def test_the_latest_record_counts_whatever_its_text(filling, words):
    records = [record(keys.BY(SLOT), who) for who in (GROK, CLAUDE)]
    records += [record(keys.TEXT(SLOT, CLAUDE), text) for text in ("Earlier", words)]
    records += [record(keys.DONE(SLOT)), record(keys.EXACTLY(keys.SO_IT_IS, keys.SO_IT_IS))]
    assert everywhere(replace(filling(STENCIL, TEXT), LEFTOVERS), "".join(records)) == f"<{words}> done"
