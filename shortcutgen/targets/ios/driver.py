"""The iPhone's driver.

iOS asks permission for each action, not for each kind of action. So every call and every write of a run goes through
one loop that holds one action per provider and one Save File, however many modes and steps there are.
"""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, nullcontext
from hashlib import sha256
from typing import assert_never

from shortcutgen.ir.nodes import Expr, If, Set, Stop, Var, filled, matches
from shortcutgen.ir.patterns import exactly
from shortcutgen.language.wording import Language
from shortcutgen.program import saved
from shortcutgen.program.machine import CLIPBOARD, IS_KEPT, IS_PAUSE, Program, file_stem
from shortcutgen.program.markup import without_markup
from shortcutgen.program.opening import REMINDER
from shortcutgen.program.pasting import paste_box
from shortcutgen.program.schedule import asks
from shortcutgen.program.variables import CALL, LAYOUT, LOG, OFFERS, PROMPTS, REPLY, REPORT, SAVED
from shortcutgen.program.wording import phrase
from shortcutgen.spec.model import ByHand, Intent, OwnShortcut, Provider, UseModel
from shortcutgen.targets.ios.lower import Reference, Shortcut, Tested, attachment, token_string, variable
from shortcutgen.targets.ios.sharing import reading_shared

_PATH, _PROMPT, _RAW, _SCREEN, _STRAY = Var("path"), Var("prompt"), Var("raw"), Var("screen"), Var("stray")
_FINISHED = Tested(variable(REPORT))


def shortcut(program: Program, title: str) -> Shortcut:
    out = Shortcut(title)
    if program.project.history:
        own = sha256(title.encode()).hexdigest()[:8]  # The same in every build, so that an update finds the file.
        _with_files(out, program, f"{file_stem(program.name)}-unfinished-{own}.txt")
    else:
        _without_files(out, program)
    return out


def _without_files(out: Shortcut, program: Program) -> None:
    _start(out, program)
    with _loaded(out, program), out.repeat(program.most_messages + 1):
        out.run(*program.next_call)
        with out.branch(filled(CALL)) as calling:
            _call(out, program)
            out.otherwise(calling)
            _finish(out, program)
            _show(out, program)


def _with_files(out: Shortcut, program: Program, state_file: str) -> None:
    out.store(SAVED, read_file(out, state_file))
    out.run(saved.REMEMBER)
    with out.branch(saved.UNFINISHED):
        _reopen(out, program)
    # A box that quoted the file would make the file a source of every question, and iOS would ask about that too.
    plus_hint = "\n\n" + program.language.say("phone.follow_up.sign")
    with out.branch(filled(LOG), holds=False), nullcontext() if program.menu else out.bound(REMINDER, plus_hint):
        _start(out, program)
    with _loaded(out, program):
        _calls_and_saves(out, program, state_file)


def _reopen(out: Shortcut, program: Program) -> None:
    """Takes up the unfinished run. One that cannot go on is kept as a file, and then shown."""
    out.run(*saved.reopen(program.build))
    with out.branch(filled(LOG)) as sound:
        out.run(*program.resume)
        out.otherwise(sound)
        out.run(Set(_STRAY, saved.stray_text(program.names)))
        save_file(out, program.stray_file, _STRAY)
        out.run(*saved.show_stray(_STRAY, program.language))


def _calls_and_saves(out: Shortcut, program: Program, state_file: str) -> None:
    state_path = out.value(state_file)
    out.store(_PATH, state_path)
    out.clear(REPORT)
    remember = Set(SAVED, program.memory)
    keep = Set(_PATH, program.history_file), Set(SAVED, _SCREEN if _is_plain(program) else program.text)
    if program.read:
        out.run(If(filled(REPLY), program.read))  # On resuming, the person may have pasted one.
    out.run(*program.choose_call, program.save)
    # After the calls come three passes, which save the last answer, the result and what a follow-up needs.
    with out.repeat(program.most_messages + 3):
        save_file(out, _PATH, SAVED)
        with out.branch(_FINISHED) as closing:
            with out.branch(matches(_PATH, f"^{exactly(state_file)}")):
                _show(out, program)  # Last, because a permission prompt that follows the result vanishes unanswered.
            out.store(_PATH, state_path)
            out.run(remember)
            out.otherwise(closing)
            with out.branch(filled(CALL)) as calling:
                _call(out, program)
                out.run(*program.next_call, program.save)
                out.otherwise(calling)
                _finish(out, program)
                out.run(If(IS_KEPT, keep, (remember,)))


@contextmanager
def _loaded(out: Shortcut, program: Program) -> Iterator[None]:
    """In a shortcut of one mode, that mode's constants are written where they are used and cost no action."""
    with ExitStack() as constants:
        for statement in program.load:
            match statement:
                case Set(var, str(text)) if var in (OFFERS, PROMPTS, LAYOUT):
                    constants.enter_context(out.bound(var, text))
                case _:
                    out.run(statement)
        yield


