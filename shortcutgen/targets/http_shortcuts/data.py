"""What the scripts in templates/http_shortcuts know as `build`."""

from collections.abc import Iterator, Sequence

from shortcutgen.ir import nodes as ir
from shortcutgen.ir.interpreter import Interpreter
from shortcutgen.ir.json import Json, blocks_json, values_json
from shortcutgen.language.wording import Language
from shortcutgen.program import keys, machine, opening, replies, saved
from shortcutgen.program.direction import directed, enclosed, enclosed_wording
from shortcutgen.program.machine import Program
from shortcutgen.program.pasting import REFUSE_STALE
from shortcutgen.program.readers import READERS
from shortcutgen.program.records import head, later
from shortcutgen.program.schedule import LAST_TRY, THIS_CALL, TRIES, UNSENT, about_call
from shortcutgen.program.variables import CALL, LAST, LOG, MODE, MODEL, REPLY, SAVED, SEAL, SHARED
from shortcutgen.program.wording import phrase, start_of
from shortcutgen.spec.model import Provider
from shortcutgen.targets.endpoints import endpoint_data
from shortcutgen.targets.http_shortcuts.layouts import in_snippets

REQUESTS = {name: f"+{name}" for name in ("file", "result", "share", "more")}  # What an icon asks for, if no mode.
HTML = "text/html"

_NAME = "{name}"  # In `lists`, which has the form of a list of each length.
_SHOWN = ir.Var("shown")
_ANSWERED = ir.matches(ir.join(CALL, LOG), f"^{THIS_CALL}{later(keys.GOT(keys.SLOT.again, keys.WHO.again))}")


def providers_data(providers: Sequence[Provider]) -> list[dict[str, object]]:
    return [
        {
            "key": provider.key,
            "name": provider.name,
            "app": (app := provider.android)
            and {"package": app.package, "link": app.link, "longestLink": app.longest_link, "share": app.share},
            "website": provider.web.url if provider.web else app and app.link,
            "api": provider.api and endpoint_data(provider.api),
        }
        for provider in providers
    ]


def relay_words(language: Language) -> dict[str, str]:
    return {
        **{key: language.say(f"phone.http_shortcuts.{key}") for key in ("filled", "empty")},
        **{key: language.say(f"phone.android.{key}") for key in ("next", "options")},
    }


def relay_phrases(language: Language, name: ir.Expr, about: ir.Expr = "") -> dict[str, ir.Expr]:
    """The dialog that waits while the app of this name has a prompt, for each way in. `about` ends it."""
    holes = {"name": name, "next": language.say("phone.android.next")}
    ways = {way: phrase(language, f"http_shortcuts.at_{way}", **holes) for way in ("website", "myself")}
    ways["app"] = phrase(language, "phone.android.steps", name=name)
    waiting = phrase(language, "phone.android.waiting", name=name)
    return {way: ir.join(steps, about) for way, steps in ways.items()} | {"waiting": waiting}


def directing_value(language: Language) -> dict[str, ir.Expr]:
    """For every text of a dialog. The app lays its lines out in its own direction, whatever they start with."""
    return {"directed": enclosed_wording(_SHOWN) if language.direction == "rtl" else enclosed(_SHOWN)}


def as_shown(language: Language, message: str) -> str:
    return Interpreter({_SHOWN: message}).value(directing_value(language)["directed"])


def box_messages(program: Program) -> list[str]:
    """Of the boxes whose words are known beforehand: the question's, the modes' inputs' and a pasted answer's."""
    say = program.language.say
    hints = [plan.mode.hint or say("phone.question") for plan in program.plans]
    reminding = (f"{hint}\n\n{say('phone.follow_up.sign')}" for hint in hints if program.project.history)
    pasting = (say("phone.resume.box", name=provider.name) for provider in program.roster)
    messages = dict.fromkeys((*hints, *reminding, *_fixed_prompts(program.start), *pasting))
    return [as_shown(program.language, message) for message in messages]


def _fixed_prompts(block: ir.Block) -> Iterator[str]:
    for statement in block:
        if isinstance(statement, ir.Input) and isinstance(statement.prompt, str):
            yield statement.prompt
        elif isinstance(statement, ir.If):
            yield from _fixed_prompts((*statement.then, *statement.otherwise))


def council_data(program: Program) -> dict[str, object]:
    project, council = program.project, program.council
    snippets: dict[str, int] = {}
    blocks = {name: in_snippets(block, snippets) for name, block in _blocks(program).items()}
    return {
        "providers": providers_data(sorted(program.roster, key=lambda provider: provider not in council)),
        "council": [provider.key for provider in council],
        "lists": [project.language.listed([_NAME] * count) for count in range(1, len(program.roster) + 1)],
        "history": project.history,
        "modes": [plan.mode.key for plan in program.plans],
        "requests": REQUESTS,
        "resultType": HTML if project.result == "html" else "text/plain",
        "tries": TRIES,
        "weighty": [program.language.say(f"phone.{key}") for key in ("doubt.use", "follow_up.yes")],
        "words": _words(program),
        "snippets": list(snippets),
        "routines": blocks | values_json(_values(program)) | values_json(_phrases(program)),
    }


