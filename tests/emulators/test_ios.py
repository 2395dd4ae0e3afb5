import pytest

from shortcutgen.emulators.errors import Crash, Violation
from shortcutgen.emulators.ios.load import load_shortcut
from shortcutgen.emulators.ios.phone import IPhone
from shortcutgen.emulators.ios.values import Picture
from tests.helpers.emulator_files import (
    act,
    ask,
    attach,
    block,
    chatgpt,
    menu,
    open_file,
    reference,
    reply_of,
    save,
    shortcut,
    show,
    store,
    text,
    tokens,
    when,
)

CHATGPT = "com.openai.chat.AskIntent"
WORD, EMPTY, CALL, FILE, BOX, NOTHING = text("word"), text(""), chatgpt("Hi"), open_file(), ask("?"), act("nothing")
FETCHED = act("getvariable", WFVariable=attach("raw"))
LETTERS = act("list", WFItems=list("abcdefgh"))
COPY = act("setclipboard", WFInput=attach(WORD), WFLocalOnly=True)
URL = act("url", WFURLActionURL="https://example.com")
YES_NO = [show("yes")], [show("no")]


def play(*actions, phone=None, answer=None, reply="Lima", shared=None):
    def person(dialog):
        return answer if answer is not None else "" if dialog.kind == "input" else 0

    return (phone or IPhone()).run(load_shortcut(shortcut(*actions)), person, lambda *_: reply, shared)


def screen(*actions, **options):
    return play(*actions, **options).dialogs[-1].text


def match(source, pattern):
    return act("text.match", text=tokens("{}", source), WFMatchTextPattern=pattern, WFMatchTextCaseSensitive=True)


def replace(source, find, put):
    keys = {"WFReplaceTextFind": find, "WFReplaceTextReplace": put, "WFReplaceTextRegularExpression": True}
    return act("text.replace", WFInput=tokens("{}", source), WFReplaceTextCaseSensitive=True, **keys)


def dated(pattern):
    change = {"Type": "WFDateFormatVariableAggrandizement", "WFDateFormatStyle": "Custom", "WFDateFormat": pattern}
    return {"Type": "CurrentDate", "Aggrandizements": [change | {"WFISO8601IncludeTime": False}]}


def with_ranges(string, ranges):
    field = {"WFSerializationType": "WFTextTokenString", "Value": {"string": string, "attachmentsByRange": ranges}}
    return act("gettext", WFTextActionText=field)


def test_text_holds_variables_lists_dates_and_the_input():
    sources = WORD, "unset", LETTERS, dated("'T'HH"), {"Type": "ExtensionInput"}
    shown = screen(WORD, LETTERS, show("😀 {}|{}|{}|{}|{}", *sources), shared="in")
    assert shown == "😀 word||a\nb\nc\nd\ne\nf\ng\nh|T08|in"


def test_empty_text_has_a_value_and_only_nothing_has_none():
    assert screen(store("v", EMPTY), when("v", 100, *YES_NO)) == "yes"
    assert screen(store("v", WORD), store("v", NOTHING), when("v", 100, *YES_NO)) == "no"


@pytest.mark.parametrize(("reply", "expected"), [("Lima", "yes"), (" \n", "no"), ("", "no"), (None, "no")])
def test_an_answer_is_tested_with_match_text(reply, expected):
    found = match("reply", r"\S")
    assert screen(reply_of(CALL), found, when(found, 100, *YES_NO), reply=reply) == expected


@pytest.mark.parametrize(
    ("action", "expected"),
    [
        (replace(WORD, "(o)(r)", "$2$1"), "wrod"),
        (match(WORD, "[wd]"), "w\nd"),
        (act("count", Input=attach(LETTERS), WFCountType="Items"), "8"),
        (act("hash", WFInput=attach(WORD), WFHashType="MD5"), "c47d187067c6cf953245f128b5fde62a"),
        (act("urlencode", WFInput="a%20b", WFEncodeMode="Decode"), "a b"),
    ],
)
def test_outputs(action, expected):
    assert screen(WORD, LETTERS, action, show("{}", action)) == expected