def _start(out: Shortcut, program: Program) -> None:
    wordless = Stop(program.language.say("phone.ios.wordless"))  # The person would believe that the models had seen it.
    with reading_shared(out, program.language, if_wordless=(wordless,)):
        # A mode's own icon knows the readers already, and a follow-up there has the same ones as before.
        out.run(*program.shared, *(() if program.menu else program.readers))
    out.run(*program.menu, *(program.readers if program.menu else ()), *program.start, *program.begin())


def _call(out: Shortcut, program: Program) -> None:
    if not program.most_pauses:
        _ask_model(out, program)
        return
    with out.branch(IS_PAUSE) as pausing:
        out.run(*program.pause)
        out.otherwise(pausing)
        _ask_model(out, program)


def _ask_model(out: Shortcut, program: Program) -> None:
    by_hand = [provider for provider in program.roster if isinstance(provider.ios, ByHand)]
    groups = [[provider] for provider in program.roster if provider not in by_hand] + ([by_hand] if by_hand else [])
    with out.bound(_PROMPT, out.value(program.prompt)):
        _dispatch(out, program, groups)
    out.run(*program.receive)


def _dispatch(out: Shortcut, program: Program, groups: Sequence[Sequence[Provider]]) -> None:
    group, *rest = groups
    if rest:
        with out.branch(asks(*group)) as block:
            _dispatch(out, program, [group])
            out.otherwise(block)
            _dispatch(out, program, rest)
    elif isinstance(group[0].ios, ByHand):
        ask_by_hand(out, group, program.asked, _PROMPT, program.language)
        out.run(*(program.clean if any(provider.markup for provider in group) else ()))
    else:
        ask_app(out, group[0], _PROMPT)


def ask_by_hand(out: Shortcut, providers: Sequence[Provider], name: Expr, prompt: Var, language: Language) -> None:
    """Copies the prompt and opens the chat of the provider that CALL names: its app, or else its website."""
    copy(out, prompt)
    for provider in providers:
        if provider.web:
            with out.branch(asks(provider)) if providers[1:] else nullcontext():
                out.ask_to("openurl", WFInput=attachment(out.address(provider.web.url)))
    out.run(*paste_box(phrase(language, "phone.by_hand", name=name), language))


def ask_app(out: Shortcut, provider: Provider, prompt: Var) -> None:
    """Sets REPLY. An app's output is read through a variable and a text action: used directly, it has ended runs."""
    out.store(_RAW, _app_action(out, provider, out.value(prompt)))
    raw = out.get("getvariable", "Variable", WFVariable=attachment(variable(_RAW)))
    with out.bound(_RAW, raw):
        out.store(REPLY, out.value(without_markup(_RAW)) if provider.markup else out.text_action(raw))


def _app_action(out: Shortcut, provider: Provider, prompt: Reference) -> Reference:
    match way := provider.ios:
        case Intent(identifier, prompt_key, output, parameters):
            return out.call(identifier, output, {**parameters, prompt_key: token_string(prompt)})
        case UseModel():
            return out.get("askllm", "Response", WFLLMPrompt=token_string(prompt), WFGenerativeResultType="Text")
        case OwnShortcut(name):
            return out.get("runworkflow", "Shortcut Result", WFWorkflowName=name, WFInput=attachment(prompt))
        case ByHand() | None:
            raise ValueError(f"{provider.name} has no action on an iPhone")
        case _:
            assert_never(way)


def _is_plain(program: Program) -> bool:
    return program.project.result == "text"


def _finish(out: Shortcut, program: Program) -> None:
    out.run(*program.finish, Set(_SCREEN, program.text if _is_plain(program) else program.page))
    copy(out, CLIPBOARD)


def _show(out: Shortcut, program: Program) -> None:
    out.quick_look(_SCREEN, "txt" if _is_plain(program) else "html")
    out.do("exit")


def copy(out: Shortcut, text: Expr) -> None:
    out.ask_to("setclipboard", WFInput=attachment(out.value(text)), WFLocalOnly=True)


def read_file(out: Shortcut, name: str) -> Reference:
    """From the Shortcuts folder of iCloud Drive. A missing file reads as empty."""
    return out.text_action(out.get("documentpicker.open", "File", WFGetFilePath=name, WFFileErrorIfNotFound=False))


def save_file(out: Shortcut, path: Expr, text: Var) -> None:
    out.ask_to(
        "documentpicker.save",
        WFInput=attachment(variable(text)),
        WFAskWhereToSave=False,
        WFFileDestinationPath=out.text(path),
        WFSaveFileOverwrite=True,
    )
