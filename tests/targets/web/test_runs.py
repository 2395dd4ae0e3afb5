"""Runs on the web page: choosing, carrying, refusing, and the result."""

import re

import pytest

from shortcutgen.emulators.errors import Crash
from shortcutgen.publish.build import draft
from shortcutgen.spec.project import load_project
from tests.helpers.simulated_models import with_code
from tests.helpers.specs import write
from tests.helpers.web_session import WebSession, web_file
from tests.helpers.web_site import coded

HOSTILE = "</script><img src=x onerror=\"document.title='owned'\"> <b>&amp; $1 $& {name} \u2063#receipt; שלום 🎓"


@pytest.fixture
def calling(session):
    """At Synthesis's first call."""
    session.open()
    session.start("Capital of Peru?", "Synthesis")
    return session


def says(app, prompt):
    return with_code(f"{app} answers {len(prompt)}", prompt)


def refusal(session, text):
    session.type("reply", text)
    session.tap("#take")
    return session.text("#reply-error")


@pytest.mark.parametrize("lang", ["en", "es"])
def test_the_page_is_small_and_the_same_every_time(tmp_path, lang):
    first, second = (
        draft(load_project(folder=tmp_path, lang=lang)).release.files("web")["index.html"] for _ in range(2)
    )
    assert first == second and len(first) < 200_000


def test_every_pattern_compiles_in_a_browser(session):
    session.open()
    count = session.page.evaluate("""async () => {
        const bytes = Uint8Array.from(atob(document.getElementById("build").textContent), (c) => c.charCodeAt(0));
        const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
        const patterns = (node) => !Array.isArray(node) ? [] : [
            ...(["replace", "count", "matches"].includes(node[0]) ? [new RegExp(node[2], "gsu")] : []),
            ...node.flatMap(patterns),
        ];
        return patterns(Object.values((await new Response(stream).json()).routines)).length;
    }""")
    assert count > 50


def test_the_council_can_be_changed_for_a_run(session):
    run = session.launch("Why?", says, "Synthesis", providers=["gemini", "grok", "claude"])
    assert [ask.app for ask in run.asks] == ["gemini", "grok", "claude", "claude"]
    assert "ChatGPT" not in run.screen and "Messages spent: 4" in run.screen
    session.tap("#home")
    assert session.text("#cost-synthesis") == "4 messages"
    assert session.text("#route") == "Gemini → Grok → Claude → Claude"


def test_ten_can_take_part(browser, tmp_path):
    own = "".join(f"  - {{name: Own {n}, maker: M{n}, web: {{url: 'https://own.test/'}}}}\n" for n in "123")
    project = load_project(folder=write(tmp_path, {"shortcutgen.yaml": f"providers:\n{own}"}))
    with WebSession(browser, web_file(project)) as session:
        session.open()
        keys = session.page.eval_on_selector_all("#providers input", "all => all.map(input => input.value)")
        run = session.launch("Why?", says, "Synthesis", providers=keys)
    assert len(keys) == 10 and len(run.asks) == 11
    assert all(f"{ask.app} answers" in run.asks[-1].prompt for ask in run.asks[:-1])


@pytest.mark.parametrize(("question", "providers", "cause"), [(" \u200b", None, "question"), ("Why?", ["grok"], "two")])
def test_nothing_starts_without_a_question_and_two_models(session, question, providers, cause):
    run = session.launch(question, says, "Poll", providers=providers)
    assert not run.asks and cause in run.screen


def test_a_link_can_name_the_mode(session):
    session.open()
    session.page.evaluate("location.hash = 'debate'")
    assert session.page.wait_for_selector("[value=debate]:checked") and session.text("#chosen") == "Debate"


def test_what_is_no_answer_is_refused(calling):
    assert "first" in refusal(calling, " ") and "first" in refusal(calling, coded(calling.page, ""))
    assert "limit of 200,000" in refusal(calling, "x" * 200_001)
    assert "is the prompt" in refusal(calling, calling.text("#prompt") + "\n")


