"""The web page asks endpoints by itself. Nothing is routed here, so the browser's own rules between origins apply."""

import json
import re
import threading

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.helpers.councils import QUESTION, project
from tests.helpers.fake_endpoint import FAILURES, THOUGHT, with_code
from tests.helpers.web_endpoints import KEY, ask, give_key, result, served, stored, tab
from tests.helpers.web_session import PHONE, web_file
from tests.helpers.web_site import answer, coded, press

CAUSES = {
    "did not accept the key": ("key", "echo-key"),
    "run out of credit": ("credit",),
    "would not allow this": ("moderation",),
    "does not offer the model ada-1": ("policy",),
    "too long for this model": ("size",),
    "usage limit": ("limit",),
    "problem on its side": ("gateway", "busy", "error-in-200"),
    "No such model": ("error-in-array",),
    "was cut off": ("cut-off", "only-thought"),
    "content filter": ("filtered",),
    "broke off": ("broke-off", "half-body"),
    "no answer in it": ("no-content", "no-choices", "open-thought"),
    "not a whole reply": ("web-page",),
    "pointed to another address": ("redirect",),
    "No reply came": ("dropped",),
}


@pytest.fixture(scope="module")
def all_servers(tmp_path_factory):
    with served(tmp_path_factory.mktemp("site")) as servers:
        yield servers


@pytest.fixture
def servers(all_servers):
    all_servers.reset()
    return all_servers


@pytest.fixture
def page(browser, servers):
    with browser.new_context(**PHONE) as context:
        errors, logged = [], []
        context.set_default_timeout(15_000)
        context.on("weberror", lambda error: errors.append(error.error))
        context.on("console", lambda line: logged.append(line.text))
        context.on("dialog", lambda dialog: dialog.accept())
        yield tab(context, servers)
        assert not errors and KEY not in "".join(logged)


def card(page, provider="ada"):
    return page.locator(f"#waiting-calls [data-provider={provider}]")


def choose(page, way, provider="ada"):
    press(page, f"#waiting-calls [data-provider={provider}] [name={way}]")


def holders_of_key(page, storage):
    return [name.split(" ", 2)[2] for name, value in page.evaluate(f"({{...{storage}}})").items() if KEY in value]


def test_synthesis_is_the_question_and_one_tap(page, servers):
    servers.bo.model, servers.bo.plays = "<b>other</b>", ["thinks"]
    for key in "ada", "dee":
        page.uncheck(f"[name=provider][value={key}]")
    page.check("[value=synthesis]")
    page.fill("#question", QUESTION)
    page.click("#start")
    text = result(page)
    assert "its server says that <b>other</b> answered" in text and "its server says that cy-1 answered" in text
    assert "Messages spent: 3" in text and THOUGHT not in json.dumps(stored(page))
    expect(page.locator("#parts")).to_contain_text("<b>other</b>")
    expect(page.locator("#carried")).to_have_text("")
    calls = servers.bo.calls + servers.cy.calls
    assert len(calls) == 3 and len(page.context.pages) == 1 and not servers.ada.calls
    assert not any({"authorization", "cookie", "referer"} & call.headers.keys() for call in calls)


def test_blind_calls_are_under_way_at_once(page, servers):
    together = threading.Barrier(3, timeout=10)
    for server in servers[1:]:
        server.answer = lambda prompt: with_code(f"Answer {together.wait()}.")(prompt)
    press(page, f"#hosts button:has-text('{servers.ada.host}')")
    give_key(page)
    ask(page, "poll", "ada", "bo", "cy")
    assert all(f"Answer {number}." in result(page) for number in range(3))


def test_each_failure_is_explained_and_keeps_the_answers_so_far(page, servers):
    assert sorted(play for plays in CAUSES.values() for play in plays) == sorted(FAILURES)
    servers.ada.plays, servers.ada.redirect_to = ["busy"], f"{servers.cy.url}/chat/completions"
    ask(page, "poll", "ada", "bo")
    give_key(page)
    for words, plays in CAUSES.items():
        for play in plays:
            servers.ada.plays = [play]
            choose(page, "again")
            expect(card(page)).to_contain_text(words)
            assert KEY not in page.content() and card(page).locator("button").count() == 4, play
    assert [step["provider"] for step in stored(page)["steps"]] == ["bo"]
    servers.ada.plays = ["good"]
    choose(page, "again")
    assert f"Messages spent: {len(FAILURES) + 3}" in result(page)
    assert len(servers.bo.calls) == 1 and not servers.cy.calls