def test_a_seed_fixes_the_random_item():
    item = act("getitemfromlist", WFInput=attach(LETTERS), WFItemSpecifier="Random Item")
    drawn = [screen(LETTERS, item, show("{}", item), phone=IPhone(seed)) for seed in [*range(9), 0]]
    assert drawn[0] == drawn[-1]
    assert len(set(drawn)) > 2


def test_loops_nest_and_may_have_no_passes():
    note = store("v", text("{}{}{} ", "v", "Repeat Index", "Repeat Index 2"))
    loops = block("repeat.count", {"WFRepeatCount": 2}, block("repeat.count", {"WFRepeatCount": 2}, note))
    never = block("repeat.each", {"WFInput": attach("unset")}, [act("exit")])
    assert screen(loops, never, show("{}", "v")) == "11 12 21 22 "


def test_every_marker_that_is_reached_counts_as_an_action():
    assert play(NOTHING, when(NOTHING, 101, [WORD], [EMPTY])).actions == 5
    assert play(NOTHING, when(NOTHING, 100, [WORD], [EMPTY])).actions == 5
    assert play(NOTHING, when(NOTHING, 100, [WORD])).actions == 3
    assert play(block("repeat.count", {"WFRepeatCount": 3}, [WORD]), act("exit"), EMPTY).actions == 8


def test_a_menu_runs_the_branch_at_the_chosen_position_and_cancel_ends_the_run():
    actions = menu("?", {"A": store("v", text("a")), "B": store("v", text("b"))}), show("{}", "v")
    assert [screen(*actions, answer=position) for position in (0, 1)] == ["a", "b"]
    assert len(IPhone().run(load_shortcut(shortcut(*actions)), lambda _: None, print).dialogs) == 1


def test_files_outlive_a_run():
    phone, content = IPhone(), text("{}", FILE)
    read = FILE, when(FILE, 101, [show("none")], [content, show("{}", content)])
    assert screen(*read, phone=phone) == "none"
    play(WORD, save(WORD, "/a.txt"), phone=phone)
    assert screen(*read, phone=phone) == "word"


def test_an_app_that_throws_ends_the_run_and_keeps_what_was_saved():
    def throws(*_):
        raise Crash("limit reached")

    phone = IPhone()
    trace = phone.run(load_shortcut(shortcut(WORD, save(WORD), CALL, show("end"))), print, throws)
    assert (trace.error, trace.dialogs, phone.files) == ("limit reached", [], {"a.txt": "word"})


def test_icloud_off_and_a_kill_end_the_run():
    assert "iCloud" in play(FILE, phone=IPhone(icloud=False)).error
    phone = IPhone()
    phone.kill_at = 2
    assert play(WORD, COPY, save(WORD), phone=phone).error
    assert (phone.clipboard, phone.universal_clipboard, phone.files) == ("word", "", {})


def test_permissions_are_counted_by_action_instance():
    loaded = load_shortcut(shortcut(WORD, CALL, chatgpt("Again"), COPY, FILE, save(WORD)))
    assert loaded.permissions == ("app", "app", "clipboard", "file", "file")


def prompts(phone, *actions, **options):
    play(*actions, phone=phone, **options)
    return [(request.destination, request.source) for request in phone.permission_prompts]


def test_one_action_asks_again_for_each_source_of_its_data():
    growing = block(
        "repeat.count", {"WFRepeatCount": 3}, [save("all"), reply_of(CALL), store("all", text("{}", "reply"))]
    )
    phone, actions = IPhone(), (store("all", WORD), growing)
    assert prompts(phone, *actions) == [("iCloud Drive", None), (CHATGPT, None), ("iCloud Drive", CHATGPT)]
    assert prompts(phone, *actions) == []


def test_a_value_made_inside_an_if_has_the_sources_of_its_subject():
    actions = when({"Type": "ExtensionInput"}, 100, [WORD, COPY])
    assert prompts(IPhone(), actions, shared="a") == [("clipboard", "share sheet")]


