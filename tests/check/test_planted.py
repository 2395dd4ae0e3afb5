"""`check` catches bugs that are planted in the emitted files."""

import plistlib
import re
from typing import NamedTuple
from xml.etree import ElementTree

import pytest

from shortcutgen.check.examine import Case, examine, finding_of
from shortcutgen.check.faults import essential
from shortcutgen.program.signs import ESCAPE, MARK
from shortcutgen.rehearse.rehearsal import rehearse
from tests.helpers.commands import cli
from tests.helpers.councils import LETTER, project

PROS_AND_CONS = """\
title: Pros and cons
steps:
  - {id: pros, ask: first, prompt: "For. {{ question }}"}
  - {id: cons, ask: last, prompt: "Against. {{ question }}"}
show: [pros, cons]
"""
SAME_TWICE = PROS_AND_CONS.replace("Against", "For")


class Bug(NamedTuple):
    mode: str  # A built-in mode's name, or a mode's text.
    old: str  # A pattern, in which ¦ and † stand for the program's two invisible marks.
    new: str
    complaint: str
    flags: tuple = ()


def flipped(mode, key, complaint, *flags):
    """What should be said only if there is a record with this key is said only if there is none."""
    return Bug(mode, rf"¦\?(\d{key})", r"¦!\1", complaint, flags)


THREE = ("providers", "chatgpt,gemini,claude")
BUGS = {
    # Who is asked
    "no quorum": Bug("synthesis", "<1 ", "", "no call left"),
    "a model checks itself": Bug("critique", r"-got\.1\.claude ", "", "no call left"),
    "no retry": Bug("poll", r"(¦empty.*\))\{1\}", r"\1{0}", "instead of|ended before"),
    "an answer is asked for twice": Bug("poll", r"\(\?!\.\*¦got\\\.\\1\\\.\\2: \)", "", "instead of"),
    "saved state is never accepted": Bug("poll", r"seal: \\1¦", r"seal: x\\1¦", "not offered"),
    # What they are sent
    "a blind call sees an answer": Bug("poll", "question below\\.", r"\g<0>¦=text.1.chatgpt;", "blind step"),
    "a merger misses an answer": Bug("synthesis", r"¦=cut\.1\.¦<seat\.B>;", "", "not sent just the answers"),
    "the question is left out": Bug("poll", r"\]\n¦=text\.0\.0;", "]\n", "lacks the question"),
    "the question is not withheld": Bug(LETTER, "simply\\.", r"\g<0>¦=text.0.0;", "holds the question"),
    "the document is left out": Bug("poll", r"\]\n¦=cut\.0\.1;", "]\n", "lacks the document"),
    "a follow-up has no past": Bug("poll", "¦=earlier;", "", "lacks the earlier result"),
    "a choice is left out": Bug(LETTER, r"a ¦=input\.0;", "a ", "lacks the instructions"),
    "a typed input is left out": Bug(LETTER, r"\]\n¦=input\.1;", "]\n", "lacks an input"),
    "the fence is fixed": Bug("critique", "¦=fence;", "00000000", "close its own quotation"),
    "answers are not escaped": Bug("critique", "^†2$", "¦", "changed on its way|not whole"),
    # What counts as an answer
    "blank counts as an answer": Bug("poll", r"\[\^\\s\\u0085\\u00A0", r"[^\\u0085", "instead of|no call left|doubted"),
    "any code will do": Bug("poll", r"\{0,2\}\\1", "{0,2}....", "instead of|not shown to the person"),
    "a refusal counts as an answer": Bug("poll", r"\[Nn\]\[Oo\]", "NEVER", "doubted|instead of"),
    # What the reader gets
    "an answer is dropped": Bug("poll", r"¦=text\.1\.chatgpt;", "", "not in the result"),
    "an answer is under the wrong name": Bug("poll", "title;ChatGPT", "title;Claude", "under its name"),
    "a refusal's reason is dropped": Bug("poll", r"¦=reason\.claude;", "", "not in the result"),
    "a dispute is dropped": Bug("synthesis", "¦: dispute settle ;", "¦: settle ;", "its two sides"),
    "objections are not put in place": Bug("critique", " note (flag )?;", " ;", "does not follow its sentence"),
    "the chosen answer is not shown": Bug("synthesis", r"names\.base\.2", "names.nope.2", "not shown as its choice"),
    "a page holds an answer's markup": Bug("poll", "¦=&lt;", "¦=<", "script|posed as|tag"),
    # What is claimed
    "a lone answer is called a council": Bug("poll", r"¦one\.x: x", "¦many.x: x", "does not say 'This comes from"),
    "the same prompt twice is not valued": flipped(SAME_TWICE, r"many\.¦<alike", "does not say 'Models can be"),
    "two questions are two opinions": Bug(
        PROS_AND_CONS, "ChatGPT: ", "ChatGPT and Claude answered separately. ", "says 'ChatGPT and Claude answered"
    ),
    "a follow-up is two opinions": Bug("poll", r"(¦!\d)thread;", r"\1never;", "says 'Models can be"),
    "ρ is used for part of the council": Bug(
        "poll", r"(¦[?!]\dexactly\.[^;]*)\.xxx;", r"\1.xx;", "(says|not say) 'Whoever", (THREE, ("rho", 0.5))
    ),
    "an answer is called a check": Bug(
        PROS_AND_CONS, "ChatGPT: ", "Claude checked the answer from ChatGPT. ", "says 'Claude checked"
    ),
    "a notice is called a check": Bug("critique", r"(¦!\d)uncoded\.2[^;]*;", r"\1never;", "says 'Claude checked"),
    "plain words are called a comparison": Bug(
        "synthesis", r"(none\.)(¦<found\.base\.2>)", r"\1x\2", "says 'Claude compared"
    ),
    "an all-clear without its tag": Bug(
        "synthesis", "compared the answers", "compared them and found no disagreement", "says 'Claude compared them"
    ),
    "nobody pasted": Bug("poll", "Messages spent", r"You pasted in what Claude wrote. \g<0>", "says 'You pasted"),
    "nobody stopped": flipped("poll", "stop;", "says 'You stopped"),
    "a missing model is not named": Bug("poll", r"(¦\?\d)why\.claude;", r"\1never;", "does not say 'No answer from"),
    "a role is not named": Bug("debate", r"(¦\?\d)got\.7\.claude;", r"\1never;", "does not say 'Claude: "),
    "messages are miscounted": Bug("poll", r"^(\(\?s\))?¦asked\\\.", r"\1¦got\\.", "Messages spent"),
}  # fmt: skip


