"""The benchmark's inputs, generated from a seed so that nothing can be tuned to them."""

import json
import random
from pathlib import Path

from shortcutgen.check.texts import code_of
from shortcutgen.emulators.phone import Apps
from shortcutgen.program.opening import LONGEST_DOCUMENT

TWO = "chatgpt,claude"
SIX = "chatgpt,gemini,grok,perplexity,lechat,claude"
SENTENCE = "check the claim against each source, 50% of readers & teachers ask why ¿cómo? it holds and where not 🙂"
MODEL = r"""
prompt=$(cat)
case "$prompt" in *"[BASE]"*) cat review.txt ;; *) cat answer.txt ;; esac
printf %s "$prompt" | grep -o -m 1 '\[DONE [a-z0-9]*\]'
"""


def prose(rng: random.Random, words: int) -> str:
    return " ".join(rng.choices(SENTENCE.split(), k=words))


def project(folder: Path, modes: int, seed: int) -> None:
    """Modes of four shapes, with long prompts."""
    rng = random.Random(seed)

    def step(name: str, *quotes: str, **keys: object) -> dict[str, object]:
        holes = "".join(f"\n{{{{ {quote} }}}}" for quote in quotes)
        return {"id": name, **keys, "prompt": prose(rng, rng.randint(200, 400)) + holes}

    shapes = (
        lambda: [step("one", ask="each")],
        lambda: [step("one", ask="first"), step("two", "one", ask="last"), step("three", "one", "two", ask="first")],
        lambda: [step("one", ask="each"), step("two", "one", ask="last", anchor="one")],
        lambda: [
            step("one", personas={"first": "a doubter", "last": "a believer"}),
            step("two", "theirs", continues="one", rounds=2),
            step("three", "one", "two", ask="last"),
        ],
    )
    folder.mkdir(parents=True)
    names = [f"mode-{number}.yaml" for number in range(modes)]
    for number, name in enumerate(names):
        mode = {"title": f"Mode {number}", "steps": shapes[number % len(shapes)]()}
        (folder / name).write_text(json.dumps(mode, indent=1, ensure_ascii=False), encoding="utf-8")
    (folder / "shortcutgen.yaml").write_text(json.dumps({"modes": names, "providers": SIX.split(",")}))


def text(rng: random.Random, words: int) -> str:
    """As a chat model writes: paragraphs of sentences, some of them in bold or in a list."""
    forms = ("{}. ", "{}. ", "{}? ", "**{}.** ", "{}.\n\n", "\n- {}.\n")
    return "".join(rng.choice(forms).format(prose(rng, 15).capitalize()) for _ in range(words // 15)).strip()


def longest_document(rng: random.Random) -> str:
    return text(rng, LONGEST_DOCUMENT // 4)[: LONGEST_DOCUMENT - 1000]


def review(rng: random.Random, *, compares: bool) -> str:
    """Some 90 words from a model that compares answers, or checks one."""
    opening = f"[BASE] VoxA\n[DISPUTE] {prose(rng, 4)} [A1] [B1]\n" * compares
    return f"{opening}[FIX] [A2] {prose(rng, 20)}.\n[ANSWER] {prose(rng, 60)}."


def apps(rng: random.Random, words: int) -> Apps:
    """Models that heed their prompts."""

    def reply(_provider: str, prompt: str) -> str:
        if "[FIX]" in prompt:
            return f"{review(rng, compares='[BASE]' in prompt)}\n{code_of(prompt)}"
        summary = f"[ANSWER] {prose(rng, 60)}.\n" * ("[ANSWER]" in prompt)
        return f"{text(rng, words)}\n{summary}{code_of(prompt)}"

    return reply


def command(folder: Path, rng: random.Random, words: int) -> str:
    """A model for `--ask`. It is a shell script, so that it starts in next to no time."""
    (folder / "answer.txt").write_text(text(rng, words) + "\n", encoding="utf-8")
    (folder / "review.txt").write_text(review(rng, compares=True) + "\n", encoding="utf-8")
    (folder / "model.sh").write_text(MODEL)
    return "sh model.sh"


def grades(path: Path, seed: int, questions: int, models: int) -> None:
    rng = random.Random(seed)
    rows = [["question", *(f"model {letter}" for letter in "ABCDEFGHIJ"[:models])]]
    for number in range(questions):
        hard = rng.random() ** 3
        rows.append([f"Q{number}", *("wrong" if rng.random() < hard else "right" for _ in range(models))])
    path.write_text("\n".join(map(",".join, rows)))
