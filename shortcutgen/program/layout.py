"""The order of a result. It starts with the short result, which is also the copy: who did what, the answer, the
disputes with their objections, lone points, facts to check and what agreement is worth. The best answer follows, open,
and the rest is folded.
"""

from collections.abc import Iterator, Sequence

from shortcutgen.ir.nodes import Expr, replace
from shortcutgen.ir.patterns import UP_TO, exactly
from shortcutgen.language.holes import Hole
from shortcutgen.language.wording import Language
from shortcutgen.plan.model import Plan, Reading, Slot
from shortcutgen.program import keys
from shortcutgen.program.claims import Author, Claims, authors, found, when_read
from shortcutgen.program.deciding import when_chosen
from shortcutgen.program.keys import ASKER, NO_SLOT, YES, Key, Text, Where, Who, Word
from shortcutgen.program.opening import input_keys
from shortcutgen.program.parts import Part, closing, opening, part
from shortcutgen.program.reading import own_subject, own_texts
from shortcutgen.program.records import literal
from shortcutgen.program.report import only
from shortcutgen.program.signs import CLOSES, NOTES, OPENS
from shortcutgen.program.stencils import choice, insert, tally, when, when_all, when_none
from shortcutgen.program.tags import MEANINGS, Section, Tag, shown_in
from shortcutgen.program.wording import isolated, worded
from shortcutgen.spec.answering import ANSWERING
from shortcutgen.spec.model import EACH, QUESTION, Project, Provider


def _title(text: str, label: str = "") -> str:
    return part(Part.TITLE, text, label and part(Part.LABEL, label))


def _card(title: str, text: str) -> str:
    return part(Part.CARD, title, part(Part.TEXT, text))


def _fold(handle: str, key: Key[Text]) -> str:
    """The person's own words, folded, if there are any."""
    return when(key, part(Part.FOLD, part(Part.HANDLE, handle), part(Part.VERBATIM, insert(key))))


def without_document(report: Expr, language: Language) -> Expr:
    """The passages that are cited stay.

    >>> without_document("A·(fold;·(handle;Your whole document·)handle;Rent is due.·)fold;B", english)
    AB
    """
    handle = part(Part.HANDLE, worded(language, "result.part.whole_document"))
    return replace(report, opening(Part.FOLD) + exactly(handle) + UP_TO + closing(Part.FOLD))


def _start(slot: Where, who: Who) -> str:
    return choice(keys.START(slot, who), insert(keys.START(slot, who)), insert(keys.TEXT(slot, who)))


def _with_notes(slot: Where, who: Who, plain: Key[Text]) -> str:
    """The text with its cuts, at which notes are later placed. A VAST text is given plain."""
    return choice(keys.VAST(slot, who, YES), insert(plain), insert(keys.CUT(slot, who)))


def _is_whole(slot: Slot) -> list[Key[keys.Tally]]:
    return [keys.DONE(slot), *([] if slot.reading is Reading.PLAIN else [keys.FOUND(Word(Tag.ANSWER), slot)])]


