"""`run` at a real terminal."""

import json
import shlex
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pexpect
import pytest

pytestmark = pytest.mark.usefixtures("here")

CLARIFY = Path(__file__).parents[2] / "docs/examples/clarify.yaml"
LONG_LINES = "\n".join(f"{number}\t{'في بيرو، ' * 600}?" for number in range(3))


def pasted(text):
    """As most terminals send the clipboard."""
    return "\x1b[200~" + text.replace("\n", "\r") + "\x1b[201~"


def played(arguments, *dialogue):
    """What `run --json > FILE` wrote, given each request to wait for and the keys that answer it."""
    command = shlex.join([sys.executable, "-m", "shortcutgen", "run", *map(str, arguments), "--json"])
    terminal = pexpect.spawn("sh", ["-c", f"{command} > run.json"], encoding="utf-8", dimensions=(24, 100))
    with ThreadPoolExecutor(1) as typist:  # The screen must be read meanwhile, or both sides wait.
        for request, keys in dialogue:
            terminal.expect(request)
            typist.submit(terminal.send, keys)
        terminal.expect(pexpect.EOF)
    return json.loads(Path("run.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize(
    ("keys", "reply"),
    [
        (f"{LONG_LINES}\n.\n", LONG_LINES),
        (f"{pasted(LONG_LINES)}\r.\r", LONG_LINES),
        (pasted("Of Peru\n.\nor Chile") + "\r.\r", "Of Peru\n.\nor Chile"),
        ("Of Perx\x7fu\r\x04", "Of Peru"),
    ],
    ids=["typed", "pasted", "a pasted full stop", "backspace and Ctrl-D"],
)
def test_a_reply_arrives_whole_when_the_output_is_redirected(keys, reply):
    Path("replies.yaml").write_text("chatgpt: [Of which country, Lima]\nclaude: [It is Lima, '[ANSWER] Lima']")
    arguments = CLARIFY, "Capital?", "--input", "level=simply", "--replies", "replies.yaml"
    assert f"\n{reply}\n" in played(arguments, ("only a full stop", keys))["calls"][1]["prompt"]


def test_a_person_at_the_keyboard_is_asked_about_a_reply_without_its_code():
    screen = played(
        ["poll", "Q?"],
        ("Paste the answer", "Cusco\r.\r"),
        ("Your choice", "use\r"),
        ("Paste the answer", "Limit reached.\r.\r"),
        ("Your choice", "without\r"),
    )["screen"]
    assert "Only one model answered" in screen and "you went on without it" in screen
