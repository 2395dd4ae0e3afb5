"""The person's side, on a one-call program that is written out for each phone."""

import pytest

from shortcutgen.emulators.errors import Crash, Violation
from shortcutgen.emulators.ios.session import IPhoneSession
from shortcutgen.emulators.person import RESUME_ITEMS, Menus
from shortcutgen.emulators.tasker.session import AndroidSession
from tests.helpers import emulator_files as f

MODES = ["Poll · again", "Poll"]
RESUME = ["Seguir", "Pegar", "Sin", "Ver", "Otra · vez"]
MENUS = Menus(resume=dict(zip(RESUME, RESUME_ITEMS, strict=True)))
WAITING = ("%Asked", 12, "")


def iphone(call=None, **options):
    content, saved = f.open_file(), f.text("{}", "file")
    resume = {
        "Seguir": f.store("question", f.text("{}", saved)),
        "Pegar": [f.store("reply", f.ask("ChatGPT:"))],
        **{title: [f.show(title), f.act("exit")] for title in RESUME[2:]},
    }
    start = [f.menu("Mode", {title: [] for title in MODES}), f.store("question", f.ask("?"))]
    call = call or f.reply_of(f.chatgpt(f.tokens("{}", "question")))
    data = f.shortcut(
        f.store("reply", f.act("nothing")),
        f.store("file", content),
        saved,
        f.when("file", 100, f.menu(f.tokens("{}", saved), resume), start),
        f.when("reply", 101, [f.save("question"), call]),
        f.store("result", f.text("Got {}", "reply")),
        f.save("result", "history.txt"),
        f.act("setclipboard", WFInput=f.attach("result")),
        f.show("{}", "result"),
    )
    return IPhoneSession(data, menus=MENUS, **options)


def android(send=None, reading=False, **options):
    def branch(condition, *body):
        return [f.do(37, when=[condition]), *body, f.do(38)]

    cancelled = f.do(137, when=[("%err", 12, "")])
    take = [f.text_dialog("Copied?", "Read"), f.do(402), f.assign("%input", "%cl_text")]
    finish = [f.assign("%result", "Got %input"), f.do(410, "history.txt", "%result"), f.do(105, "%result")]
    finish += [f.do(779, "Waiting"), f.text_dialog("%result", "Close", "Dismiss"), f.do(137)]
    data = f.project(
        branch(("%par1", 0, "next"), take if reading else f.input_dialog(), finish),
        f.do(37, when=[WAITING]),
        [f.list_dialog(",".join(RESUME), "%Asked"), cancelled],
        branch(("%ld_selected", 0, "Pegar"), f.input_dialog(), finish),
        branch(("%ld_selected", 1, "Seguir"), f.text_dialog("%ld_selected", "Close", "Dismiss"), f.do(137)),
        f.do(43),
        [f.list_dialog(",".join(MODES)), cancelled, f.input_dialog(), f.assign("%Asked", "%input"), f.do(38)],
        [f.do(105, "%Asked"), f.notify("Waiting", f.perform("Council", "next"))],
        send or f.share("%Asked", "com.openai.chatgpt"),
    )
    return AndroidSession(data, menus=MENUS, going_on=["Read"], **options)


def lima(_app, _prompt):
    return "Lima"


def crash(_app, _prompt):
    raise Crash


@pytest.fixture(params=[iphone, android])
def session(request):
    return request.param()


def test_a_whole_run(session):
    run = session.launch("Capital of Peru?", lima, mode="Poll")
    assert run.asks == [("chatgpt", "Capital of Peru?", "Lima")]
    assert (run.screen, run.clipboard, run.crashed, run.resume_menu) == ("Got Lima", "Got Lima", False, None)
    assert (run.menu, run.dialogs_after) == (tuple(MODES), 0)
    assert (session.saved, session.history) == ("Capital of Peru?", {"history.txt": "Got Lima"})


def test_the_mode_menu_is_cancelled_without_a_mode_and_must_hold_the_one_asked_for(session):
    assert session.launch("Peru?", lima).asks == []
    with pytest.raises(Violation, match="no item 'Pol'"):
        session.launch("Peru?", lima, mode="Pol")


@pytest.mark.parametrize(
    ("resume", "asked", "screen"),
    [(None, 0, ""), ("continue", 1, "Got Lima"), ("paste", 0, "Got Cusco"), ("without", 0, "Sin"), ("show", 0, "Ver")],
)
def test_resuming_after_a_crash(session, resume, asked, screen):
    first = session.launch("Peru?", crash, mode="Poll")
    assert (first.crashed, first.asks) == (True, [("chatgpt", "Peru?", None)])
    run = session.launch("Chile?", lima, resume=resume, pasted="Cusco")
    assert "Peru?" in run.resume_menu
    assert (len(run.asks), run.screen) == (asked, screen)


@pytest.mark.parametrize("make", [iphone, android])
def test_a_run_can_be_killed_at_each_side_effect(make):
    effects = make().launch("Peru?", lima, mode="Poll").effects
    runs = [make().launch("Peru?", lima, mode="Poll", kill_at=at) for at in range(1, effects + 2)]
    assert [run.crashed for run in runs] == [True] * effects + [False]


def test_an_app_asked_by_hand_on_iphone():
    call = [f.act("setclipboard", WFInput=f.attach("question")), f.store("reply", f.ask("Abre Le Chat y pega"))]
    run = iphone(call, names={"Le Chat": "mistral"}).launch("Peru?", lima, mode="Poll")
    assert (run.asks, run.screen, run.dialogs_before) == ([("mistral", "Peru?", "Lima")], "Got Lima", 3)


def test_a_link_must_carry_the_copied_prompt():
    encode, send = f.do(596, "%Asked", 19, "%url"), f.link("https://chatgpt.com/?q=%url")
    spaces = f.do(598, "%url", r"\+", 0, 0, 0, "", 1, "%20")
    assert android([encode, spaces, send]).launch("1+1 & é?", lima, mode="Poll").asks[0].prompt == "1+1 & é?"
    with pytest.raises(Violation, match="differs"):
        android([encode, send]).launch("two words", lima, mode="Poll")


@pytest.mark.parametrize(("reading", "for_the_call"), [(False, 9), (True, 7)])
def test_gestures_on_android(reading, for_the_call):
    run = android(reading=reading).launch("Peru?", lima, mode="Poll")
    assert (run.screen, run.gestures) == ("Got Lima", 4 + for_the_call)


def test_a_crash_on_android_loses_the_notification_and_an_hour():
    session = android()
    start = session.phone.clock.now
    session.launch("Peru?", crash, mode="Poll")
    assert not session.phone.notifications
    assert session.phone.clock.now > start + 3600
