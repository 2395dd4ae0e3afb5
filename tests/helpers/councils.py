"""Building projects and scripting their apps, for tests that run the emitted bytes."""

import re
import tempfile
from functools import cache
from pathlib import Path

from shortcutgen.emulators.errors import Crash
from shortcutgen.rehearse.rehearsal import rehearse
from shortcutgen.spec.project import load_project
from shortcutgen.targets.table import HANDOUTS, PLAYABLE
from tests.helpers.simulated_models import with_code

PHONES = [key for key in PLAYABLE if key in HANDOUTS]
QUESTION = "Capital of Peru?"
LETTER = """\
title: Reply to a letter
hint: Paste the letter
inputs:
  tone: {choose: [polite, firm]}
  facts: {ask: "Anything they should know?", optional: true}
steps:
  - {id: draft, ask: first, prompt: "Write a {{ tone }} reply. {{ question }} {{ facts }}"}
  - {id: review, ask: last, checks: draft, prompt: "Check this reply. {{ draft }}"}
  - {id: plain, ask: first, question: false, prompt: "Put this simply. {{ review }}"}
"""
DECIDING = """\
title: Every decision
inputs:
  level: {choose: [child, expert]}
steps:
  - {id: answers, ask: each, prompt: "{% if level == 'child' %}Simply.{% else %}In full.{% endif %}"}
  - {id: merge, ask: last, anchor: answers, prompt: "{{ answers }}"}
  - {id: known, ask: me, when: dispute, prompt: "{{ merge }} What do you know?"}
  - {id: third, ask: spare, when: dispute, prompt: "Afresh. {{ known }}"}
"""


@cache
def project(*modes, yaml=None, settings=None, **flags):
    """`yaml` is a mode of the test's own, and `settings` a project file."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        if settings:
            (folder / "shortcutgen.yaml").write_text(settings, encoding="utf-8")
        if yaml:
            (folder / "own.yaml").write_text(yaml, encoding="utf-8")
            modes = (str(folder / "own.yaml"), *modes)
        return load_project(modes, folder=folder, **flags)


@cache
def rehearsal(target, *modes, **flags):
    return rehearse(project(*modes, **flags), target)


def phone(target, mode=None, seed=0, **flags):
    """A session on the own icon of a built-in mode, or of the `yaml` one."""
    built = rehearsal(target, **flags)
    return built.session(next(m for m in built.project.modes if mode in (None, m.key)), seed)


def script(**replies):
    """Each app gives its replies in order. `Crash` throws, and a function is called with the prompt."""
    left = {app: list(given) if isinstance(given, list) else [given] for app, given in replies.items()}

    def apps(app, prompt):
        assert left.get(app), f"{app} was asked once too often:\n{prompt}"
        reply = left[app].pop(0)
        if reply is Crash:
            raise Crash("usage limit")
        return reply(prompt) if callable(reply) else reply

    return apps


def numbered():
    """Apps whose every answer is different."""
    counts = {}

    def apps(app, _prompt):
        counts[app] = counts.get(app, 0) + 1
        return f"{app} says {counts[app]}."

    return apps


class Bare(str):
    """A reply to which the code is not added."""


def obeying(apps):
    """The same apps, ending each answer with its call's code."""

    def obedient(app, prompt):
        reply = apps(app, prompt)
        return with_code(reply, prompt) if reply.strip() and not isinstance(reply, Bare) else reply

    return obedient


def says(**replies):
    return obeying(script(**replies))


def pointing(reply, **openings):
    """A reply with a hole for each answer's letter. An answer is known by its opening words."""

    def letters(prompt):
        return {key: re.search(r"\[([A-J])1\] " + re.escape(words), prompt)[1] for key, words in openings.items()}

    return lambda prompt: reply.format(**letters(prompt))


def order(run):
    return [asked.app for asked in run.asks]


def steady(text):
    """Without what varies from run to run and from target to target: fences, codes, dates and the version."""
    return re.sub(r"\b[0-9a-f]{8}\b|(?<=DONE )\w{4}|(?<=version )\w{4}|\d{4}-\d\d-\d\d( \d\d:\d\d)?", "#", text)
