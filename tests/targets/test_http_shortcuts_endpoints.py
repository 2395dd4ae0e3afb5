"""HTTP Shortcuts asks endpoints by itself. The emulator's requests go to servers on loopback."""

from contextlib import ExitStack

import httpx
import pytest

from shortcutgen.check.examine import examine
from shortcutgen.emulators.http_shortcuts.network import Response
from shortcutgen.emulators.http_shortcuts.phone import PASSWORD
from tests.helpers.councils import QUESTION, numbered, obeying, order, phone, rehearsal
from tests.helpers.fake_endpoint import FAILURES, THOUGHT, FakeEndpoint
from tests.helpers.http_shortcuts import TARGET, copying, new_phone, tapping

KEY, OTHER_KEY = "first-secret-key", "other-secret-key"
POLL = "Council Poll"
CAUSES = {
    "key": "did not accept the key",
    "echo-key": "did not accept the key",
    "credit": "out of credit",
    "limit": "usage limit",
    "cut-off": "cut off",
    "filtered": "content filter",
    "error-in-200": "a problem on its side",
    "redirect": "another address",
    "dropped": "No reply came",
}


def settings(first, second):
    """Claude has its app too, and is asked after Llama."""
    return f"""\
providers:
  - {{name: Llama, fragility: 9, api: {{url: "{first}", model: llama-1}}}}
  - {{name: claude, api: {{url: "{second}", model: claude-1}}}}
"""


def over_http(post):
    headers = {"Content-Type": "application/json"} | ({"Authorization": f"Bearer {post.token}"} if post.token else {})
    try:
        reply = httpx.post(post.url, content=post.body.encode(), headers=headers, trust_env=False)
    except httpx.TransportError:
        return None
    return Response(reply.status_code, reply.text, reply.headers)


@pytest.fixture(scope="module")
def servers():
    with ExitStack() as stack:
        yield [stack.enter_context(FakeEndpoint()) for _ in range(2)]


@pytest.fixture
def llama(servers):
    vars(servers[0]).update(answer="Cusco.", key=KEY, model="llama-1-turbo", plays=["good"], calls=[])
    return servers[0]


@pytest.fixture
def claude(servers):
    vars(servers[1]).update(answer="Lima.", key=OTHER_KEY, plays=["good"], calls=[])
    return servers[1]


@pytest.fixture
def flags(llama, claude):
    return {"settings": settings(llama.url, claude.url), "result": "text"}


@pytest.fixture
def app(flags):
    app = new_phone("poll", "synthesis", **flags)
    app.network = over_http
    return app


def seen(trace):
    return "\n".join([*(f"{d.title} {d.text} {d.choices} {d.default}" for d in trace.dialogs), *trace.notices])


def test_with_its_keys_typed_once_synthesis_is_the_icon_the_question_and_the_result(app, llama, claude):
    first = app.start("Council Synthesis", tapping(QUESTION, KEY, OTHER_KEY))
    assert [server.host in box.text for server, box in zip((llama, claude), first.dialogs[1:3], strict=True)] == [1, 1]
    assert first.dialogs[1].title == PASSWORD
    again = app.start("Council Synthesis", tapping("Another?"))
    assert [dialog.kind for dialog in again.dialogs] == ["input", "result"] and not app.opened
    assert "llama-1-turbo" in again.dialogs[-1].text
    assert [notice.split("…")[0] for notice in again.notices[-3:]] == ["Asking Llama", "Asking Claude", "Asking Claude"]


def test_a_key_goes_to_its_own_host_and_nowhere_else(app, flags, llama, claude):
    app.mounted.add("Council")
    app.start("Council: more", tapping("Keep every result as a file", "I have done that"))
    ids = rehearsal(TARGET, "poll", "synthesis", **flags).library.variables
    braces = " ".join(f"{{{{{variable.id}}}}}" for variable in ids if not variable.message)
    llama.answer = f"Cusco. {braces}"
    traces = [app.start("Council Synthesis", tapping(*moves)) for moves in ([QUESTION, KEY, OTHER_KEY], [braces + "?"])]
    assert {call.headers["authorization"] for call in llama.calls} == {f"Bearer {KEY}"}
    assert {call.headers["authorization"] for call in claude.calls} == {f"Bearer {OTHER_KEY}"}
    texts = [*map(seen, traces), *app.files.values(), app.clipboard, *(c.prompt for c in llama.calls + claude.calls)]
    assert len(app.files) == 2 and "secret-key" not in "".join(texts)
    assert all(variable.is_private for variable in ids)


def test_an_update_with_another_host_does_not_send_it_the_old_key(app, llama, claude):
    app.start(POLL, tapping(QUESTION, KEY, OTHER_KEY))
    app.install(
        rehearsal(TARGET, "poll", settings=settings(llama.url.replace("127.0.0.1", "localhost"), claude.url)).library
    )
    assert "Your key for localhost" in app.start(POLL, tapping("Another?")).dialogs[1].text and len(llama.calls) == 1


@pytest.mark.parametrize("failure", FAILURES)
def test_a_failure_is_explained_and_is_no_answer(app, llama, claude, failure):
    claude.answer, claude.plays = "Arequipa.", [failure]

    def try_again():
        claude.answer, claude.plays = "Lima.", ["good"]
        return "Options" if failure in ("key", "echo-key", "policy") else "Try again"

    trace = app.start(POLL, tapping(QUESTION, KEY, OTHER_KEY, try_again, "Try again"))
    told, result = trace.dialogs[3], trace.dialogs[-1]
    assert told.title == "No answer from Claude" and CAUSES.get(failure, "") in told.text
    assert all(words in result.text for words in ("Cusco", "Lima", "Messages spent: 3"))
    assert not any(words in seen(trace) for words in ("Arequipa", THOUGHT, OTHER_KEY))
    assert (len(llama.calls), [call.path for call in claude.calls]) == (1, ["/v1/chat/completions"] * 2)