def _blocks(program: Program) -> dict[str, Json]:
    remind = ir.If(ir.filled(LAST), (opening.remind(program.language, "sign"),))  # In words that a box can have.
    blocks: dict[str, ir.Block] = {
        "restore": (ir.If(ir.filled(SAVED), program.restore_without_reminder), remind),
        "resume": program.resume,
        "shared": program.shared,
        "menu": program.menu,
        "start": (*program.readers_among(ir.Var("ticked")), *program.start),
        "attach": (opening.ATTACH,),
        "begin": program.begin(choosable=True),
        "load": program.load,
        "next": (*program.next_call, program.save),
        "clean": (REFUSE_STALE, *program.clean),
        "name_model": (ir.If(_ANSWERED, (ir.If(ir.filled(MODEL), (replies.NAME_MODEL,)),)),),
        "receive": program.receive,
        "pause": program.pause,
        "unsent": (UNSENT,),
        "skip": (replies.UNANSWERED, replies.drop(keys.Why.SKIPPED)),
        "finish": program.finish,
    }
    return blocks_json(blocks)


def _values(program: Program) -> dict[str, ir.Expr | ir.Matches]:
    project = program.project
    return {
        "is_memory": saved.FINISHED,
        "running": ir.filled(LOG),
        "calling": ir.filled(CALL),
        "paused": machine.IS_PAUSE,
        "call": CALL,
        "last_try": LAST_TRY,
        "mode": MODE,
        "shared_is_long": opening.LONG_SHARED,
        "provider": about_call(keys.WHO.written),
        "needs_file": machine.NEEDS_FILE,
        "prompt": program.prompt,
        "reply_given": ir.filled(REPLY),
        "reply_start": start_of(REPLY),
        "reply_is_repeat": replies.is_repeat(REPLY),
        "coded": replies.CODED,
        "in_doubt": replies.IN_DOUBT,
        "kept": machine.IS_KEPT,
        "result": program.page if project.result == "html" else enclosed(program.text),
        "text": program.text,
        "text_alone": program.text_without_document,
        "enclosed": enclosed(_SHOWN),
        "clipboard": machine.CLIPBOARD,
        "memory": program.memory if project.history else "",
        "file": program.history_file,
        "seal": SEAL,
        "follows_up": ir.matches(SAVED, head(keys.THREAD)),
        "title": _title(saved.ASKED),
        "stray": directed(saved.stray_text(program.names)),
        "stray_file": program.stray_file,
        "stray_title": _title(saved.STRAY_QUESTION),
    }


def _title(question: ir.Expr) -> ir.Expr:
    """In the list of the history."""
    return ir.join(ir.Now("yyyy-MM-dd HH:mm"), "\n", start_of(ir.replace(question, r"\s+", " "), 80))


def _phrases(program: Program) -> dict[str, ir.Expr]:
    language, name = program.language, program.asked
    about = ir.join("\n\n", phrase(language, "phone.android.about", question=start_of(saved.ASKED)))
    relay = relay_phrases(language, name, about)
    step = phrase(language, "http_shortcuts.step", step=machine.LABEL)  # One app may be asked twice in a row.
    so_far = saved.stray_text(program.names)
    return {
        **relay,
        **directing_value(language),
        "waiting": ir.join(relay["waiting"], "\n", step),
        **{key: phrase(language, f"phone.android.{key}", name=name) for key in ("blank", "repeat")},
        "unopened": phrase(language, "http_shortcuts.unopened", name=name),
        "stuck": ir.join(language.say("http_shortcuts.stuck"), "\n\n", directed(so_far)),
        "unboxed": ir.join(phrase(language, "http_shortcuts.unboxed", start=start_of(SHARED)), READERS),
    }


def _words(program: Program) -> dict[str, str]:
    language, say = program.language, program.language.say
    return {
        **language.table("http_shortcuts")["words"],
        **relay_words(language),
        **{key: say(f"phone.android.{key}") for key in ("uncopied", "none", "anyway", "not_yet", "attach", "show")},
        **{key: say(f"web.page.{key}") for key in ("history", "delete")},
        **{key: say(f"phone.http_shortcuts.{key}") for key in ("no", "unkept", "no_result")},
        "mount": say("http_shortcuts.words.mount", folder=program.name),
        "follow_up": say("web.script.a_follow_up"),
        "menu": say("phone.menu"),
        "without": say("phone.resume.without"),
    }