def test_the_question_or_an_earlier_answer_is_taken_only_on_the_persons_word(calling):
    marked_up = coded(calling.page, "Lima\ue200cite\ue202turn0search1\ue201")
    calling.reply(marked_up)
    for earlier in ("Capital of Peru?", marked_up.partition("[DONE")[0], " Lima\n"):
        refusal(calling, earlier)
        assert "earlier answer" in calling.text("#doubt-title")
        calling.tap("#doubt-back")
    calling.reply("Lima")
    assert calling.text("#prompt").count("Lima\n") == 2


@pytest.mark.parametrize("button", ["#skip", "#stop"])
@pytest.mark.parametrize(("opened", "spent"), [(False, 1), (True, 2)])
def test_only_a_prompt_that_was_sent_costs_a_message(calling, button, opened, spent):
    calling.reply("Lima")
    if opened:
        calling.tap("#open")
    calling.tap(button)
    assert "ChatGPT alone" in calling.text(".lone") and f"Messages spent: {spent}" in calling.text(".receipt")
    assert calling.page.is_visible("#parts >> text=Lima") and len(calling.history) == 1


@pytest.mark.parametrize(
    "moves", ["", "#open reload #open", "#open return #open", "#open #open", "#prompt-box>summary #copy-prompt #open"]
)
def test_a_prompt_counts_once_however_often_its_site_is_opened(calling, moves):
    for move in moves.split():
        if move == "reload":
            calling.page.reload()
            calling.page.wait_for_selector("body[data-screen]")
        elif move == "return":
            calling.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        else:
            calling.tap(move)
    calling.reply("Lima")
    calling.tap("#stop")
    assert "Messages spent: 1" in calling.text(".receipt")


def test_no_answer_is_retried_once(session):
    run = session.launch("Why?", lambda app, prompt: "" if app == "chatgpt" else "Because.", "Poll")
    assert [ask.app for ask in run.asks] == ["chatgpt", "chatgpt", "claude"]


def test_what_was_taken_is_shown_and_can_be_undone_after_the_next_prompt_has_left(calling):
    calling.reply("Half an ans")
    assert calling.text("#last-step summary") == "Taken from ChatGPTHalf an ans"
    calling.tap("#open")
    calling.tap("#last-step .undo")
    assert not calling.page.input_value("#reply")
    for reply in ("Lima", "It is Lima", "Merged"):
        calling.reply(reply)
    assert "Half" not in calling.text(".result") and "Messages spent: 3" in calling.text(".receipt")


@pytest.mark.parametrize(("step", "spent"), [(1, 4), (2, 4), (3, 3)])
def test_any_step_can_be_undone_from_a_reloaded_result(calling, step, spent):
    prompts, replies = [], ["Lima", "It is Lima", "Merged"]
    for reply in [*replies[: step - 1], "You have reached your usage limit.", *replies[step:]]:
        prompts.append(calling.text("#prompt"))
        calling.reply(reply)
    calling.page.reload()
    calling.page.click("#reopen summary")
    calling.tap(f"#all-steps li:nth-child({step}) .undo")
    assert calling.history == {} and calling.text("#prompt") == prompts[step - 1]
    for reply in dict.fromkeys([replies[step - 1], "Merged"]):
        calling.reply(reply)
    assert "usage limit" not in calling.text(".result") and f"Messages spent: {spent}" in calling.text(".receipt")


def test_asking_again_keeps_out_the_company_that_was_left_out(session):
    session.launch("Private", says, mode="Poll", providers=["gemini", "claude"])
    session.tap("#home")
    session.tap("#providers [value=chatgpt]")
    session.tap("#modes input")
    session.tap("#to-history")
    session.tap("#history button")
    session.tap("#again")
    assert session.text("#route") == "Gemini → Claude"
    assert session.page.is_checked("#modes [value=poll]")


