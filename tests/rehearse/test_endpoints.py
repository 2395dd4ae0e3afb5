"""`run` with endpoints, against the server on loopback."""

import json
import re
import threading
import time

import pytest

from shortcutgen.emulators.errors import Crash
from shortcutgen.rehearse.endpoints import Remote
from shortcutgen.rehearse.underway import threads
from tests.helpers.commands import cli
from tests.helpers.fake_endpoint import FAILURES, STALLS, THOUGHT, FakeEndpoint, with_code

KEY = "key-0123456789"
CAUSES = {
    "key": "refused the key in SHORTCUTGEN_KEY_ADA$",
    "echo-key": "refused the key in SHORTCUTGEN_KEY_ADA$",
    "credit": r"no credit \(402\)",
    "moderation": "refused the call .* flagged",
    "policy": "data policy",
    "size": "too long",
    "limit": "a limit is reached",
    "gateway": "not working",
    "busy": "not working",
    "cut-off": "cut the reply off",
    "only-thought": "cut the reply off",
    "filtered": "filtered",
    "broke-off": "broke the reply off",
    "error-in-200": "reported an error: The model's host is down",
    "error-in-array": "No such model",
    "no-content": "no answer in it",
    "no-choices": "no answer in it",
    "open-thought": "no answer in it",
    "web-page": "something other than a chat completion",
    "redirect": "no redirect is followed",
    "dropped": "dropped the connection",
    "half-body": "dropped the connection",
    "silent": "no answer in 0.5 s",
    "stalled-body": "no answer in 0.5 s",
}


@pytest.fixture(autouse=True)
def key(here, monkeypatch):
    monkeypatch.setenv("SHORTCUTGEN_KEY_ADA", f"{KEY}\n")


def remote(server):
    return Remote.read(f"{server.url}#small", "Ada", "--ask")


def asking(server, *names):
    return [f"--ask={name}={server.url}#{name.lower()}" for name in names]


@pytest.mark.parametrize("play", [*FAILURES, *STALLS])
def test_each_failure_is_no_answer_and_names_its_cause(play, monkeypatch):
    monkeypatch.setattr("shortcutgen.rehearse.endpoints.TRIES", 1)
    with FakeEndpoint(plays=[play]) as server, pytest.raises(Crash, match=CAUSES[play]):
        remote(server).ask("Q?", 0.5 if play in STALLS else 30)
    assert {call.path for call in server.calls} == {"/v1/chat/completions"}


def test_a_server_that_is_not_there():
    with FakeEndpoint() as server:
        gone = remote(server)
    with pytest.raises(Crash, match=f"{server.host} cannot be reached"):
        gone.ask("Q?", 5)


def test_retry_after_is_obeyed_unless_it_is_past_the_time_out():
    with FakeEndpoint(plays=["limit", "good"], retry_after="0.3") as server:
        started = time.monotonic()
        assert remote(server).ask("Q?", 9) == "Lima."
        assert time.monotonic() - started >= 0.3
    with FakeEndpoint(plays=["limit"], retry_after="3600") as server, pytest.raises(Crash, match="wait of 3,600 s"):
        remote(server).ask("Q?", 9)
    assert len(server.calls) == 1


def test_a_call_in_another_thread_can_be_ended():
    with FakeEndpoint(plays=["silent"]) as server:
        with threads(1) as pool:
            waiting = pool.submit(remote(server).ask, "Q?", 300)
            while not server.calls:
                time.sleep(0.01)
        assert isinstance(waiting.exception(timeout=0), Crash)


def test_the_receipt_names_who_answered_and_a_key_goes_to_its_own_host_alone():
    ada = FakeEndpoint(f"Cusco, says {KEY}.", key=KEY, model="other-9b", plays=["thinks"])
    with ada, FakeEndpoint() as bo:
        output = cli("run", "poll", "Capital?", *asking(ada, "Ada"), *asking(bo, "Bo"), "--json").output
    found = json.loads(output)
    assert "other-9b" in found["screen"] and "other-9b" in found["html"] and "Cusco, says [key]." in found["screen"]
    assert KEY not in output and THOUGHT not in output
    assert (ada.calls[0].body["model"], "authorization" in bo.calls[0].headers) == ("ada", False)


