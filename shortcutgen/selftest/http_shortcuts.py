"""The probe for HTTP Shortcuts. Besides the program's statements, its steps use those of probe.js."""

from collections.abc import Sequence

from shortcutgen.ir.json import Json, block_json, value_json, values_json
from shortcutgen.ir.nodes import Block, Expr, If, Input, Now, Set, Show, Statement, Var, filled, join, matches, replace
from shortcutgen.ir.patterns import END
from shortcutgen.ir.patterns import exactly as literally
from shortcutgen.program.pasting import REFUSE_STALE, paste_box
from shortcutgen.program.variables import REPLY, SHARED
from shortcutgen.selftest import calls, journal
from shortcutgen.selftest.checks import CHECKS, SAMPLE, intact
from shortcutgen.selftest.dialogs import SCREEN, TYPED, ProbeDialogs
from shortcutgen.selftest.journal import JOURNAL, outcome, verdict
from shortcutgen.selftest.page import ACCENTS, sample_page
from shortcutgen.selftest.remedies import REPORT, Remedies, failed, write_report
from shortcutgen.spec.model import Project, Provider
from shortcutgen.targets.http_shortcuts.data import (
    HTML,
    as_shown,
    directing_value,
    providers_data,
    relay_phrases,
    relay_words,
)
from shortcutgen.targets.http_shortcuts.export import Export

_NAME, _FOUND = Var("name"), Var("found")
_LONG = replace(calls.LONG, "\n", SAMPLE * 6)  # Several variables' worth.
_REMEDIES: Remedies = {
    "http_shortcuts.remedy.altered": failed("store", "clipboard", "paste", "box", outcomes=["altered", "empty"]),
    "http_shortcuts.remedy.relaunch": failed("store", outcomes=["crashed"]),
    "http_shortcuts.remedy.files": failed("file.history"),
    "http_shortcuts.remedy.unopened": failed("open-short", "open-long", outcomes=["unopened", "crashed"]),
    "http_shortcuts.remedy.back": failed("back"),
    "android.remedy.old_chat": failed("open-short", "open-long", outcomes=["old-chat"]),
    "android.remedy.short_link": failed("open-short", outcomes=["pasted"]),
    "remedy.page": failed("page"),
    "android.remedy.import": failed("import"),
}

Steps = dict[str, list[Json]]


def http_shortcuts_probe(name: str, project: Project, council: Sequence[Provider]) -> bytes:
    language, dialogs = project.language, ProbeDialogs(project.language)
    steps = _own_steps()
    council = [provider for provider in council if provider.android and provider in project.council]
    for provider in council:
        steps |= _app_steps(provider, dialogs)
    steps |= _steps_with_a_person(name, dialogs) | {"file.history": _file_step(project.name, dialogs)}
    routines = {
        **values_json(relay_phrases(language, _NAME) | directing_value(language)),
        **{f"unopened {provider.key}": _run(*_unopened(provider)) for provider in council},
        **{f"step {step}": statements for step, statements in steps.items()},
        "start": _run(*_start(list(steps), council, dialogs)),
        "relaunched": _host("fetch", _FOUND.name) + _run(_is_same(_FOUND, _LONG)),
        "next": _run(journal.NEXT),
        "begin": _run(journal.BEGIN),
        "report": _run(*write_report(language, _REMEDIES))
        + _host("copy", REPORT)
        + _run(*dialogs.report(dialogs.say("http_shortcuts.more")), Show(SCREEN)),
    }
    data = {"providers": providers_data(council), "words": relay_words(language), "routines": routines}
    export = Export(name, [as_shown(language, dialogs.say("http_shortcuts.box"))])
    main = export.main("probe", ["http_shortcuts/probe"], data | {"folder": project.name, "resultType": HTML})
    return export.file([main])


def _run(*block: Statement) -> list[Json]:
    return block_json(block)


def _host(kind: str, *values: Expr) -> list[Json]:
    return [[kind, *map(value_json, values)]]


