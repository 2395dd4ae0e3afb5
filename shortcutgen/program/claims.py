"""What the result says in the program's own voice. Each claim is a stencil over the log: no model has a say in it."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from babel.numbers import format_decimal

from shortcutgen.plan.model import Plan, Reading, Slot
from shortcutgen.program import keys
from shortcutgen.program.items import item
from shortcutgen.program.keys import Key, Keys, Tally, Who, Word
from shortcutgen.program.parts import Part, part
from shortcutgen.program.records import literal
from shortcutgen.program.stencils import choice, fact, insert, unless, when, when_any
from shortcutgen.program.tags import Tag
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


def tally(flags: Iterable[Key[Tally]]) -> Tally:
    """How many of these records there are. NONE, ONE, MANY and ALL tell a stencil what the number is."""
    return Tally("".join(map(fact, flags)))


def worth(project: Project, count: int, *, measured: bool) -> str:
    """What it is worth where so many models agree that got the same prompt and saw no answer."""
    if project.rho is None or not measured:
        return project.language.say("result.top.worth", count=count)
    opinions = format_decimal(round(n_eff(count, project.rho), 1), locale=project.language.locale)
    return project.language.say("result.top.measured", opinions=opinions)


class Claims:
    def __init__(self, project: Project, plan: Plan, roster: Sequence[Provider]) -> None:
        self.project, self.plan, self.roster, self.language = project, plan, roster, project.language
        # Slots that several models may answer, each from the very same prompt and having seen no answer.
        firsts = (slot for slot in plan.slots if not slot.quotes and plan.alike(slot)[0] is slot)
        self._alike = [slot for slot in firsts if slot.role == EACH or len(plan.alike(slot)) > 1]
        # Who played which part stands at the top only if the lines there would leave some slot unmentioned.
        explained = {other for slot in self._alike for other in plan.alike(slot)}
        explained |= {other for slot in plan.slots if slot.points for other in (slot, slot.subject) if other}
        self._roles_on_top = not explained.issuperset(plan.slots)
        self._answered = tally(map(keys.ANSWERED, roster))

    def top(self) -> str:
        """Whether it was a council, who did what, what that is worth, and what went wrong."""
        lone = part(Part.TITLE, self._say("top.lone_title")) + self._line("top.lone", name=self._names(keys.ANSWERED))
        none = part(Part.TITLE, self._say("top.none_title")) + self._line("top.none")
        return "".join(
            [
                when(keys.MANY(self._answered), part(Part.COUNCIL, self._council())),
                when(keys.ONE(self._answered), part(Part.LONE, lone)),
                when(keys.NONE(self._answered), part(Part.SILENCE, none)),
                *map(self._missing, self.roster),
                when(keys.STOP, self._line("top.stopped" if self.project.attended else "top.cut", Part.MISSING)),
                when(keys.MANY(self._answered), self._undone()),
                "" if self.project.attended else self._uncoded("top.uncoded", Part.UNCODED),
            ]
        )

    def receipt(self, version: str) -> str:
        """The bookkeeping. Only a council's is called a receipt."""
        pasted = self._line("details.pasted", names=self._names(keys.PASTED))
        by_hand = unless(keys.NONE(tally(map(keys.PASTED, self.roster))), pasted)
        by_hand += self._uncoded("details.uncoded", Part.CLAIM)
        council = part(Part.TITLE, self._say("details.title")) + ("" if self._roles_on_top else self._roles())
        if all(slot.reading is Reading.COMPARISON for slot in self.plan.slots if slot.quotes):
            council += unless(keys.THREAD, self._if_any_apart(self._line("details.apart"), ""))
        date = isolated(self.language, insert(keys.NOW))
        return part(
            Part.RECEIPT,
            when(keys.MANY(self._answered), council),
            by_hand if self.project.attended else "",
            *self._models(),
            when(keys.ATTACHED, self._line("details.attached")),
            self._line("details.spent", number=insert(keys.SPENT)),
            self._line("details.stamp", mode=literal(self.plan.mode.title), date=date, version=version),
        )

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
        pieces = []
        for position, (key, text) in enumerate(entries, 1):
            rest = tally(flag for flag, _ in entries[position:])
            pieces.append(when(key, text, when(keys.ONE(rest), two) + when(keys.MANY(rest), middle) if rest else ""))
        return "".join(pieces)

    def _names(self, having: Keys[Tally, Who], among: Sequence[Provider] = ()) -> str:
        return self._listed([(having(provider), literal(provider.name)) for provider in among or self.roster])

    def _names_in(self, having: Keys[Tally, keys.Where, Who], slot: Slot) -> str:
        return self._listed([(having(slot, provider), literal(provider.name)) for provider in self.roster])

    def _council(self) -> str:
        judges = [slot for slot in self.plan.slots if slot.points]
        informed = [slot for slot in self.plan.slots if slot.quotes]
        saw = unless(keys.NONE(tally(map(keys.DONE, informed))), self._line("top.saw", Part.CAUTION))
        return "".join(
            [
                self._roles() if self._roles_on_top else "",
                *map(self._apart, self._alike),
                *(self._judged(slot, author) for slot in judges for author in authors(slot, self.roster)),
                choice(
                    keys.THREAD,
                    self._line("top.follow_up", Part.CAUTION),
                    "".join(map(self._worth, self._alike)) + self._if_any_apart("", saw if informed else ""),
                ),
                *self._makers(),
            ]
        )

    def _roles(self) -> str:
        """A line for each model, with every part that it played. The turns of a debate belong to its persona."""

        def line(provider: Provider) -> str:
            slots = (slot for slot in self.plan.slots if not slot.continues)
            roles = [(keys.GOT(slot, provider), literal(slot.persona or slot.label)) for slot in slots]
            return self._line("top.roles", name=literal(provider.name), roles=self._listed(roles))

        return "".join(when(keys.ANSWERED(provider), line(provider)) for provider in self.roster)

    def _several(self, slot: Slot) -> Key[Tally]:
        return keys.MANY(tally(keys.ALIKE(slot, provider) for provider in self.roster))

    def _if_any_apart(self, then: str, otherwise: str) -> str:
        """Sections nest only so deep. To overlook a later slot is safe, as less is then claimed."""
        return when_any(list(map(self._several, self._alike[:4])), then, otherwise)

    def _about(self, slot: Slot, kind: Part, text: str) -> str:
        """Where models answered apart more than once, each such line says which step it is about."""
        return part(kind, self._say("top.step", step=literal(slot.label), text=text) if self._alike[1:] else text)

    def _apart(self, slot: Slot) -> str:
        names = self._names_in(keys.ALIKE, slot)
        text = choice(keys.THREAD, self._say("top.again", names=names), self._say("top.apart", names=names))
        return when(self._several(slot), self._about(slot, Part.CLAIM, text))

    def _worth(self, slot: Slot) -> str:
        """ρ holds only if those who answered are the very council for which it was given."""
        count, council = tally(keys.ALIKE(slot, provider) for provider in self.roster), self.project.council
        text = insert(keys.WORTH(count))
        if self.project.rho is not None:
            members = tally(keys.ALIKE(slot, provider) for provider in council)
            figure = literal(worth(self.project, len(council), measured=True))
            text = choice(keys.ALL(members), choice(keys.ALL(count), figure, text), text)
        return when(self._several(slot), self._about(slot, Part.WORTH, text))

    def _judged(self, slot: Slot, author: Author) -> str:
        text = self._compared(slot, author) if slot.reading is Reading.COMPARISON else self._checked(slot, author)
        return when(keys.GOT(slot, author.who), text)

    def _found_nothing(self, slot: Slot, who: Who, nothing: str, otherwise: str) -> str:
        """That a model found nothing is said only if its reply was read to the end, with no word left over."""
        whole = choice(item(Tag.LOOSE, slot, who), otherwise, nothing)
        return choice(item(Tag.ANSWER, slot, who), whole, otherwise)

    def _compared(self, slot: Slot, author: Author) -> str:
        who, name = author
        plain, finding = self._say("top.compared", name=name), keys.FINDING(who, fact(keys.DISPUTES))
        counted = choice(keys.UNPLACED(Word(Tag.DISPUTE)), plain, choice(finding, insert(finding), plain))
        agreed = self._found_nothing(slot, who, self._say("top.found_none", name=name), plain)
        read = part(Part.CLAIM, choice(item(Tag.DISPUTE, slot, who), counted, agreed))
        read += when(item(Tag.FIX, slot, who), self._line("top.objects", name=name))
        return choice(keys.READ(slot, who), read, self._line("top.unread", Part.UNREAD, name=name))

    def _checked(self, slot: Slot, author: Author) -> str:
        """A reply with neither its code nor a tag may be anything, and so is not called a check."""
        who, name = author
        table, holes = "top.your_text", {"name": name}
        if slot.subject:
            table, holes = "top.their_text", holes | {"names": self._names_in(keys.GOT, slot.subject)}
        plain, faulty = (self._say(f"{table}.{key}", **holes) for key in ("checked", "faulty"))
        # A scam may hold no false sentence, so of the user's own text only the verdict says that all is well.
        clean = choice(item(Tag.OWN, slot, who), plain, self._say(f"{table}.clean", **holes)) if slot.subject else plain
        read = choice(item(Tag.FIX, slot, who), faulty, self._found_nothing(slot, who, clean, plain))
        doubtful = self._line("top.unchecked", Part.UNREAD, name=name)
        unread = choice(keys.UNCODED(slot, who), doubtful, part(Part.CLAIM, plain))
        return choice(keys.READ(slot, who), part(Part.CLAIM, read), unread)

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
        return "".join(unless(keys.DONE(slot), line) for slot, line in lines)

    def _uncoded(self, key: str, kind: Part) -> str:
        return "".join(when(keys.EVER_UNCODED(p), self._line(key, kind, name=literal(p.name))) for p in self.roster)
