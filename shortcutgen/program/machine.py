"""A run as a state machine. A target translates its routines. A driver calls the apps and stores the state.

restore, resume      when SAVED holds something; `resume` only if LOG then holds a run
shared               when something was shared to the icon
menu, start, begin   unless LOG holds a run
load
next_call            then, while CALL is not empty: save and store SAVED, send the prompt, put the reply in REPLY,
                     clean, and receive. If IS_PAUSE, `pause` takes the place of all that follows the storing
finish               then show and copy the result, keep it if IS_KEPT, and store the memory in place of the state
"""

from collections.abc import Callable, Sequence
from functools import cached_property
from hashlib import sha256

from shortcutgen.ir.nodes import (
    Block,
    Choose,
    Expr,
    If,
    Input,
    Matches,
    Set,
    Statement,
    Stop,
    Var,
    filled,
    join,
    matches,
    replace,
)
from shortcutgen.ir.patterns import END, either, exactly
from shortcutgen.plan.model import Plan
from shortcutgen.program import (
    deciding,
    history,
    keys,
    memory,
    opening,
    pauses,
    reading,
    renderers,
    replies,
    saved,
    schedule,
    seats,
)
from shortcutgen.program.keys import ASKER, NO_SLOT, WHO
from shortcutgen.program.layout import without_document
from shortcutgen.program.markup import without_markup
from shortcutgen.program.parts import Part
from shortcutgen.program.prompts import PROMPT_OF_THE_CALL
from shortcutgen.program.readers import READERS, Readers, readers_of, telling
from shortcutgen.program.records import escape, later, literal, record, record_of, record_start, trailer, unescape
from shortcutgen.program.report import report
from shortcutgen.program.script import Script, names, reading_constants, report_constants
from shortcutgen.program.signs import OPENS
from shortcutgen.program.variables import (
    CALL,
    CONTEXT,
    LAYOUT,
    LEFT_OUT,
    LOG,
    MODE,
    OFFERS,
    PROMPTS,
    QUESTION,
    REPLY,
    REPORT,
    SHARED,
    TEXTS,
)
from shortcutgen.spec.answering import ANSWERING
from shortcutgen.spec.model import Project, Provider

_HINT = Var("hint")


def _has(kind: Part) -> Matches:
    return matches(REPORT, exactly(f"{OPENS}{kind};"))


IS_COUNCIL, IS_LONE = _has(Part.COUNCIL), _has(Part.LONE)
IS_KEPT, IS_PAUSE = history.IS_KEPT, pauses.IS_PAUSE
CLIPBOARD = Var("copy")  # The short result, as a message for a relative.
LABEL = unescape(schedule.of_call(keys.LABEL(keys.SLOT.again), OFFERS))  # Of the current call's step.
IS_BLIND, SEES_QUESTION = schedule.call_is(keys.BLIND), schedule.call_is(keys.SEES_QUESTION)
NEEDS_FILE = matches(
    join(CALL, TEXTS, OFFERS), f"^{keys.SLOT.found} {later(keys.ATTACHED)}{later(keys.SEES_QUESTION(keys.SLOT.again))}"
)


def file_stem(name: str) -> str:
    """The name as it starts a file's name on a phone: without invisible characters, such as an emoji's joiners."""
    return "".join(filter(str.isprintable, name)).strip()