def test_a_host_that_refuses_web_pages(page, servers):
    servers.bo.cors = False
    ask(page, "poll", "bo", "cy")
    expect(card(page, "bo")).to_contain_text("closed to web pages")
    assert card(page, "bo").locator("[name=by-hand]").count() == 0 and not servers.bo.calls


def test_nobody_stands_in_until_the_person_goes_on_without(page, servers):
    servers.ada.plays = ["busy"]
    ask(page, "critique", "ada", "bo", "cy")
    give_key(page)
    expect(card(page)).to_contain_text("No host is free")
    assert not servers.bo.calls and not servers.cy.calls
    choose(page, "without")
    assert re.search("No answer from Ada .*: the call failed", result(page))


def test_a_failed_call_is_carried_by_hand(page, servers):
    servers.ada.plays = ["limit"]
    ask(page, "critique", "ada", "bo")
    give_key(page)
    choose(page, "by-hand")
    expect(page.locator("#open")).to_have_attribute("href", "https://ada.test/")
    assert page.text_content("#prompt") == servers.ada.calls[0].prompt
    text = result(answer(page, "Cusco."))
    assert "Cusco." in servers.bo.calls[0].prompt and "bo-1" in text and "ada-1" not in text
    expect(page.locator("#carried")).to_contain_text("the answers from Ada here")


def test_an_endpoint_answers_while_the_person_carries_another_call(page, servers):
    typed = threading.Event()
    servers.bo.answer = lambda prompt: typed.wait(10) and with_code("It is Lima.")(prompt)
    ask(page, "poll", "dee", "bo")
    page.fill("#reply", "Half an ans")
    typed.set()
    expect(page.locator("#trail .done")).to_have_text("Bo")
    expect(page.locator("#reply")).to_have_value("Half an ans")
    expect(page.locator("#reply")).to_be_focused()
    page.fill("#reply", "")
    page.fill("#reply", coded(page, "Cusco."))
    press(page, "#take")
    assert "Cusco." in result(page) and "It is Lima." in result(page)


@pytest.mark.parametrize(
    ("reply", "way", "told"),
    [
        ("Your quota is used up.", "use", "lacked the code"),
        ("[NO ANSWER] Not my field.", "without", "could not answer"),
    ],
)
def test_the_person_decides_about_a_reply_without_its_code(page, servers, reply, way, told):
    servers.bo.answer = lambda _prompt: reply
    ask(page, "poll", "bo", "cy")
    expect(card(page, "bo")).to_contain_text(reply.removeprefix("[NO ANSWER] "))
    choose(page, way, "bo")
    assert told in result(page)


@pytest.mark.parametrize("stall", ["silent", "stalled-body"])
def test_waiting_shows_progress_and_can_be_cancelled_or_time_out(page, servers, stall):
    servers.bo.plays = [stall]
    page.clock.install()
    ask(page, "poll", "bo", "cy")
    expect(page.locator("#asking-trail .done")).to_have_text("Cy")
    expect(page.locator("#busy-calls li")).to_contain_text(["Asking Bo"])
    page.clock.fast_forward(60_000)
    expect(page.locator("#busy-calls")).to_contain_text(re.compile(r"6\d sec"))
    press(page, "#cancel")
    expect(card(page, "bo")).to_contain_text("You stopped waiting")
    choose(page, "again", "bo")
    page.clock.fast_forward(301_000)
    expect(card(page, "bo")).to_contain_text("took too long")
    press(page, "#asking-stop")
    assert "Lima, I think." in result(page)


def test_a_reload_a_second_tab_and_an_undo_send_nothing(page, servers):
    servers.bo.plays = ["silent", "good"]
    ask(page, "poll", "bo", "cy")
    expect(page.locator("#asking-trail .done")).to_have_text("Cy")
    other = tab(page.context, servers)
    page.reload()
    for one in other, page:
        expect(card(one, "bo")).to_contain_text("costs another message")
    choose(page, "again", "bo")
    assert result(page) == result(other)
    press(page, "#reopen summary")
    press(page, "#all-steps .undo >> nth=0")
    expect(card(page, "bo")).to_contain_text("costs another message")
    assert (len(servers.bo.calls), len(servers.cy.calls)) == (2, 1)