def test_a_grant_needs_a_uuid_to_last():
    unnamed = save(WORD)
    del unnamed["WFWorkflowActionParameters"]["UUID"]
    assert len(prompts(IPhone(), WORD, block("repeat.count", {"WFRepeatCount": 3}, [unnamed]))) == 3


def test_every_match_is_an_object_even_if_only_the_first_is_needed():
    phone, found = IPhone(), match(WORD, r"\S")
    play(WORD, found, when(found, 100, []), phone=phone)
    assert phone.match_objects == len("word")


def test_quick_look_draws_a_page():
    page = '<meta charset="utf-8"><style>p</style><h1>Olá</h1><p>1 &lt; <b>2</b><span>a</span> <span>b</span></p>'
    (shown,) = play(show(page, name="a.html")).dialogs
    assert (shown.text, shown.html) == ("Olá\n1 < 2 a b", page)


def test_a_picture_in_a_text_is_its_name_and_must_be_accepted():
    actions, photo = show("{}", {"Type": "ExtensionInput"}), Picture("IMG_1.heic", "Dose")
    accepting = load_shortcut(shortcut(actions, WFWorkflowInputContentItemClasses=["WFImageContentItem"]))
    assert IPhone().run(accepting, bool, print, photo).dialogs[0].text == "IMG_1.heic"
    with pytest.raises(Violation, match="does not offer"):
        play(actions, shared=photo)


def test_another_app_runs_only_when_vouched_for():
    call = act("com.example.Ask", query="Hi", ShowWhenRun=False, AppIntentDescriptor={})
    data = shortcut(reply_of(call), show("{}", "reply"))
    with pytest.raises(Violation, match=r"com\.example\.Ask"):
        load_shortcut(data)
    trace = IPhone().run(load_shortcut(data, {"com.example.Ask": "query"}), bool, lambda *asked: " ".join(asked))
    assert trace.dialogs[0].text == "com.example.Ask Hi"


def notification():
    return act("notification", WFNotificationActionBody="Step")