def test_blind_calls_go_at_once_and_the_comparison_waits_for_them():
    together = threading.Barrier(3, timeout=20)

    def answer(prompt):
        if "[BASE]" in prompt:
            return with_code("[BASE] VoxA [ANSWER] Lima.")(prompt)
        return with_code(f"Blind answer {together.wait()}.")(prompt)

    with FakeEndpoint(answer) as server:
        found = json.loads(cli("run", "synthesis", "Q?", *asking(server, "Ada", "Bo", "Cy"), "--json").stdout)
    assert sorted(call["prompt"] for call in found["calls"]) == sorted(call.prompt for call in server.calls)
    assert [call.prompt.count("Blind answer") for call in server.calls] == [0, 0, 0, 3]
    assert not any("lacked the code" in found[form] or "DONE" in found[form] for form in ("screen", "html"))


@pytest.mark.parametrize("mode", ["critique", "debate"])
def test_no_call_is_sent_early_in_vain(mode):
    with FakeEndpoint("[ANSWER] Lima.") as server:
        found = json.loads(cli("run", mode, "Q?", *asking(server, "Ada", "Bo"), "--json").stdout)
    assert sorted(call["prompt"] for call in found["calls"]) == sorted(call.prompt for call in server.calls)
    assert not any("Awaited" in call.prompt for call in server.calls)


@pytest.mark.parametrize("mode", ["poll", "synthesis"])
def test_a_failure_loses_no_answer_that_was_asked_for_beside_it(mode):
    with FakeEndpoint(plays=["credit"]) as broke, FakeEndpoint("Surely Lima.") as good:
        result = cli("run", mode, "Q?", *asking(broke, "Ada"), *asking(good, "Bo", "Cy"), status=1)
    assert (result.stdout.count("Surely Lima."), len(good.calls)) == (2, 2)
    assert "Messages spent: 3" in result.stdout
    assert f"{broke.host} says that the account has no credit" in result.stderr


@pytest.mark.parametrize("mode", ["poll", "critique", "debate"])
def test_the_result_says_which_call_failed(mode):
    with FakeEndpoint() as good, FakeEndpoint(plays=["detail"]) as bad:
        result = cli("run", mode, "Q?", *asking(good, "Ada"), *asking(bad, "Bo"), status=1)
    assert re.search(r"No answer from Bo \(.*\): the call failed", result.stdout) and "Lima." in result.stdout
    assert f"Messages spent: {len(good.calls) + len(bad.calls)}" in result.stdout
    assert "(400): This server has one model" in result.stderr


def test_a_project_s_endpoints_are_never_used_unasked(here):
    with FakeEndpoint() as server:
        providers = [{"name": name, "api": {"url": server.url, "model": "m", "key": False}} for name in ("Ada", "Bo")]
        (here / "shortcutgen.yaml").write_text(json.dumps({"providers": providers}))
        assert "Send this to Bo" in cli("run", "poll", "Q?", "--ask", "Ada=echo Lima", typed="Cusco\n").stderr
    assert server.calls == []


@pytest.mark.parametrize(
    ("option", "message"),
    [
        ("Ada=http://127.0.0.1:1/v1", "name the model"),
        (f"Ada=http://127.0.0.1:1/v1?key={KEY}#m", "cannot hold a key"),
        (f"http://127.0.0.1:1/v1?key={KEY}#m", "a name before the address"),
    ],
)
def test_a_bad_address_is_refused_without_being_repeated(option, message):
    said = cli("run", "poll", "Q?", "--ask", option, "--ask", "Bo=echo Lima", status=1).output
    assert message in said and KEY not in said


def test_a_key_that_no_header_can_hold_is_refused_without_being_repeated(monkeypatch):
    monkeypatch.setenv("SHORTCUTGEN_KEY_LE_CHAT", f"{KEY}\nmore")
    said = cli("run", "poll", "Q?", "--ask", "le chat=http://127.0.0.1:1/v1#m", "--ask", "Bo=echo", status=1).output
    assert "SHORTCUTGEN_KEY_LE_CHAT holds" in said and KEY not in said
