"""`check` plays a mode that decides in every way that it can go."""

import json

from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from shortcutgen.check.examine import examine
from shortcutgen.program import deciding
from shortcutgen.rehearse.rehearsal import rehearse
from tests.behaviour.test_deciding import THREE, TIE_BREAK
from tests.check.test_any_mode import KEYS, assert_passes_check, modes
from tests.helpers.councils import project


@st.composite
def deciding_modes(draw, council):
    mode = json.loads(draw(modes(council))) | {"inputs": {"level": {"choose": ["low", "mid", "high"]}}}
    steps = mode["steps"]
    steps[0]["prompt"] = "{% if level == 'low' %}Low.{% else %}Not low.{% endif %}\n" + steps[0]["prompt"]
    for place, step in enumerate(steps[1:], 1):
        judged = any({"anchor", "checks"} & earlier.keys() for earlier in steps[:place])
        step["when"] = draw(st.sampled_from([None, {"level": "mid"}, *["dispute"] * 2 * judged]))
    if draw(st.booleans()):
        steps[-1]["prompt"] += "{{ told }}\n"
        steps.insert(-1, {"id": "told", "ask": "me", "prompt": "Well? {{ s0 }}", "when": steps[-1]["when"]})
    if any({"anchor", "checks"} & step.keys() for step in steps) and draw(st.booleans()):
        steps.append({"id": "third", "ask": "spare", "when": "dispute", "prompt": "Afresh."})
        mode["show"].append("third")
    return json.dumps(mode)


@settings(max_examples=8, phases=[Phase.generate])
@given(data=st.data(), council=st.lists(st.sampled_from(KEYS), min_size=2, unique=True))
def test_a_random_mode_that_decides_passes_check(data, council):
    assert_passes_check(data.draw(deciding_modes(council)), council, "local")


def test_a_tie_break_that_always_runs_is_caught(monkeypatch):
    monkeypatch.setattr(deciding, "findings", lambda _finders: [])
    (finding,) = examine([rehearse(project(yaml=TIE_BREAK, providers=THREE), "local")])
    assert "gemini was asked when the plan had no call left" in finding.breaches