@pytest.mark.parametrize("reply", [None, Response(200, '{"choices": [{"mess')])
def test_silence_is_said_to_be_a_time_out_even_in_mid_reply(app, reply):
    app.network = lambda post: app.clock.advance(post.timeout) or reply
    assert "took too long" in app.start(POLL, tapping(QUESTION, KEY)).dialogs[-1].text


def test_a_failed_call_can_be_carried_by_hand_and_the_next_is_asked_by_itself(app, claude):
    claude.plays = ["busy", "good"]
    moves = QUESTION, KEY, OTHER_KEY, "Options", "Ask in Claude myself", copying(app, "Arequipa %s")
    assert "Arequipa" in app.start("Council Synthesis", tapping(*moves)).dialogs[-1].text
    assert (len(app.opened), len(claude.calls)) == (1, 2)


def test_an_endpoint_with_no_app_can_be_left_out(app, llama):
    llama.plays = ["credit"]
    trace = app.start(POLL, tapping(QUESTION, KEY, "Options", "Go on without Llama", OTHER_KEY))
    assert trace.dialogs[3].choices == ("Change the key or the model", "Go on without Llama")
    assert "Lima" in trace.dialogs[-1].text and "Messages spent: 2" in trace.dialogs[-1].text


def test_backing_out_of_a_failure_keeps_the_answers(app, llama, claude):
    claude.plays = ["busy", "good"]
    app.start(POLL, tapping(QUESTION, KEY, OTHER_KEY))
    assert "Cusco" in app.start(POLL, tapping("Continue")).dialogs[-1].text and len(llama.calls) == 1


def test_without_a_key_the_app_is_used_for_the_rest_of_the_question(app, claude):
    moves = None, "Options", "Ask in Claude myself", copying(app, "Lima %s"), copying(app, "[ANSWER] Lima! %s")
    result = app.start("Council Synthesis", tapping(QUESTION, KEY, *moves)).dialogs[-1]
    assert "Messages spent: 3" in result.text and not claude.calls


def test_a_key_that_no_header_can_carry_is_asked_for_again(app):
    trace = app.start(POLL, tapping(QUESTION, "ключ", f" {KEY}\n", OTHER_KEY))
    assert "does not look like a key" in trace.dialogs[2].text and trace.dialogs[-1].kind == "result"


def test_a_wrong_key_is_changed_from_its_failure(app, llama):
    moves = "wrong", "Change the key or the model", f"Your key for {llama.host}", KEY, OTHER_KEY
    assert "Cusco" in app.start(POLL, tapping(QUESTION, *moves)).dialogs[-1].text


def test_the_model_can_be_changed_and_the_key_forgotten(app, llama):
    llamas = "Keys and models", f"Llama ({llama.host})"
    app.start("Council: more", tapping(*llamas, "Model for Llama: llama-1", " llama-2 "))
    app.start(POLL, tapping(QUESTION, KEY, OTHER_KEY))
    app.start("Council: more", tapping(*llamas, "Forget the key"))
    assert llama.calls[0].body["model"] == "llama-2" and KEY not in "".join(app.variables.values())


def test_a_reply_without_its_code_is_shown_before_it_is_used(app, llama):
    llama.answer = lambda prompt: "Your quota is used up."
    assert "Your quota is used up." in app.start(POLL, tapping(QUESTION, KEY)).dialogs[-1].text


def test_the_receipt_names_the_model_whose_reply_was_used_and_no_other(app, llama):
    llama.answer = lambda prompt: "Your quota is used up."

    def ask_again():
        llama.answer, llama.model = "Cusco.", "llama-other"
        return "No, ask again"

    result = app.start(POLL, tapping(QUESTION, KEY, "No", ask_again, OTHER_KEY)).dialogs[-1]
    assert "llama-other" in result.text and "llama-1-turbo" not in result.text


def test_a_call_that_needs_a_file_is_not_sent_without_it(app, llama):
    trace = app.start("Council: ask with a file", tapping("Poll", QUESTION))
    assert "only in a chat app" in trace.dialogs[-1].text and not llama.calls


def test_back_and_the_icon_stop_a_run_that_would_go_on_unseen(app, llama, claude):
    def interrupted(post):
        app.network = over_http
        app.start(POLL, tapping("Start again"))
        return over_http(post)

    app.network = interrupted
    app.start(POLL, tapping(QUESTION, KEY, OTHER_KEY))
    assert app.trace.dialogs[-1].kind == "input" and not claude.calls
    assert QUESTION not in "".join(app.variables.values())


MIXED = 'providers:\n  - chatgpt\n  - {name: Own, api: {url: "http://localhost:1/v1", model: m, key: false}}\n'


def test_a_council_may_mix_an_app_with_an_endpoint_that_needs_no_key():
    session = phone(TARGET, "synthesis", settings=MIXED)
    assert order(session.launch(QUESTION, obeying(numbered()))) == ["chatgpt", "own", "own"]
    assert len(session.phone.opened) == 1


def test_check_plays_endpoints_through_every_fault_without_a_network():
    findings = examine([rehearsal(TARGET, "poll", settings=settings("http://localhost:1", "http://localhost:2"))])
    assert [(finding.breaches, finding.costs.gestures) for finding in findings] == [({}, 3)]


def test_the_default_file_can_make_no_request():
    assert not any(shortcut.request for shortcut in rehearsal(TARGET).library.shortcuts)
