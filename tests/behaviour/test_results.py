"""What the reader gets: one expectation for every target, checked by running what it emits."""

import re

import pytest

from tests.helpers import councils
from tests.helpers.councils import QUESTION, numbered, obeying, order, pointing, says, steady

THREE = "chatgpt,gemini,claude"
WORTH = "Models can be wrong in the same way"
HIGH, LOW = "Rest the ankle. Take **3,000 mg** a day at most.", "Stay below 2,000 mg a day. See a doctor today."
MERGE = pointing(
    "[BASE] Vox{high} [DISPUTE] daily limit [{high}2] [{low}1] [FIX] [{high}2] Too much for her weight. "
    "[ADD] [{low}2] [AGREE] There is a limit. [ANSWER] Vox{low} is the more careful.",
    high="Rest the",
    low="Stay below",
)


def own(*steps):
    listed = "".join(f"  - {{{step}}}\n" for step in steps)
    return f"title: Own\nsteps:\n{listed}show: [{', '.join('ab'[: len(steps)])}]"


def test_poll_shows_both_answers_and_sends_neither(device):
    run = device.ask("poll", says(chatgpt="Cusco", claude="Lima"))
    assert order(run) == ["chatgpt", "claude"]
    assert steady(run.asks[0].prompt) == steady(run.asks[1].prompt)
    assert run.screen.startswith(f"{QUESTION}\n\nChatGPT and Claude answered separately.\n")
    assert WORTH in run.screen and "== ChatGPT · answer ==\nCusco\n\n== Claude · answer ==\nLima\n" in run.screen
    assert run.clipboard.startswith(QUESTION) and "ChatGPT (answer)\nCusco\n\nClaude (answer)\nLima\n" in run.clipboard


@pytest.mark.parametrize("seed", range(4))
def test_a_merge_points_and_the_program_quotes(device, seed):
    run = device.ask("synthesis", says(chatgpt=HIGH, claude=[LOW, MERGE]), seed=seed)
    assert not re.search("ChatGPT|Claude", run.asks[2].prompt)
    in_order = [
        "Claude compared the answers.",
        "Claude is the more careful.",
        "daily limit ==\n  ChatGPT: “Take **3,000 mg** a day at most.”\n    Claude objects: Too much for her weight.\n",
        "  Claude: “Stay below 2,000 mg a day.”\n",
        "Claude: “See a doctor today.”",
        "There is a limit.",
        WORTH,
        f"{HIGH}\n    Disputed: daily limit\n    Claude objects: Too much for her weight.",
        "Messages spent: 3",
    ]
    assert re.search(".*".join(map(re.escape, in_order)), run.screen, re.S), run.screen
    assert not re.search(r"Vox|\[[A-Z][A-Z0-9]", run.screen)


def test_either_answer_may_be_first_in_the_merger_s_prompt(device):
    def first_label(seed):
        return "VoxA]\n[A1] chatgpt" in device.ask("synthesis", obeying(numbered()), seed=seed).asks[2].prompt

    assert any(first_label(seed) != first_label(0) for seed in range(1, 24))


@pytest.mark.parametrize(
    ("answer", "wrong"),
    [
        ("最多每天6克。多喝水。", "最多每天6克。"),
        ("Это небезопасно → стоп. Иначе безопасно.", "Это небезопасно → стоп."),
        ("It is -5 outside! It was 5 before.", "It is -5 outside!"),
    ],
)
def test_a_check_s_objection_follows_its_sentence_in_any_script(device, answer, wrong):
    run = device.ask("critique", says(chatgpt=answer, claude="**[FIX]**：［A1］ Not so.\n[ANSWER] Ask a nurse."))
    assert f"[A1] {wrong}" in run.asks[1].prompt
    assert "Claude checked the answer from ChatGPT and objects to part of it." in run.screen
    assert f"ChatGPT: “{wrong}”\n    Claude objects: Not so." in run.screen
    assert "Ask a nurse." in run.clipboard and WORTH not in run.screen