def test_a_measured_rho_holds_for_the_council_alone(browser, tmp_path):
    with WebSession(browser, web_file(load_project(folder=tmp_path, rho=0.5))) as session:
        assert "about 1.3 opinions" in session.launch("Q?", says, mode="Poll").screen
        screen = session.launch("Q?", says, mode="Poll", providers=["grok", "claude"]).screen
        assert "proves nothing" in screen and "1.3" not in screen


def test_a_result_ends_with_its_receipt_in_a_mode_where_nobody_points(session):
    assert re.search(r"version \w+\s*$", session.launch("Q?", says, mode="Poll").screen)


def test_a_link_carries_the_prompt_only_if_asked_to_and_once_and_if_it_fits(calling):
    assert calling.page.get_attribute("#open", "href") == "https://chatgpt.com/"
    for button in ("#home", "#links", "#unfinished button"):
        calling.tap(button)
    assert calling.page.get_attribute("#open", "href").startswith("https://chatgpt.com/?q=Today")
    calling.tap("#open")
    assert calling.page.wait_for_selector("#open[href='https://chatgpt.com/']")
    calling.reply("Lima")
    calling.reply("Lima " * 500)
    assert calling.page.get_attribute("#open", "href") == "https://claude.ai/new"


def test_a_discarded_tab_goes_on_where_it_was(session):
    def crashes(app, prompt):
        if app == "claude":
            raise Crash
        return "Lima"

    first = session.launch("Capital of Peru?", crashes, "Critique")
    second = session.launch("", says, resume="continue")
    assert first.crashed and [ask[:2] for ask in second.asks] == [first.asks[-1][:2]]
    assert "Messages spent: 3" in second.screen and not session.saved


def test_copy_and_share_give_the_main_part_and_download_has_everything(session):
    def apps(app, prompt):
        return with_code("[BASE] VoxA [ANSWER] Yes." if "[BASE]" in prompt else f"So says {app}.", prompt)

    run, page = session.launch("Why?", apps, "Synthesis"), session.page
    assert run.screen.count("So says") == 2 > run.clipboard.count("So says")
    assert "main part" in session.text("#result-status")
    with page.expect_download() as download:
        session.tap("#download")
    assert download.value.path().read_text(encoding="utf-8") == run.screen
    assert re.fullmatch(r"Council [-\d ]+Why [0-9a-f]{8}\.txt", download.value.suggested_filename)
    page.evaluate("navigator.share = async ({ text }) => { window.given = text }; share.hidden = false")
    session.tap("#share")
    assert page.evaluate("given") == run.clipboard


def test_a_build_of_plain_results_shows_the_text(browser, tmp_path):
    with WebSession(
        browser, web_file(load_project(folder=write(tmp_path, {"shortcutgen.yaml": "result: text"})))
    ) as session:
        run = session.launch("Why?", lambda app, _: f"**{app}**", "Poll")
        assert session.text(".result") == run.screen and "**claude**" in run.screen


def test_hostile_text_is_never_html(browser, tmp_path):
    mode = "title: A & 'b'\nabout: </script><img src=x>\nsteps: [{id: all, ask: each, prompt: '</script><!-- $&'}]"
    folder = write(tmp_path, {"own.yaml": mode, "templates/en/web.toml": 'page.start = "<img src=x>"'})
    with WebSession(browser, web_file(load_project(["own.yaml"], folder=folder, name="{script} &lt;"))) as session:
        run = session.launch(HOSTILE, lambda app, prompt: f"{app} {HOSTILE}")
        assert all(HOSTILE in ask.prompt and "</script><!-- $&" in ask.prompt for ask in run.asks)
        shown = [f"{ask.app} {HOSTILE}".replace("\u2063", "") for ask in run.asks]
        assert session.page.locator(".result .text").all_text_contents() == shown
        session.tap("#home")
        assert session.page.title() == "{script} &lt;"
        assert session.page.locator("main img, main script").count() == 0
        assert session.page.locator(".receipt").count() == 1