BROKEN = {
    "does not know this action": [act("math")],
    "unknown key": [act("gettext", WFText="a")],
    "must be a WFTextTokenString": [WORD, act("gettext", WFTextActionText=attach(WORD))],
    "must be a WFTextTokenAttachment": [act("setvariable", WFVariableName="v", WFInput=tokens("{}", "w"))],
    "subject is blank": block("conditional", {"WFInput": attach("v"), "WFCondition": 100}),
    r"offsets \['\{2, 1\}'\]": [with_ranges("😀\ufffc", {"{1, 1}": reference("v")})],
    r"U\+FFFC": [act("gettext", WFTextActionText="\ufffc")],
    "no earlier action": [show("{}", WORD), WORD],
    "also carries": [WORD, WORD],
    "is named 'Text'": [WORD, show("{}", reference(WORD) | {"OutputName": "Word"})],
    "may not have run": [when("v", 100, [WORD], [show("{}", WORD)])],
    "out of a block": [block("repeat.count", {"WFRepeatCount": 1}, [WORD]), show("{}", WORD)],
    "outside its loop": [show("{}", "Repeat Index")],
    "never closed": when("v", 100, [])[:-1],
    "innermost": when("v", 100, [])[1:],
    "in order": block("choosefrommenu", {"WFMenuPrompt": "?", "WFMenuItems": ["A", "B"]}, {"WFMenuItemTitle": "B"}),
    "fewer branches": block("choosefrommenu", {"WFMenuPrompt": "?", "WFMenuItems": ["A"]}),
    "written explicitly": [act("count", Input=attach("v"))],
    "Characters": [act("count", Input=attach("v"), WFCountType="Characters")],
    "condition 4": when("v", 4, []),
    "before it is set": when("v", 101, []),
    "given a name": [WORD, act("previewdocument", WFInput=attach(WORD))],
    "charset": show("<p>é", name="a.html"),
    "no script": show('<meta charset="utf-8">a<script></script>', name="a.html"),
    "from outside": show('<meta charset="utf-8">a<img src="a.png">', name="a.html"),
    "screen is blank": show('<meta charset="utf-8"><title>a</title>', name="a.html"),
    "anything but a Picture": [WORD, act("extracttextfromimage", WFImage=attach(WORD))],
    "downloads it": [URL, act("properties.files", WFInput=attach(URL), WFContentItemPropertyName="File Extension")],
    "blank answer": [BOX, when(BOX, 100, [])],
    "Pattern must not hold a variable": [WORD, match(WORD, tokens("{}", WORD))],
    "Replace must not hold a variable": [WORD, replace(WORD, "a", tokens("{}", WORD))],
    "bare": [WORD, match(WORD, "{")],
    "out of range": [act("getitemfromlist", WFInput=attach("v"), WFItemSpecifier="Random Item")],
    "own calendar": [show("{}", dated("yyyy-MM-dd"))],
    "date field 'YYYY'": [show("{}", dated("YYYY"))],
    "localised": [show("{}", {"Type": "CurrentDate"})],
    r"\(gettext\): an app's output": [CALL, text("{}", CALL)],
    r"3 \(gettext\): an app's output": [store("raw", CALL), text("{}", "raw")],
    r"save\): an app's output": [store("raw", CALL), FETCHED, save(FETCHED)],
    r"conditional\): an app's output": [store("raw", CALL), when("raw", 100, [])],
    "ShowWhenRun": [chatgpt("Hi", ShowWhenRun=True)],
    "newChat": [chatgpt("Hi", newChat=False)],
    "temperature": [chatgpt("Hi", temperature=1)],
    "empty prompt": [chatgpt(tokens("{}", "unset"))],
    "left out": [act("askllm", WFLLMPrompt="Hi", WFGenerativeResultType="Text", WFLLMModel="ChatGPT")],
    "calls itself": [WORD, act("runworkflow", WFWorkflowName="A", WFInput=attach(WORD), WFWorkflow={"isSelf": True})],
    "from the clipboard": [ask("?", WFAskActionDefaultAnswer=tokens("{}", {"Type": "Clipboard"}))],
    r"setclipboard\): the input is empty": [act("setclipboard", WFInput=attach("unset"))],
    r"save\): the input is empty": [EMPTY, save(EMPTY)],
    "through a Text action": [WORD, save(WORD), FILE, match(FILE, "a")],
    "file picker": [WORD, save(WORD, WFAskWhereToSave=True)],
    "exists": [WORD, save(WORD), save(WORD, WFSaveFileOverwrite=False)],
    r"\.txt": [WORD, save(WORD, "a.md")],
    "folder": [WORD, save(WORD, "b/a.txt")],
    "after the result": [WORD, show("end"), COPY],
    "only one": [notification(), notification()],
    "still going": block("repeat.count", {"WFRepeatCount": 10**9}),
}


@pytest.mark.parametrize("rule", BROKEN)
def test_each_rule_names_itself_and_the_action(rule):
    with pytest.raises(Violation, match=rule) as caught:
        play(*BROKEN[rule])
    assert caught.value.action.startswith("action ")


@pytest.mark.parametrize(
    ("data", "rule"),
    [
        (b"AEA1", "property list"),
        (shortcut()[:-9], "property list"),
        (shortcut(WFWorkflowMinimumClientVersion="900"), "WFWorkflowMinimumClientVersion"),
        (shortcut(WFWorkflowImportQuestions=[{}]), "import questions"),
        (shortcut(WFWorkflowNoInputBehavior={}), "WFWorkflowNoInputBehavior"),
        (shortcut({"UUID": "beside the parameters", **WORD}), "nothing else"),
        (shortcut(show("{}", {"Type": "ExtensionInput"}), WFWorkflowHasShortcutInputVariables=False), "declare"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_file_as_a_whole(data, rule):
    with pytest.raises(Violation, match=rule):
        load_shortcut(data)
