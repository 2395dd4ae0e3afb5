"""The commands of `--ask`."""

import time

import pytest

from shortcutgen.common.errors import UserError
from shortcutgen.emulators.errors import Crash
from shortcutgen.rehearse.commands import project_with_commands, run_command
from shortcutgen.rehearse.underway import threads

pytestmark = pytest.mark.usefixtures("here")


@pytest.mark.parametrize(
    ("names", "flags", "council"),
    [
        (["Claude"], {}, ["ChatGPT", "Claude"]),
        (["llama 3.2", "千问"], {}, ["llama 3.2", "千问"]),
        (["gemini", "claude"], {}, ["Gemini", "Claude"]),
        (["llama"], {"providers": "llama,claude"}, ["llama", "Claude"]),
    ],
)
def test_any_name_is_a_provider(names, flags, council):
    project, commands = project_with_commands(["poll"], [f"{name}=echo a=b" for name in names], **flags)
    assert [provider.name for provider in project.council] == council
    assert list(commands.values()) == ["echo a=b"] * len(names)


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (["clade=echo"], "did you mean 'claude'"),
        (["claude=a", "Claude=b"], "Claude is given twice"),
        (["claude"], "PROVIDER=COMMAND"),
        (["=echo"], "PROVIDER=COMMAND"),
        (["first=a", "b=b"], "cannot be one of"),
    ],
)
def test_a_bad_option(ask, message):
    with pytest.raises(UserError, match=message):
        project_with_commands(["poll"], ask)


def test_a_quiet_failure_carries_its_last_error():
    with pytest.raises(Crash, match=r"status 3: no credit$"):
        run_command("echo starting >&2; echo no credit >&2; exit 3", "", quiet=True)


def test_a_time_out_ends_all_that_the_command_started(here):
    with pytest.raises(Crash, match=r"no answer in 0\.1 s"):
        run_command("(sleep 0.4; touch late) & wait", "", 0.1)
    time.sleep(0.6)
    assert not (here / "late").exists()


def test_commands_in_other_threads_can_be_ended(here):
    with threads(1) as pool:
        waiting = pool.submit(run_command, "read prompt; touch started; sleep 30", "Q\n")
        while not (here / "started").exists():
            time.sleep(0.01)
    assert isinstance(waiting.exception(timeout=5), Crash)