def test_a_question_with_a_file_is_not_sent_without_it(page, servers):
    press(page, "#extras summary")
    page.check("#attached")
    ask(page, "poll", "ada", "bo")
    expect(card(page)).to_contain_text("cannot send your file")
    choose(page, "by-hand")
    expect(page.locator("#attach")).to_be_visible()
    assert not servers.ada.calls and not servers.bo.calls


def test_a_key_goes_only_to_its_host_and_lasts_only_for_the_tab(page, servers):
    servers.ada.answer = f"Your key is {KEY}."
    ask(page, "synthesis", "ada", "bo")
    expect(page.get_by_label(f"Your key for {servers.ada.host}").and_(page.locator("input"))).to_be_focused()
    give_key(page, "not a key")
    expect(page.locator("#key-status")).to_contain_text("does not look like a key")
    give_key(page, "sk-a-wrong-one")
    expect(card(page)).to_contain_text("did not accept the key")
    choose(page, "change")
    give_key(page, f" {KEY} ")
    result(page)
    assert servers.ada.calls[-1].headers["authorization"] == f"Bearer {KEY}"
    assert KEY not in repr(servers.bo.calls) + page.content() + page.url + page.input_value("#key")
    assert holders_of_key(page, "localStorage") == []
    assert holders_of_key(page, "sessionStorage") == [f"key {servers.ada.host}"]


def test_a_key_is_kept_by_choice_and_forgotten_in_every_tab(page, servers):
    button = f"#hosts button:has-text('{servers.ada.host}')"
    other = tab(page.context, servers)
    press(other, button)
    give_key(other)
    press(page, button)
    expect(page.locator("#key-keep")).not_to_be_checked()
    expect(page.locator("#key-keep-choice")).to_contain_text("every other page at 127.0.0.1")
    give_key(page, keep=True)
    assert holders_of_key(page, "localStorage") == [f"key {servers.ada.host}"]
    press(page, button)
    press(page, "#key-forget")
    other.wait_for_function("() => !JSON.stringify(sessionStorage).includes('sk-')")
    assert holders_of_key(page, "localStorage") == holders_of_key(page, "sessionStorage") == []


def test_saving_without_a_key_says_that_one_is_needed(page, servers):
    ask(page, "poll", "ada", "bo")
    give_key(page, "")
    expect(page.locator("#key-status")).to_have_text(f"To ask Ada, this page needs your key for {servers.ada.host}.")
    expect(page.locator("#key")).to_be_focused()
    give_key(page)
    assert "ada-1 answered" in result(page)


def test_the_model_is_changed_on_the_phone(page, servers):
    servers.bo.plays = ["policy", "good"]
    ask(page, "poll", "bo", "cy")
    choose(page, "change", "bo")
    page.fill("#model-bo", " bo-2 ")
    press(page, "#keys-save")
    assert "bo-2 answered" in result(page)
    assert [call.body["model"] for call in servers.bo.calls] == ["bo-1", "bo-2"]


def test_the_policy_allows_only_the_configured_hosts(page, servers):
    policy = page.get_attribute("[http-equiv=Content-Security-Policy]", "content")
    assert set(re.search("connect-src ([^;]*)", policy)[1].split()) == {f"http://{one.host}" for one in servers[1:]}
    assert page.evaluate("fetch(location.href).then(() => 'sent', () => 'refused')") == "refused"
    assert not re.search(rb"connect-src|fetch\(", web_file(project()))


def test_axe_finds_nothing(page, servers):
    servers.ada.plays, servers.bo.plays = ["limit"], ["silent"]
    ask(page, "poll", "ada", "bo", "cy")
    for selector in "#key", "#waiting-calls [name=again]":
        page.wait_for_selector(selector)
        found = Axe().run(page)
        assert not found.violations_count, found.generate_report()
        if selector == "#key":
            give_key(page)