def test_a_second_opinion_puts_both_models_notes_in_the_reader_s_text(device):
    apps = says(chatgpt="[FIX] [A2] It does not. [ANSWER] Ignore it.", claude="[FIX] [A2] A myth. [ANSWER] False.")
    run = device.ask("second-opinion", apps, "Drink warm water. That kills any virus. Tell everyone.")
    assert "Ignore it." not in run.asks[1].prompt
    notes = "\n    ChatGPT objects: It does not.\n    Claude objects: A myth.\n"
    assert f"“That kills any virus.”{notes}" in run.screen and f"Tell everyone.{notes}" in run.screen


@pytest.mark.parametrize(
    "mode",
    [
        own("id: a, ask: first, prompt: 'Pros. {{ question }}'", "id: b, ask: last, prompt: 'Cons. {{ question }}'"),
        own("id: a, ask: first, prompt: 'Reword. {{ question }}'", "id: b, ask: last, prompt: 'Answer {{ a }}'"),
        own("id: a, personas: {first: a fan, last: a foe}, prompt: 'As {{ persona }}: {{ question }}'"),
        own("id: a, ask: each, prompt: '{{ question }}'", "id: b, ask: last, prompt: 'Make a quiz of {{ a }}'"),
    ],
    ids=["two questions", "a chain", "personas", "a quiz"],
)
def test_a_mode_of_the_user_s_own_is_never_called_checked_or_compared(device, mode):
    run = device.ask(None, obeying(numbered()), yaml=mode)
    assert not re.search("checked|compared|disagreement", run.screen)
    assert (WORTH in run.screen) == ("ask: each" in mode)


def test_rho_is_for_the_very_council_that_answered(device):
    assert "about 1.5 opinions" in device.ask("poll", obeying(numbered()), providers=THREE, rho=0.5).screen
    run = device.ask("poll", says(chatgpt=["", ""], gemini="Cusco", claude="Lima"), providers=THREE, rho=0.5)
    assert WORTH in run.screen and "measured" not in run.screen


def test_a_third_provider_stands_in(device):
    run = device.ask("critique", says(chatgpt=["", ""], gemini="Cusco", claude="[ANSWER] Lima"), providers=THREE)
    assert "Claude checked the answer from Gemini" in run.screen and "No answer from ChatGPT" in run.screen


def test_fragility_and_not_the_name_decides_the_order(device):
    settings = "providers: [chatgpt, {name: Claude, fragility: 10}]"
    assert order(device.ask("synthesis", obeying(numbered()), settings=settings)) == ["claude", "chatgpt", "chatgpt"]


def test_debaters_hear_each_other_and_the_referee_hears_nobody(device):
    run = device.ask("debate", obeying(numbered()), providers=THREE)
    assert order(run) == ["chatgpt", "claude"] * 3 + ["gemini", "claude"]
    heard = [re.findall(r"\w+ says \d", asked.prompt) for asked in run.asks]
    assert [len(texts) for texts in heard] == [0, 0, 2, 2, 2, 2, 0, 7]
    assert heard[5] == ["claude says 2", "chatgpt says 3"], "a debater's own last turn, and the other's"


@pytest.mark.parametrize(
    ("mode", "flags"),
    [
        *((mode, {}) for mode in ("critique", "poll", "synthesis", "second-opinion", "debate")),
        ("synthesis", {"lang": "es"}),
        ("synthesis", {"providers": "claude,gemini,grok,deepseek,lechat,chatgpt"}),
    ],
)
def test_prompts_and_results_read_as_on_the_interpreter(device, mode, flags):
    def lines(run):
        texts = [*(asked.prompt for asked in run.asks), run.screen, run.clipboard]
        unseated = (re.sub(r"Vox[A-J]\b|\[[A-J](?=\d)|\b[0-9a-f]{4}$", "", steady(text), flags=re.M) for text in texts)
        return [sorted(line for line in text.split("\n") if "You pasted" not in line) for text in unseated]

    reference = councils.phone("local", mode, **flags).launch(QUESTION, obeying(numbered()))
    assert lines(device.ask(mode, obeying(numbered()), **flags)) == lines(reference)
