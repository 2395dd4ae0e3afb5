"""Whatever mode the front end accepts, the phones keep every promise."""

import json

from hypothesis import Phase, assume, given, settings
from hypothesis import strategies as st

from shortcutgen.check.examine import examine
from shortcutgen.common.errors import UserError
from shortcutgen.rehearse.rehearsal import rehearse
from tests.helpers.councils import PHONES, project

KEYS = ["chatgpt", "claude", "gemini", "grok"]


@st.composite
def modes(draw, council):
    steps = []
    for number in range(draw(st.integers(2, 4))):
        quoted = [step for step in steps if draw(st.booleans())]
        step = {"id": f"s{number}", "label": draw(st.sampled_from(["step", "a, b", "$1 %xyz\\", "x; y."]))}
        text = draw(st.sampled_from([f"Task {number}.\n", "", f"End {number} with [ANSWER].\n"]))
        who = draw(st.sampled_from(["each", "each", "first", "last", "spare", council[0], "personas", "continues"]))
        if who == "personas":
            step["personas"], text = {"first": "a fan", "last": "a foe"}, "As {{ persona }}. " + text
        elif who == "continues":
            step["continues"], text = f"s{max(number - 1, 0)}", "Rebut {{ theirs }}. " + text
        else:
            step["ask"] = who
            if who != "each" and quoted and quoted[-1].get("ask") == "each" and draw(st.booleans()):
                step["anchor"] = quoted[-1]["id"]
            elif draw(st.integers(0, 2)) == 0:
                step["checks"] = quoted[-1]["id"] if quoted else "question"
        names = [s["id"] for s in quoted]
        if quoted and draw(st.integers(0, 3)) == 0:
            step["question"] = False
        else:
            names.insert(0, "question")
        step["prompt"] = text + "".join(f"{{{{ {name} }}}}\n" for name in names)
        steps.append(step)
    return json.dumps({"title": "Any", "steps": steps, "show": [step["id"] for step in steps]})


def assert_passes_check(yaml, council, target):
    """A mode that is refused, or too long to check quickly, is passed over."""
    try:
        built = rehearse(project(yaml=yaml, providers=",".join(council)), target)
    except UserError:
        assume(False)
    assume(len(built.compiled.scripts["own"].plan.calls) <= 6)
    (finding,) = examine([built])
    assert {breach: str(trial) for breach, trial in finding.breaches.items()} == {}


@settings(max_examples=10, phases=[Phase.generate])  # `check` finds the simplest fault by itself.
@given(data=st.data(), council=st.lists(st.sampled_from(KEYS), min_size=2, unique=True), target=st.sampled_from(PHONES))
def test_a_random_mode_passes_check(data, council, target):
    assert_passes_check(data.draw(modes(council)), council, target)
