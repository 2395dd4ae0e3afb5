"""What the result says in the program's own voice. Each claim is a stencil over the log: no model has a say in it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from babel.numbers import format_decimal

from shortcutgen.plan.model import Plan, Reading, Slot
from shortcutgen.program import keys
from shortcutgen.program.deciding import when_due
from shortcutgen.program.keys import ASKER, FILE, NO, YES, Key, Keys, Tally, Who, Why, Word, tally_of
from shortcutgen.program.parts import Part, part
from shortcutgen.program.records import literal
from shortcutgen.program.stencils import choice, fact, insert, tally, unless, when, when_all, when_any, when_none
from shortcutgen.program.tags import WRITTEN, Tag
from shortcutgen.program.wording import isolated, worded
from shortcutgen.spec.model import EACH, Project, Provider
from shortcutgen.stats.witnesses import n_eff

Flagged = Sequence[tuple[Key[Tally], str]]  # Texts, each of which counts if there is a record with its key.


class Author(NamedTuple):
    """Someone who may have answered a slot."""

    who: Who
    name: str


def authors(slot: Slot, roster: Sequence[Provider]) -> list[Author]:
    if slot.role == EACH:
        return [Author(provider, literal(provider.name)) for provider in roster]
    who = fact(keys.BY(slot))
    return [Author(who, insert(keys.PROVIDER_NAME(who)))]


def found(tag: Tag, slot: Slot, who: Who) -> Key[Tally]:
    """The reply holds an item with this tag. The key has no `stencils.fact` in it, so `tally` can count it."""
    return keys.FOUND_BY(Word(tag), slot, who) if slot.role == EACH else keys.FOUND(Word(tag), slot)


def when_read(slot: Slot, who: Who, read: str, unread: str) -> str:
    """`read` if the reply held at least one known tag, and else `unread`."""
    return when_none([found(tag, slot, who) for tag in WRITTEN], unread, read)


def figure(project: Project, count: int) -> str:
    """The sentence that says how many independent opinions `count` agreeing blind answers are worth, by ρ.

    The model behind an endpoint can be changed on the phone, so no measurement is known to be of that one.
    """
    measured = project.rho_measured and not any(provider.api for provider in project.council)
    opinions = format_decimal(round(n_eff(count, project.rho or 0), 1), locale=project.language.locale)
    return project.language.say(f"result.top.{'measured' if measured else 'estimated'}", opinions=opinions)


class Claims:
    def __init__(self, project: Project, plan: Plan, roster: Sequence[Provider]) -> None:
        self.project, self.plan, self.roster, self.language = project, plan, roster, project.language
        # Slots that several models may answer, each from the very same prompt and having seen no answer.
        firsts = (slot for slot in plan.slots if not slot.quotes and plan.alike(slot)[0] is slot)
        self._alike = [slot for slot in firsts if slot.role == EACH or len(plan.alike(slot)) > 1]
        self._judges = [(slot, author) for slot in plan.slots if slot.points for author in authors(slot, roster)]
        self._first_turns = [slot for slot in plan.slots if slot.continues and not slot.continues.continues][:2]
        # Who had which role needs saying only if the other lines would leave some slot unmentioned.
        explained = {other for slot in self._alike for other in plan.alike(slot)}
        explained |= {other for slot in plan.slots if slot.points for other in (slot, slot.subject) if other}
        self._called_in = [slot for slot in plan.slots if slot.breaks_tie]
        explained.update(self._called_in, plan.put_to_person)
        self._roles_needed = not explained.issuperset(plan.slots)
        self._answered = tally(map(keys.ANSWERED, roster))

    def top(self) -> str:
        """Whether it was a council, who did what, and what went wrong."""
        lone = part(Part.TITLE, self._say("top.lone_title")) + self._line("top.lone", name=self._names(keys.ANSWERED))
        failures = [keys.LOST(Word(why)) for why in (Why.EMPTY, Why.DECLINED, Why.FAILED)]
        none = part(Part.TITLE, self._say("top.none_title")) + when_none(failures, "", self._line("top.none"))
        return "".join(
            [
                when(keys.MANY(self._answered), part(Part.COUNCIL, self._council())),
                when(keys.ONE(self._answered), part(Part.LONE, lone)),
                when(keys.NONE(self._answered), part(Part.SILENCE, none)),
                *map(self._missing, self.roster),
                when(keys.STOP, self._line("top.stopped" if self.project.attended else "top.cut", Part.MISSING)),
                when(keys.MANY(self._answered), self._undone()),
                *map(self._doubts, self.roster),
            ]
        )

    def cautions(self) -> str:
        """What the reader should make of the answers and their agreement. It stands beside what they agree on."""
        worth = self.when_sound("".join(map(self._worth, self._alike))) + self._if_any_apart("", self._saw())
        council = [
            when_all(list(map(keys.DONE, self._first_turns)), self._roles()) if self._first_turns else "",
            *(self._own_objection(slot) for slot in self.plan.slots if slot.reading is Reading.COMPARISON),
            choice(keys.THREAD, self._line("top.follow_up", Part.CAUTION), worth),
            *self._makers(),
        ]
        cuts = {"answers_cut": keys.ANSWERS_CUT, "questions_cut": keys.QUESTIONS_CUT}
        return part(
            Part.CAUTIONS,
            when(keys.MANY(self._answered), *council),
            *(when(key, self._line(f"top.{name}", Part.CAUTION)) for name, key in cuts.items()),
            when(keys.RECOGNISED(ASKER), self._line("document.text_recognised", Part.CAUTION)),
            when(keys.DOCUMENT, *self._document()),
        )

    def _saw(self) -> str:
        """The caution that a model saw another's words. If all that a step quotes may be skipped, one must be done."""
        line = self._line("top.saw", Part.CAUTION)
        quoting = [slot for slot in self.plan.slots if slot.quotes]
        sure = [slot for slot in quoting if any(quote.sure for quote in slot.quotes)]
        perhaps = "".join(
            when(keys.DONE(slot), when_none([keys.DONE(quote.slot) for quote in slot.quotes], "", line))
            for slot in quoting
            if slot not in sure
        )
        return when_none(list(map(keys.DONE, sure)), perhaps, line) if sure else perhaps

    def when_sound(self, sound: str, otherwise: str = "") -> str:
        """`sound` unless a reply that lacked its code, or that repeats another, was used without a person's consent."""
        unasked = [] if self.project.attended else list(map(keys.EVER_UNCODED, self.roster))
        return when_none([keys.REPEATED(Tally("")), *unasked], sound, otherwise)

    def receipt(self, version: str) -> str:
        """The bookkeeping. Only a council's is called a receipt."""
        pasted = self._line("details.pasted", names=self._names(keys.PASTED))
        by_hand = when_none(list(map(keys.PASTED, self.roster)), "", pasted)
        council = "" if self._roles_needed else self._roles()
        if all(slot.reading is Reading.COMPARISON for slot in self.plan.slots if slot.quotes):
            council += unless(keys.THREAD, self._if_any_apart(self._line("details.apart"), ""))
        title = choice(keys.MANY(self._answered), self._say("details.title"), self._say("details.details"))
        lines = [
            when(keys.MANY(self._answered), council),
            by_hand if self.project.attended else "",
            *self._models(),
            when(keys.ATTACHED, self._line("details.attached")),
            self._line("details.spent", number=insert(keys.SPENT)),
            self._line("details.stamp", mode=literal(self.plan.mode.title), date=self.date, version=version),
        ]
        return part(Part.FOLD, part(Part.HANDLE, title), part(Part.RECEIPT, *lines))

    @property
    def date(self) -> str:
        return isolated(self.language, insert(keys.NOW))

    def _models(self) -> Iterator[str]:
        for slot in self.plan.slots:
            for who, name in authors(slot, self.roster):
                model = insert(keys.MODEL(slot, who))
                line = self._line("details.model", name=name, step=literal(slot.label), model=model)
                yield when(keys.GOT(slot, who), when(keys.MODEL(slot, who), line))

    def _say(self, key: str, **holes: str) -> str:
        return worded(self.language, f"result.{key}", **holes)

    def _line(self, key: str, kind: Part = Part.CLAIM, **holes: str) -> str:
        return part(kind, self._say(key, **holes))

    def _listed(self, entries: Flagged) -> str:
        """As "A, B and C": the separator after each depends on how many of the rest count."""
        two, middle, _ = map(literal, self.language.list_separators)
        listed = []
        for position, (key, text) in enumerate(entries, 1):
            rest = tally(flag for flag, _ in entries[position:])
            listed.append(when(key, text, when(keys.ONE(rest), two) + when(keys.MANY(rest), middle) if rest else ""))
        return "".join(listed)

    def _names(self, having: Keys[Tally, Who], among: Sequence[Provider] = ()) -> str:
        return self._listed([(having(provider), literal(provider.name)) for provider in among or self.roster])

    def _names_in(self, having: Keys[Tally, keys.Where, Who], slot: Slot) -> str:
        return self._listed([(having(slot, provider), literal(provider.name)) for provider in self.roster])

    def _council(self) -> str:
        roles = self._roles() if self._roles_needed else ""
        if self._first_turns:
            speakers = (authors(slot, self.roster)[0].name for slot in self._first_turns)
            argued = self._line("top.argued", names=literal(self.language.list_separators.two).join(speakers))
            roles = when_all(list(map(keys.DONE, self._first_turns)), argued, roles)
        judged = (self._judged(*judge) for judge in self._judges)
        return "".join([roles, *map(self._apart, self._alike), *judged, *map(self._tie_break, self._called_in)])

    def _tie_break(self, slot: Slot) -> str:
        """Who broke the tie. It is called a fresh opinion only if that model had not answered, and in no follow-up."""

        def line(provider: Provider) -> str:
            fresh, following, again = (
                self._line(f"top.called_in.{key}", name=literal(provider.name)) for key in ("fresh", "too", "again")
            )
            before = [keys.GOT(other, provider) for other in self.plan.slots if slot not in (other, *other.awaits)]
            return when(keys.GOT(slot, provider), when_none(before, choice(keys.THREAD, following, fresh), again))

        return "".join(map(line, self.roster))

    def _roles(self) -> str:
        """A line for each model, with every role that it had. The turns of a debate belong to its persona."""

        def line(provider: Provider) -> str:
            slots = (slot for slot in self.plan.slots if not slot.continues)
            roles = [(keys.GOT(slot, provider), literal(slot.persona or slot.label)) for slot in slots]
            return self._line("top.roles", name=literal(provider.name), roles=self._listed(roles))

        return "".join(when(keys.ANSWERED(provider), line(provider)) for provider in self.roster)

    def _several(self, slot: Slot) -> Key[Tally]:
        return keys.MANY(tally(keys.ALIKE(slot, provider) for provider in self.roster))

    def _if_any_apart(self, then: str, otherwise: str) -> str:
        """`then` if several models answered one prompt blind.

        Conditionals nest only nine deep, so just four slots are tried. Missing a later one only claims less.
        """
        return when_any(list(map(self._several, self._alike[:4])), then, otherwise)

    def _about(self, slot: Slot, kind: Part, text: str) -> str:
        """Where models answered apart more than once, each such line says which step it is about."""
        return part(kind, self._say("top.step", step=literal(slot.label), text=text) if self._alike[1:] else text)

    def _apart(self, slot: Slot) -> str:
        names = self._names_in(keys.ALIKE, slot)
        both = self._say("top.again", names=names)
        text = choice(keys.THREAD, both, self.when_sound(self._say("top.apart", names=names), both))
        return when(self._several(slot), self._about(slot, Part.CLAIM, text))

    def _worth(self, slot: Slot) -> str:
        """ρ holds only for the very council for which it was given."""
        text, project = self._say("top.alike"), self.project
        if project.rho is not None:
            count = len(project.council)
            everyone = tally(keys.ALIKE(slot, provider) for provider in self.roster)
            if_no_other = choice(keys.EXACTLY(everyone, tally_of(count)), literal(figure(project, count)), text)
            text = when_all([keys.ALIKE(slot, provider) for provider in project.council], if_no_other, text)
        return when(self._several(slot), self._about(slot, Part.WORTH, text))

    def _judged(self, slot: Slot, author: Author) -> str:
        text = self._compared(slot, author) if slot.reading is Reading.COMPARISON else self._checked(slot, author)
        return when(keys.GOT(slot, author.who), text)

    def _all_clear(self, slot: Slot, who: Who, tag: Tag, barred: Sequence[Tag], clear: str, otherwise: str) -> str:
        """`clear` only in a sound run, if the reply has `tag` and [ANSWER], and no fault, loose or `barred` item."""
        against = [found(other, slot, who) for other in (Tag.DISPUTE, Tag.FIX, Tag.LOOSE, *barred)]
        clear = when_none(against, self.when_sound(clear, otherwise), otherwise)
        return when_all([found(tag, slot, who), found(Tag.ANSWER, slot, who)], clear, otherwise)

    def _compared(self, slot: Slot, author: Author) -> str:
        who, name = author
        plain, agreed = (self._say(f"top.{key}", name=name) for key in ("compared", "found_none"))
        read = part(Part.CLAIM, self._all_clear(slot, who, Tag.NO_DISPUTE, (), agreed, plain))
        return when_read(slot, who, read, self._line("top.unread", Part.UNREAD, name=name))

    def _checked(self, slot: Slot, author: Author) -> str:
        """A reply with neither its code nor a tag may be anything, and so is not called a check."""
        who, name = author
        table, holes = "top.your_text", {"name": name}
        if slot.subject:
            table, holes = "top.their_text", holes | {"names": self._names_in(keys.GOT, slot.subject)}
        clean = plain = self._say(f"{table}.checked", **holes)
        # The person's own text is never called clean, since a scam may hold no false sentence.
        if slot.subject:
            clean = self._all_clear(slot, who, Tag.NO_FIX, (Tag.OWN,), self._say(f"{table}.clean", **holes), plain)
        read = choice(found(Tag.FIX, slot, who), self._say(f"{table}.faulty", **holes), clean)
        doubtful = self._line("top.unchecked", Part.UNREAD, name=name)
        unread = choice(keys.UNCODED(slot, who), doubtful, part(Part.CLAIM, plain))
        return when_read(slot, who, part(Part.CLAIM, read), unread)

    def _own_objection(self, slot: Slot) -> str:
        def line(provider: Provider) -> str:
            text = self._line("top.own_answer", Part.CAUTION, name=literal(provider.name))
            return when(keys.GOT(slot, provider), when(keys.NAMES(Word(Tag.FIX), slot, provider), text))

        return "".join(map(line, self.roster))

    def _document(self) -> Iterator[str]:
        """Who was sent the document, and which answers give the reader no passage to check them by."""
        sees = [slot for slot in self.plan.slots if slot.step.question]
        if len(sees) == len(self.plan.slots):
            sent = self._line("document.sent", Part.CAUTION, names=self._names(keys.ASKED))
            yield when_none(list(map(keys.ASKED, self.roster)), "", sent)
        else:
            for provider in self.roster:
                yes, no = (
                    self._line(f"document.{key}", Part.CAUTION, names=literal(provider.name))
                    for key in ("sent", "unsent")
                )
                yield when(keys.ASKED(provider), when_none([keys.CALLED(slot, provider) for slot in sees], no, yes))
        yield when(keys.RECOGNISED(FILE), self._line("document.recognised", Part.CAUTION))
        for slot in (slot for slot in sees if not slot.continues):
            for who, name in authors(slot, self.roster):
                holes = {"name": name, "step": literal(slot.label)}
                if slot not in self.plan.put_to_person and not slot.step.uncapped:  # These need cite nothing.
                    yield when(keys.CITES(slot, who, NO), self._line("document.uncited", Part.CAUTION, **holes))
                yield when(keys.MISCITES(slot, who, YES), self._line("document.miscited", Part.DOUBT, **holes))

    def _makers(self) -> Iterator[str]:
        families: dict[str, list[Provider]] = {}
        for provider in self.roster:
            families.setdefault(provider.maker.casefold(), []).append(provider)
        for family in (family for family in families.values() if family[1:]):
            names, maker = self._names(keys.ANSWERED, family), literal(family[0].maker)
            line = self._line("top.maker", Part.CAUTION, names=names, maker=maker)
            yield when(keys.MANY(tally(map(keys.ANSWERED, family))), line)

    def _missing(self, provider: Provider) -> str:
        step, why = insert(keys.LABEL(fact(keys.OUT(provider)))), insert(keys.EXCUSE(fact(keys.WHY(provider))))
        name = literal(provider.name)
        reason = part(Part.QUOTE, part(Part.NAME, name), part(Part.WORDS, insert(keys.REASON(provider))))
        text = self._say("top.missing", name=name, step=step, why=why) + when(keys.REASON(provider), reason)
        return when(keys.WHY(provider), part(Part.MISSING, text))

    def _undone(self) -> str:
        lasts = {slot.step.id: slot for slot in self.plan.slots}.values()
        lines = ((slot, self._line("top.undone", Part.MISSING, step=literal(slot.label))) for slot in lasts)
        return "".join(unless(keys.DONE(slot), when_due(self.plan.mode, slot, line)) for slot, line in lines)

    def _doubts(self, provider: Provider) -> str:
        name, repeats = literal(provider.name), keys.REPEATS(provider)
        other = insert(keys.PROVIDER_NAME(fact(repeats)))
        uncoded = self._line("details.uncoded" if self.project.attended else "top.uncoded", Part.DOUBT, name=name)
        repeat = self._line("top.repeat", Part.DOUBT, name=name, other=other)
        return when(repeats, repeat) + when(keys.EVER_UNCODED(provider), uncoded)