class Program:
    def __init__(self, project: Project, scripts: Sequence[Script], roster: Sequence[Provider]) -> None:
        self.project, self.scripts, self.roster = project, scripts, roster
        self.name, self.language, self.council = project.name, project.language, scripts[0].plan.council
        self._all_plans = [script.plan for script in scripts]
        self.plans = [plan for plan in self._all_plans if plan.mode.key != ANSWERING]  # Those in the menu.
        self._follow_ups = opening.FollowUps(self.plans, self.language, history=project.history)
        self.names = names(roster)
        self.most_pauses = max(len(plan.pauses) for plan in self._all_plans)  # In one run.

    @cached_property
    def build(self) -> str:
        """The build's identity. A saved run goes on only in a build with the same one.

        It hashes the nodes' `repr`, so renaming a node's class or field changes it, as does any change to a pattern.
        """
        modes = [(script.plan.mode.key, script.offers, script.prompts) for script in self.scripts]
        return sha256(
            repr((self.name, modes, replies.TAKE, self.read, schedule.NEXT_CALL, self.prompt)).encode()
        ).hexdigest()[:8]

    @property
    def most_messages(self) -> int:
        """A bound on the calls of one launch, with its pauses."""
        return max(schedule.most_messages(plan) + len(plan.pauses) for plan in self._all_plans)

    def plan_of(self, mode: str) -> Plan:
        """The plan for a value of MODE. An empty one means the first."""
        return next((script.plan for script in self.scripts if script.plan.mode.key == mode), self.plans[0])

    # Before the first call

    @property
    def restore(self) -> Block:
        return saved.restore(self.build, self.names, self.language, opening.remind(self.language, "offer"))

    @property
    def restore_without_reminder(self) -> Block:
        """As `restore`, for a target whose question box has fixed words and so cannot quote the last question."""
        return saved.restore(self.build, self.names, self.language)

    @property
    def resume(self) -> Block:
        usual = saved.resume(self.asked, (*self.clean, *self.receive), self.language)
        return self.unless_paused((usual,), (pauses.resume(self.language),))

    @property
    def shared(self) -> Block:
        return opening.shared(self.language)

    @property
    def menu(self) -> Block:
        """Sets MODE. With one mode there is nothing to choose."""
        options = tuple((plan.mode.title, (Set(MODE, plan.mode.key),)) for plan in self.plans)
        entry = (self._follow_ups.entry(options),) if self.project.history else ()
        return (Choose(self.language.say("phone.menu"), (*options, *entry)),) if options[1:] else ()

    @property
    def readers(self) -> Block:
        """Sets READERS to the question box's words on who will be sent a document in this MODE."""
        return self._telling(lambda plan: readers_of(plan, self.language))

    def readers_among(self, names: Expr) -> Block:
        """As `readers`, where the person chooses the council."""
        return self._telling(lambda _plan: Readers("", names))

    def _telling(self, readers: Callable[[Plan], Readers]) -> Block:
        alike: dict[tuple[Readers, bool], list[Script]] = {}
        for script in self.scripts:
            alike.setdefault((readers(script.plan), script.plan.checks_question), []).append(script)
        blocks = (
            self._only_in(scripts, *telling(who, self.language, history=self.project.history, replaces=not checks))
            for (who, checks), scripts in alike.items()
        )
        return sum(blocks, ())

    @property
    def start(self) -> Block:
        """Asks for the question and the mode's inputs, or stops."""
        say = self.language.say
        usual = say("phone.question")
        hinted = self._each(lambda script: (Set(_HINT, script.plan.mode.hint),) if script.plan.mode.hint else ())
        reminder = opening.REMINDER if self.project.history else ""
        checking = [script for script in self.scripts if script.plan.checks_question]
        return (
            *((Set(_HINT, usual), *hinted) if hinted else ()),
            *self._only_in(checking, *opening.text_to_check(self.language)),
            Input(QUESTION, join(_HINT if hinted else usual, opening.ASIDE, READERS, reminder), default=SHARED),
            self._follow_ups.after_question,
            If(filled(QUESTION), otherwise=(Stop(say("phone.blank")),)),
            *self._each(lambda script: opening.ask_inputs(script.plan.mode, self.language)),
        )

    @property
    def carry(self) -> Block:
        """For a driver that does without `start`: makes the question a follow-up of LAST. It may change MODE."""
        return self._follow_ups.carry

    def begin(self, *, choosable: bool = False) -> Block:
        """A new run of MODE on QUESTION and CONTEXT; if the council is `choosable`, without those in LEFT_OUT."""
        log = record_of(keys.MODE, MODE if self.scripts[1:] else self.plans[0].mode.key)
        if choosable:
            log = join(log, replace(LEFT_OUT, f"{WHO.found} ", record(keys.OUT(WHO.written))))
        holding = any(plan.reserves for plan in self.plans)
        shuffled = [script for script in self.scripts if script.plan.voiced]
        in_order = [s for s in self.scripts if not s.plan.voiced and any(slot.subject for slot in s.plan.slots)]
        return (
            *self._each(lambda script: opening.add_inputs(script.plan.mode)),
            Set(TEXTS, join(record_start(keys.QUESTION), escape(QUESTION), trailer(NO_SLOT, ASKER), CONTEXT)),
            Set(LOG, log),
            *self._each(lambda script: deciding.begin(script.plan, self.roster)),
            *self._only_in(shuffled, seats.deal(self.roster, shuffled=True, holding=holding)),
            *self._only_in(in_order, seats.deal(self.roster, shuffled=False, holding=holding)),
        )

    @property
    def load(self) -> Block:
        constants = self._each(lambda s: (Set(OFFERS, s.offers), Set(PROMPTS, s.prompts), Set(LAYOUT, s.layout)))
        return *constants, *self._each(lambda script: reading.number_own_texts(script.plan)), reading.NUMBER_DOCUMENT

    # Each call

    @cached_property
    def read(self) -> Block:
        """Reads the latest reply, if it is unread. For a driver that takes two replies with no `next_call` between."""
        return reading.read(self._all_plans, "".join(reading_constants(self.project, self.roster)))

    @property
    def next_call(self) -> Block:
        return *self.read, *self.choose_call

    @property
    def choose_call(self) -> Block:
        """Sets CALL, counts its message and seals the state. No reply may be unread."""
        noted = self.unless_paused((schedule.ASKING,), (schedule.note(schedule.UNDER_WAY),))
        return Set(CALL, schedule.NEXT_CALL), *noted, saved.seal(self.build)

    @property
    def save(self) -> Set:
        """Sets SAVED."""
        return saved.save(self.language.say("phone.unfinished", name=self.name) + "\n\n")

    @property
    def prompt(self) -> Expr:
        return PROMPT_OF_THE_CALL

    @property
    def asked(self) -> Expr:
        """The name of the provider that the current call goes to."""
        return schedule.of_call(keys.PROVIDER_NAME(WHO.again), self.names)

    @property
    def clean(self) -> Block:
        """Take the markup out of REPLY, where its provider is known to send any."""
        marked = [provider for provider in self.roster if provider.markup]
        return (If(schedule.asks(*marked), (Set(REPLY, without_markup(REPLY)),)),) if marked else ()

    @property
    def receive(self) -> Block:
        return replies.receive(self.asked, self.language)

    @property
    def box(self) -> Block:
        """Sets `pauses.BOX` to what the person is asked."""
        return pauses.compose(self._all_plans, self._report_constants, self.language) if self.most_pauses else ()

    @property
    def pause(self) -> Block:
        return (*self.box, *pauses.ask(self.language), *pauses.TAKE) if self.most_pauses else ()

    def unless_paused(self, usual: Block, paused: Block) -> Block:
        """`paused` if the call is a pause, and else `usual`. A program without pauses leaves the test out."""
        return (If(IS_PAUSE, paused, usual),) if self.most_pauses else usual

    # After the last call

    @property
    def finish(self) -> Block:
        """Sets REPORT and CLIPBOARD."""
        made = report(self._all_plans, self._report_constants, self.language)
        return *made, Set(CLIPBOARD, renderers.as_copy(REPORT, self.language))

    @cached_property
    def _report_constants(self) -> str:
        return "".join(report_constants(self.project, self.roster, self._all_plans))

    @cached_property
    def records(self) -> Expr:
        """What the result is made of, with names in place of labels."""
        return seats.with_names(join(TEXTS, LOG, OFFERS, self._report_constants))

    @property
    def text(self) -> Expr:
        if self.project.shows_records:
            return self.records
        return renderers.as_text(REPORT, self.language)

    @property
    def text_without_document(self) -> Expr:
        return renderers.as_text(without_document(REPORT, self.language), self.language)

    @property
    def page(self) -> Expr:
        return renderers.as_page(REPORT, self.language, self.name)

    @property
    def fragment(self) -> Expr:
        return renderers.as_fragment(REPORT, self.language)

    @property
    def simple_html(self) -> Expr:
        return renderers.as_simple_html(REPORT, self.language)

    @property
    def memory(self) -> Expr:
        """What a follow-up needs. With history on, it is stored where the unfinished run was."""
        heading = self.language.say("phone.memory", name=self.name) + "\n\n"
        if not self.most_pauses:
            return memory.remembered(heading, self.names)
        person = record(keys.PROVIDER_NAME(ASKER), literal(self.language.say("frame.person")))
        return memory.remembered(heading, self.names + person, pauses.TEXTS_WITH_TOLD)

    @property
    def history_file(self) -> Expr:
        return history.file_name(file_stem(self.name))

    @property
    def stray_file(self) -> Expr:
        """The name under which a run that cannot go on is kept, before the next question takes its place."""
        return history.stray_file_name(file_stem(self.name))

    def _each(self, block: Callable[[Script], Block]) -> Block:
        return sum((self._only_in([script], *block(script)) for script in self.scripts), ())

    def _only_in(self, scripts: Sequence[Script], *block: Statement) -> Block:
        if not scripts or not block:
            return ()
        if len(scripts) == len(self.scripts):
            return block
        if self.scripts[0] in scripts:  # It is also the one that is run while MODE is empty.
            return (If(_is_one_of([script for script in self.scripts if script not in scripts]), otherwise=block),)
        return (If(_is_one_of(scripts), block),)


def _is_one_of(scripts: Sequence[Script]) -> Matches:
    return matches(MODE, f"^{either(*(script.plan.mode.key for script in scripts))}{END}")