class Layout:
    def __init__(self, project: Project, plan: Plan, roster: Sequence[Provider]) -> None:
        self.plan, self.roster, self.language = plan, roster, project.language
        self.claims = Claims(project, plan, roster)
        self.shown = [slot for step in plan.mode.show for slot in plan.of(step)]
        self.others = [slot for slot in plan.slots if slot not in self.shown]
        # A mode has at most one.
        self.comparison = next((slot for slot in plan.slots if slot.reading is Reading.COMPARISON), None)
        self.inputs, self.own_texts = input_keys(plan.mode), own_texts(plan)

    def stencil(self, version: str) -> str:
        cut = part(Part.COPY, part(Part.CLAIM, self.claims.date)) + part(Part.CUT)
        judges = [slot for slot in self.shown if slot.points]
        # What was asked because of a dispute follows it at once.
        settling = [slot for slot in self.shown if slot.finders and not slot.points and judges]
        return "".join(
            [
                self._question(),
                self.claims.top(),
                *(self._lead(slot, author) for slot in self.shown for author in authors(slot, self.roster)),
                *(section for slot in judges for section in self._findings(slot, settling * (slot is judges[-1]))),
                self.claims.cautions(),
                *(self._whole_step(slot) for slot in self.shown if slot not in (*judges, *settling)),
                *(self._told(pause) for pause in self.plan.pauses if pause.step.id in self.plan.mode.show),
                self._when_complete(cut),
                *self._checked_texts(),
                *self._best_answers(),
                *map(self._other_step, sorted(self.others, key=self.plan.put_to_person.__contains__)),
                self._when_complete("", cut),
                *self._given(),
                self.claims.receipt(version),
                part(Part.UNLINKED) if self.own_texts or self.plan.mode.key == ANSWERING else "",
                self._notes(),
            ]
        )

    def box(self, pause: Slot) -> str:
        """What the person is asked. Where a mode asks more than once, each box has its step's label."""
        title = _title(literal(pause.label)) if self.plan.pauses[1:] else ""
        wordings = (
            when_chosen(self.plan.mode, made, "".join(self._in_box(chunk) for chunk in text))
            for made, text in pause.instructions
        )
        return "".join([title, *wordings, self._notes()])

    def _in_box(self, chunk: str | Hole) -> str:
        if isinstance(chunk, str):
            return literal(chunk)
        own = self.inputs | {QUESTION: keys.QUESTION} | {pause.step.id: keys.TOLD(pause) for pause in self.plan.pauses}
        return insert(own[chunk.name]) if chunk.name in own else "".join(map(self._put, self.plan.of(chunk.name)))

    def _put(self, slot: Slot) -> str:
        """A step's words, as they are put to the person."""
        people = authors(slot, self.roster)
        if slot.points:
            return self._other_step(slot)
        if slot.reading is Reading.SUMMARY:
            return "".join(
                self._lead(slot, author) + self._answer(slot, author, _title(author.name)) for author in people
            )
        return "".join(
            when(
                keys.TEXT(slot, who),
                part(Part.QUOTE, part(Part.NAME, name), part(Part.WORDS, insert(keys.TEXT(slot, who)))),
            )
            for who, name in people
        )

    def _notes(self) -> str:
        judges = [slot for slot in self.plan.slots if slot.points]
        return NOTES + "".join(self._items(slot, Part.NOTE, Part.FLAG) for slot in judges) if judges else ""

    def _say(self, key: str, **holes: str) -> str:
        return worded(self.language, f"result.part.{key}", **holes)

    def _when_complete(self, complete: str, otherwise: str = "") -> str:
        """`complete` if the shown steps all gave their answers, so that the reader can do without the other steps."""
        sure = [slot for slot in self.shown if not slot.step.when]
        if not sure:
            return when_none([_is_whole(slot)[-1] for slot in self.shown], otherwise, complete)
        needed = [key for slot in sure for key in _is_whole(slot)]
        return when_all(needed, complete, otherwise)

    # The person's own words

    def _question(self) -> str:
        """The question, or a long one's start. A short one that the mode checks is shown with its notes instead."""
        start, question = keys.START(NO_SLOT, ASKER), part(Part.GIST, insert(keys.QUESTION))
        first = part(Part.CLAIM, self._say("first_question")) + part(Part.GIST, insert(keys.FIRST_QUESTION))
        long = part(Part.SCREEN, part(Part.GIST, insert(start), " …")) + part(Part.COPY, question)
        short = part(Part.COPY, question) if QUESTION in self.own_texts else question
        return choice(start, long, short) + when(keys.FIRST_QUESTION, part(Part.THREAD, first))

    def _checked_texts(self) -> Iterator[str]:
        for name, key in self.own_texts.items():
            text = _with_notes(own_subject(self.plan.mode, name), ASKER, key)
            yield when(key, part(Part.SCREEN, _card(_title(self._say("your_text")), text)))

    def _your_reply(self, pause: Slot) -> str:
        return self._say("your_reply") + part(Part.LABEL, literal(pause.label))

    def _told(self, pause: Slot) -> str:
        told = keys.TOLD(pause)
        return when(told, part(Part.CARD, _title(self._your_reply(pause)), part(Part.VERBATIM, insert(told))))

    def _given(self) -> Iterator[str]:
        """The person's texts, folded. Replies to pauses come first, so that they follow what was asked."""
        for pause in self.plan.pauses:
            if pause.step.id not in self.plan.mode.show:
                yield _fold(self._your_reply(pause), keys.TOLD(pause))
        if QUESTION not in self.own_texts:
            yield when(keys.START(NO_SLOT, ASKER), _fold(self._say("whole_question"), keys.QUESTION))
        for given in self.plan.mode.inputs:
            if given.name not in self.own_texts:
                yield _fold(isolated(self.language, literal(given.prompt)), self.inputs[given.name])
        yield _fold(self._say("whole_document"), keys.DOCUMENT)

    # Items

    def _items(self, slot: Slot, *kinds: str) -> str:
        return "".join(only(keys.ITEMS(slot, who), *kinds) for who, _ in authors(slot, self.roster))

    def _lead(self, slot: Slot, author: Author) -> str:
        """The answer in short."""
        who, name = author
        if slot.reading is Reading.PLAIN:
            return ""
        if slot.reading is not Reading.CHECK:
            title = _title(self._say("answer"), self._say("summary", name=name))
        elif slot.subject:
            title = _title(self._say("answer"), self._say("after_check", name=name))
        else:
            title = _title(name, self._say("verdict"))
        lead = part(Part.LEAD, title, only(keys.ITEMS(slot, who), *shown_in(Section.LEAD)))
        return self._preview(slot, author) + when(found(Tag.ANSWER, slot, who), lead)

    def _preview(self, slot: Slot, author: Author) -> str:
        """Where an improved answer would fill the first screen, the page shows its start above the objections."""
        if slot.reading is not Reading.CHECK or not slot.subject or slot.role == EACH or slot not in self.shown[-1:]:
            return ""
        start = keys.ANSWER_START(slot, author.who)
        lead = part(Part.LEAD, _title(self._say("answer"), self._say("preview")), part(Part.TEXT, insert(start)))
        return when(found(Tag.FIX, slot, author.who), when(start, part(Part.GLANCE, lead)))

    def _findings(self, slot: Slot, settling: Sequence[Slot] = ()) -> Iterator[str]:
        """Every section but the lead, of those that this kind of reply can fill. An empty one is dropped later."""
        for section in Section:
            tags = [tag for tag in shown_in(section) if tag in MEANINGS[slot.reading].values()]
            if section is Section.DISPUTES and tags:
                yield self._items(slot, *tags)  # Each has a title of its own.
            elif section is Section.OBJECTIONS:
                yield part(Part.OBJECTIONS, _title(self._say(section)), self._items(slot, *tags, Part.NOTE))
                yield from map(self._whole_step, settling)
            elif section is not Section.LEAD and tags:
                for author in authors(slot, self.roster):
                    items = only(keys.ITEMS(slot, author.who), *tags)
                    filled = part(Part.SECTION, self._heading(section, slot, author), items)
                    yield when_none([found(tag, slot, author.who) for tag in tags], "", filled)

    def _heading(self, section: Section, slot: Slot, author: Author) -> str:
        who, name = author
        if section is Section.UNPLACED:
            return _title(name, when_read(slot, who, self._say(section), self._say("as_written")))
        if section is Section.OWN:
            return _title(self._say(section, name=name), self._say("unchecked"))
        words = self._say(section)
        if section is Section.SHARED:
            words = choice(keys.DOCUMENT, self._say("relied_on"), words)
        title = _title(words, self._say("according_to", name=name))
        return self.claims.when_sound(title, _title(name, self._say("also"))) if section is Section.AGREE else title

    # Whole answers

    def _text(self, slot: Slot, who: Who) -> str:
        if any(other.subject is slot for other in self.plan.slots):
            return _with_notes(slot, who, keys.TEXT(slot, who))
        return insert(keys.TEXT(slot, who))

    def _answer(self, slot: Slot, author: Author, title: str) -> str:
        """The whole answer as a card. Of a reply that ends with an [ANSWER], only what came before that."""
        who = author.who
        if slot.reading is Reading.SUMMARY:
            return when(found(Tag.LOOSE, slot, who), part(Part.CARD, title, only(keys.ITEMS(slot, who), Tag.LOOSE)))
        return when(keys.TEXT(slot, who), _card(title, self._text(slot, who)))

    def _whole_step(self, slot: Slot) -> str:
        cards = "".join(self._answer(slot, a, self._title_of(slot, a)) for a in authors(slot, self.roster))
        if slot.role != EACH:
            return cards
        # Long answers would not fit beside each other on a phone, so their starts do, and they follow whole.
        starts = (
            when(
                keys.TEXT(slot, who),
                _card(_title(name, when(keys.START(slot, who), self._say("start"))), _start(slot, who)),
            )
            for who, name in authors(slot, self.roster)
        )
        several = keys.MANY(tally(keys.GOT(slot, provider) for provider in self.roster))
        long = part(Part.GLANCE, part(Part.COLUMNS, *starts)) + part(Part.STACK, cards)
        return choice(several, choice(keys.LONG(slot), long, part(Part.COLUMNS, cards)), cards)

    def _if_best(self, slot: Slot, who: Who, best: str, otherwise: str = "") -> str:
        """`best` if the comparison is of this slot's answers, and chose this one."""
        if not self.comparison or self.comparison.subject is not slot:
            return otherwise
        return choice(keys.NAMES(Word(Tag.BASE), self.comparison, who), best, otherwise)

    def _title_of(self, slot: Slot, author: Author) -> str:
        label = literal(slot.label)
        if slot.breaks_tie and any(finder.step.anchor for finder in slot.finders):  # The comparison never saw it.
            label = self._say("uncompared", step=label)
        if self.comparison:
            praise = self._say("strongest", name=authors(self.comparison, self.roster)[0].name)
            label = self._if_best(slot, author.who, praise, label)
        return _title(author.name, label)

    def _best_answers(self) -> Iterator[str]:
        slot = self.comparison and self.comparison.subject
        if slot and slot in self.others:
            for author in authors(slot, self.roster):
                yield self._if_best(slot, author.who, self._answer(slot, author, self._title_of(slot, author)))

    def _other_step(self, slot: Slot) -> str:
        """A step that the mode does not show. What it found against an answer is never folded."""
        people = authors(slot, self.roster)
        if slot.points:
            return "".join([*(self._lead(slot, author) for author in people), *self._findings(slot)])
        return "".join(self._folded_answer(slot, author) for author in people)

    def _folded_answer(self, slot: Slot, author: Author) -> str:
        title = author.name + part(Part.LABEL, literal(slot.label))
        starts = self._when_complete(
            f"{OPENS}{Part.FOLD};" + part(Part.HANDLE, title), f"{OPENS}{Part.CARD};" + _title(title)
        )
        ends = self._when_complete(f"{CLOSES}{Part.FOLD};", f"{CLOSES}{Part.CARD};")
        text = part(Part.TEXT, self._text(slot, author.who))
        if slot.reading is Reading.SUMMARY:
            text = only(keys.ITEMS(slot, author.who), *MEANINGS[slot.reading])
        answer = when(keys.TEXT(slot, author.who), starts, text, ends)
        return self._if_best(slot, author.who, "", answer)