def in_plist(data, edit):
    def edited(value):
        if isinstance(value, dict) and value.get("attachmentsByRange"):
            text, references = edit(value["string"]), value["attachmentsByRange"].values()
            places = (len(text[: found.start()].encode("utf-16-le")) // 2 for found in re.finditer("\ufffc", text))
            ranges = (f"{{{place}, 1}}" for place in places)
            return {"string": text, "attachmentsByRange": dict(zip(ranges, references, strict=True))}
        if isinstance(value, dict):
            return {key: edited(item) for key, item in value.items()}
        if isinstance(value, list):
            return list(map(edited, value))
        return edit(value) if isinstance(value, str) else value

    return plistlib.dumps(edited(plistlib.loads(data)), fmt=plistlib.FMT_BINARY, sort_keys=False)


def in_xml(data, edit):
    root = ElementTree.fromstring(data)
    for element in root.iter():
        element.text = element.text and edit(element.text)
    return ElementTree.tostring(root, "utf-8")


EDITORS = {"ios": in_plist, "android": in_xml}


def planted(target, bug, *other_modes):
    modes, yaml = (other_modes, bug.mode) if "\n" in bug.mode else ((bug.mode, *other_modes), None)
    rehearsal = rehearse(project(*modes, yaml=yaml, **dict(bug.flags)), target)
    old, new = (text.replace("¦", MARK).replace("†", ESCAPE) for text in (bug.old, bug.new))
    sound, editor = rehearsal.emitted, EDITORS[target]

    def emitted(mode):
        return editor(sound(mode), lambda text: re.sub(old, new, text))

    assert emitted(None) != editor(sound(None), str), "the bug found no place"

    rehearsal.emitted = emitted
    return rehearsal


@pytest.mark.parametrize("target", EDITORS)
@pytest.mark.parametrize("name", BUGS)
def test_a_planted_bug_is_caught(target, name):
    """By the essential trials alone, which every phone gets."""
    rehearsal = planted(target, BUGS[name])
    ((mode, script),) = rehearsal.compiled.scripts.items()
    finding = finding_of(rehearsal, Case(target, mode, essential(len(script.plan.calls), len(script.plan.council))))
    assert any(re.search(BUGS[name].complaint, breach) for breach in finding.breaches), list(finding.breaches)


@pytest.mark.parametrize("target", EDITORS)
def test_a_bug_is_caught_in_a_mode_that_is_only_tried_briefly(target):
    twin = "title: Twin\nsteps: [{id: all, ask: each, prompt: '{{ question }}'}]"
    bug = Bug(twin, r"(?s)¦=text\.1\.chatgpt;(?=.*Poll · )", "", "")
    first, second = examine([planted(target, bug, "poll")])
    assert len(second.case.trials) < 3 and not first.failed
    assert "a reply from chatgpt is not in the result" in second.breaches


def test_a_failure_is_told_with_its_simplest_cause_and_exits_with_1(here, monkeypatch):
    monkeypatch.setattr("shortcutgen.rehearse.rehearsal.reachable", lambda _: [planted("ios", BUGS["no quorum"])])
    output = cli("check", status=1).output
    assert "FAILED Synthesis on iPhone, with empty then empty at call 1: claude was asked when" in output
