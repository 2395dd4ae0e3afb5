"""The program as data for templates/runner/machine.js and driver.js, in a browser or any other JavaScript engine."""

from dataclasses import replace

from shortcutgen.ir import nodes as ir
from shortcutgen.ir.json import Json, blocks_json, values_json
from shortcutgen.language.wording import Language
from shortcutgen.plan.model import PERSON, Plan
from shortcutgen.program import deciding, keys, machine, memory, opening, pauses, replies
from shortcutgen.program.machine import Program
from shortcutgen.program.prompts import is_prompt
from shortcutgen.program.records import head, later, record
from shortcutgen.program.schedule import LAST_TRY, UNSENT, about_call, call_is
from shortcutgen.program.variables import CALL, DOCUMENT, LAST, LOG, OFFERS, QUESTION, REPLY, TEXTS
from shortcutgen.program.wording import isolated
from shortcutgen.spec.answering import ANSWERING
from shortcutgen.spec.model import LONGEST_LINK, Endpoint, Provider
from shortcutgen.targets.endpoints import endpoint_data

LONGEST_TEXT = 200_000  # Of a question or an answer. A browser stores about five million characters for a site.

# As a telephone number or a date is. In right-to-left text its groups would run backwards. Those of a range rightly do.
_GROUPED_NUMBER = r"(?:\+D+|[0\u0660\u06F0]D+[ -]D+|D+(?:[ -]D+){2})(?:[ -]D+)*".replace(
    "D", r"[0-9\u0660-\u0669\u06F0-\u06F9]"
)

# Set by driver.js.
_ATTACHED, _PROVIDER = ir.Var("attached"), ir.Var("provider")


def runner_data(program: Program) -> dict[str, object]:
    """What driver.js knows as `build`. It offers the whole roster, the council first."""
    council, project = program.council, program.project
    plans = [script.plan for script in program.scripts]
    return {
        "name": program.name,
        "program": program.build,
        "history": project.history,
        "subfolder": "" if project.is_first_language else program.language.code,
        "modes": [_mode(plan, program.language) for plan in plans],
        "answering": ANSWERING if len(plans) > len(program.plans) else None,
        "providers": list(map(_provider, sorted(program.roster, key=lambda provider: provider not in council))),
        "council": [provider.key for provider in council],
        "person": {"key": PERSON.key, "name": program.language.say("web.script.you")},
        "mostMessages": program.most_messages,
        "longestLink": LONGEST_LINK,
        "codeLength": replies.CODE_LENGTH,
        "groupedNumber": _GROUPED_NUMBER,
        "longestText": LONGEST_TEXT,
        "longestDocument": opening.LONGEST_DOCUMENT,
        "routines": _blocks(program) | _values(program),
    }


def endpoint_of(provider: Provider) -> Endpoint | None:
    """A page's policy cannot name an IPv6 address, so the same machine goes by its name."""
    return provider.api and replace(provider.api, url=provider.api.url.replace("://[::1]", "://localhost", 1))


def _provider(provider: Provider) -> dict[str, object]:
    web, api = provider.web, endpoint_of(provider)
    ways = {"url": web and web.url, "link": web and web.link, "api": api and endpoint_data(api)}
    return {"key": provider.key, "name": provider.name, "maker": provider.maker, **ways}


def _mode(plan: Plan, language: Language) -> dict[str, object]:
    mode = plan.mode
    inputs = [
        {**vars(given), "variable": opening.input_variable(place).name, "prompt": isolated(language, given.prompt)}
        for place, given in enumerate(mode.inputs)
    ]
    about, hint = isolated(language, mode.about), isolated(language, mode.hint)
    words = {"key": mode.key, "title": mode.title, "about": about, "hint": hint}
    slots = (*plan.slots, *plan.pauses)
    return words | {
        "inputs": inputs,
        "checksQuestion": plan.checks_question,
        "ways": [[slot.number for slot in slots if way.runs(slot.step)] for way in plan.ways],
        "disputed": "".join(map(record, deciding.findings([slot for slot in plan.slots if slot.points]))),
    }


def _blocks(program: Program) -> dict[str, Json]:
    context: dict[ir.Var, ir.Block] = {
        DOCUMENT: (opening.ADD_DOCUMENT,),
        _ATTACHED: (opening.ATTACH,),
        LAST: memory.CARRY,
    }
    blocks: dict[str, ir.Block] = {
        "begin": (*(ir.If(ir.filled(var), add) for var, add in context.items()), *program.begin(choosable=True)),
        "load": program.load,
        "next": (*program.choose_call, UNSENT),  # The page counts the messages itself.
        "clean": program.clean,
        "take": (*replies.TAKE, *program.read),
        "again": (),
        "box": program.box,
        "tell": pauses.TAKE,
        "count": (ir.append(LOG, ir.replace(_PROVIDER, keys.WHO.found, record(keys.ASKED(keys.WHO.written)))),),
        "skip": (replies.drop(keys.Why.SKIPPED),),
        "fail": (replies.drop(keys.Why.FAILED),),
        "name_model": (replies.NAME_MODEL,),
        "stop": replies.STOP,
        "finish": program.finish,
    }
    return blocks_json(blocks)


def _values(program: Program) -> dict[str, Json]:
    values: dict[str, ir.Expr | ir.Matches] = {
        "question_given": ir.filled(QUESTION),
        "shared_is_document": opening.LONG_SHARED,
        "document_too_long": opening.TOO_LONG,
        "plainly_follows": opening.IS_FOLLOW_UP,
        "without_plus": opening.WITHOUT_PLUS.value,
        "may_follow": opening.MAY_FOLLOW_UP,
        "last_has_document": ir.matches(LAST, head(keys.DOCUMENT)),
        "sees_document": ir.matches(
            ir.join(CALL, TEXTS, OFFERS),
            f"^{keys.SLOT.found} {later(keys.DOCUMENT)}{later(keys.SEES_QUESTION(keys.SLOT.again))}",
        ),
        "calling": ir.filled(CALL),
        "provider": about_call(keys.WHO.written),
        "label": machine.LABEL,
        "blind": machine.IS_BLIND,
        "awaits": call_is(keys.AWAITS),
        "paused": machine.IS_PAUSE,
        "put": pauses.BOX,
        "sees_question": machine.SEES_QUESTION,
        "needs_file": machine.NEEDS_FILE,
        "last_try": LAST_TRY,
        "prompt": program.prompt,
        "reply_given": ir.filled(replies.BARE_REPLY),
        "reply_is_prompt": is_prompt(REPLY),
        "reply_is_repeat": replies.is_repeat(REPLY),
        "coded": replies.CODED,
        "declined": replies.DECLINED,
        "council": machine.IS_COUNCIL,
        "lone": machine.IS_LONE,
        "text": program.text,
        "clipboard": machine.CLIPBOARD,
        "html": program.fragment if program.project.result == "html" else "",
        "memory": program.memory,
        "file": program.history_file,
    }
    return values_json(values)