def _is_same(first: Expr, second: Expr) -> If:
    return verdict(matches(join(first, "|", second), rf"^([^|]*)\|\1{END}"), "altered")


def _start(steps: Sequence[str], council: Sequence[Provider], dialogs: ProbeDialogs) -> Block:
    heading = journal.heading("HTTP Shortcuts", council)
    listed = heading + journal.lines(steps, "waiting") + journal.lines(map(calls.code_step, council), "skipped")
    return (
        dialogs.consent(council, restart=(Set(JOURNAL, ""),)),
        If(
            matches(JOURNAL, rf"^{literally(heading)}\n"),
            otherwise=(Set(JOURNAL, listed + journal.lines(["share"], "untried")),),
        ),
        If(filled(SHARED), (journal.settle("share", "ok"),)),
    )


def _own_steps() -> Steps:
    """The interpreter brings its own hash, so there is none of the phone's to try."""
    return {
        **{step: _run(*block) for step, block in CHECKS.items() if step != "text.hash"},
        "store": _host("keep", _LONG) + _host("relaunch"),
        "clipboard": _host("copy", SAMPLE) + _host("read", TYPED.name) + _run(intact(TYPED)),
    }


def _unopened(provider: Provider) -> Block:
    """After a launch that ended while it opened this app."""
    short, long = f"open-short.{provider.key}", f"open-long.{provider.key}"
    return outcome("skipped"), journal.settle(short, "unopened"), journal.skip(calls.memory_step(provider), long)


def _file_step(folder: str, dialogs: ProbeDialogs) -> list[Json]:
    """With no folder mounted, the app would end the launch with an error."""
    write = _host("file", join(Now("yyyy-MM-dd HH-mm"), ".txt"), SAMPLE) + _run(outcome("ok"))
    answers: list[Json] = [
        [dialogs.say("http_shortcuts.folder.skipped"), _run(outcome("skipped"))],
        [dialogs.say("http_shortcuts.folder.ok"), write],
    ]
    return [["choose", dialogs.say("http_shortcuts.folder.prompt", folder=folder), answers]]


def _app_steps(provider: Provider, dialogs: ProbeDialogs) -> Steps:
    language, short, long = dialogs.language, f"open-short.{provider.key}", f"open-long.{provider.key}"
    arrival = _run(*dialogs.question("arrival", "ok", "pasted", "old-chat", "unopened", name=provider.name))
    box = paste_box(language.say("phone.android.box", name=provider.name), language)

    def call(ask: Block, *judge: Statement) -> list[Json]:
        return (
            _run(*ask, Set(_NAME, provider.name))
            + _host("visit", provider.key, calls.PROMPT)
            + _host("read", REPLY.name)
            + _run(REFUSE_STALE, If(filled(REPLY), otherwise=box), *judge)
        )

    return {
        calls.sum_step(provider): call(
            calls.ask_sum(language), calls.JUDGE_SUM, calls.judge_code(provider), calls.spare(provider, long)
        ),
        short: arrival,
        calls.memory_step(provider): call(calls.ask_memory(language), calls.JUDGE_MEMORY),
        long: arrival,
    }


def _steps_with_a_person(name: str, dialogs: ProbeDialogs) -> Steps:
    judge_page = dialogs.question("page", "ok", "altered", "failed", words=ACCENTS)
    return {
        "back": _run(*dialogs.question("http_shortcuts.back", "ok", "failed")),
        "paste": _host("copy", SAMPLE) + _run(Input(TYPED, dialogs.say("paste")), intact(TYPED)),
        "box": _run(Input(TYPED, dialogs.say("http_shortcuts.box"), default=SAMPLE), intact(TYPED)),
        "blank": _run(*dialogs.blank_box),
        "page": _run(Show(dialogs.say("http_shortcuts.page")))
        + _host("page", sample_page(name, dialogs))
        + _run(*judge_page),
        "scroll": _run(*dialogs.question("scroll", "ok", "failed")),
        "import": _run(*dialogs.question("import", "ok", "failed", "skipped")),
    }
