"""The IR as Tasker actions.

Tasker has no empty text: an empty variable is unset, and an unset one reads as its own name. So every read of a
variable is guarded by "is set". A neighbouring character can change a reference and `%` can start one, so text is built
by appending one piece at a time, each a lone variable or a literal in which no `%` is followed by anything.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from html import escape
from typing import assert_never

from shortcutgen.ir import nodes as ir
from shortcutgen.targets.tasker.xml import (
    DIFFERS,
    DOES_NOT_MATCH,
    EQUALS,
    IS_NOT_SET,
    IS_SET,
    MATCHES,
    Action,
    Arg,
    Condition,
    Icon,
    IntFrom,
    Outputs,
)

ARRAY_SET, CONVERT, ELSE, END_IF, FLASH, FORMAT_DATE, IF = 354, 596, 43, 38, 548, 394, 37
INPUT_DIALOG, LIST_DIALOG, TEXT_DIALOG, NOTIFY, NOTIFY_CANCEL, PERFORM_TASK, STOP = 360, 378, 377, 523, 779, 130, 137
RANDOMIZE, SEARCH_REPLACE, VARIABLE_CLEAR, VARIABLE_SET = 545, 598, 549, 547
GET_CLIPBOARD, SET_CLIPBOARD = 402, 105
URL_ENCODE, MD5 = 19, 26

# Seconds after which a dialog closes itself. Until then it blocks every task, even if the person has left it.
# 120 is the most that Tasker's editor offers; more is asked for only where people write or read at length.
_BRIEF, _UNHURRIED = 120, 900
_LONGEST_TOAST = 60  # Characters. A phone may cut a toast off after two lines.
_MULTI_LINE = "131073"  # Android's InputType.
_OPPOSITE = {EQUALS: DIFFERS, IS_SET: IS_NOT_SET}
_SPLITTER = "␞"
_CUTS = re.compile(r"(?<=%)|(?<=\\)(?=%)")


def local(var: ir.Var) -> str:
    """Prefixed, so that no `%word` in a model's text is the name of a variable."""
    return f"%sg_{var.name}"


def inert(name: str) -> str:
    """For a name that cannot be held in a variable: a `%` that would start one becomes its full-width twin."""
    return re.sub(r"%(?=[%\w])", "％", name)


def is_set(name: str) -> Condition:
    return name, IS_SET, ""


def is_not_set(name: str) -> Condition:
    return name, IS_NOT_SET, ""


def perform(task: str, parameter: str, shared: str = "", when: Sequence[Condition] = ()) -> Action:
    return Action(PERFORM_TASK, (task, IntFrom("%priority"), parameter, shared, "", 0, 0, "", 0, 0, 0), when)


class Task:
    def __init__(self, title: str, okay: str) -> None:
        """`title` heads the IR's dialogs, and `okay` closes one that only shows something."""
        self.actions: list[Action] = []
        self._issued = 0
        self._named: set[Arg] = set()
        self._patience: Arg = _BRIEF
        self._title, self._okay = ir.Var("title"), okay
        self._set(self._title, title)

    @contextmanager
    def unhurried(self) -> Iterator[None]:
        """Dialogs stay open for longer. A number past the editor's range has to come from a variable."""
        self._patience = IntFrom(self.variable(str(_UNHURRIED)))
        yield
        self._patience = _BRIEF

    def do(self, code: int, *args: Arg, when: Sequence[Condition] = (), may_fail: bool = False) -> None:
        self._named.update(args)
        self.actions.append(Action(code, args, when, may_fail=may_fail))

    def assign(
        self, name: str, source: str, *, append: bool = False, maths: bool = False, when: Sequence[Condition] = ()
    ) -> None:
        """Tasker expands variables in `source`, once."""
        self.do(VARIABLE_SET, name, source, 0, int(maths), int(append), 3, 0, when=when)

    def clear(self, name: str) -> None:
        self.do(VARIABLE_CLEAR, name, 0, 0, 0)

    def copy(self, name: str, source: str) -> None:
        """From one variable, set or not, to another."""
        still_unset = name.startswith("%sg_") and name not in self._named
        self.assign(name, source, when=[is_set(source)])
        if not still_unset:
            self.do(VARIABLE_CLEAR, name, 0, 0, 0, when=[is_not_set(source)])

    def text(self, expr: ir.Expr) -> str:
        """What to write in an action's field to get the expression, which must not come out empty."""
        return expr if isinstance(expr, str) and "%" not in expr else self.variable(expr)

    def variable(self, expr: ir.Expr) -> str:
        """The name of a variable that holds the expression."""
        return local(expr) if isinstance(expr, ir.Var) else self._fresh(expr)

    def test(self, matches: ir.Matches, *, holds: bool = True) -> Action:
        name, pattern = self.variable(matches.text), f"(?s){matches.pattern}"
        if holds:
            return Action(IF, when=[is_set(name), (name, MATCHES, pattern)])
        return Action(IF, when=[is_not_set(name), (name, DOES_NOT_MATCH, pattern)], joiner="Or")

    @contextmanager
    def branch(self, test: ir.Matches | Condition, *, holds: bool = True) -> Iterator[None]:
        if isinstance(test, ir.Matches):
            self.actions.append(self.test(test, holds=holds))
        else:
            lhs, op, rhs = test
            self.do(IF, when=[(lhs, op if holds else _OPPOSITE[op], rhs)])
        yield
        self.do(END_IF)

    def otherwise(self) -> None:
        self.do(ELSE)

    def stop(self) -> None:
        self.do(STOP, 0, "")

    def flash(self, message: str) -> None:
        self.do(FLASH, self.text(message), 1, 0, "", "", "", "", "", "", 1, "", 1, 0, "", 0, "")

    def banner(self, identity: str, message: str, seconds: int, on_tap: str = "") -> None:
        """A flash over other apps, clear of their keyboard and buttons. It replaces the last one of this identity."""
        html, lasts = escape(inert(message), quote=False), str(seconds * 1000)
        self.do(FLASH, html, 1, 1, "", "", "", "", on_tap, lasts, 1, "", 1, 0, "Top", 1, identity, may_fail=True)

    def dialog(self, title: ir.Expr, text: ir.Expr, *buttons: str, html: bool = False) -> None:
        """It can also close with no button tapped."""
        fields = map(self.text, (title, text, *(*buttons, "", "")[:3]))
        self.assign("%td_button", _SPLITTER)
        self.do(TEXT_DIALOG, Outputs(), *fields, self._patience, int(html), "", "", may_fail=True)

    def tapped(self, button: str) -> Condition:
        """In the latest dialog."""
        return "%td_button", EQUALS, self.text(button)

    def notify(self, title: str, text: ir.Expr, buttons: Sequence[tuple[str, Action]], *, urgent: bool) -> None:
        """A notification that stays until it is cancelled, by its title. An `urgent` one shows its buttons unfolded.

        A category keeps the priority that it was first used with, so each title has its own.
        """
        head = self.text(title), self.text(text), Icon("mw_content_reply")
        args = (*head, 0, 1, 5 if urgent else 3, 0, 0, 0, "", "", inert(title), "")
        self.actions.append(Action(NOTIFY, args, may_fail=True, buttons=buttons))

    def cancel_notification(self, title: str) -> None:
        self.do(NOTIFY_CANCEL, self.text(title), 0, may_fail=True)

    def set_clipboard(self, text: ir.Expr) -> None:
        self.do(SET_CLIPBOARD, self.text(text), 0, "", 0, may_fail=True)

    def get_clipboard(self, var: ir.Var) -> None:
        self.clear("%cl_text")
        self.do(GET_CLIPBOARD, Outputs(), may_fail=True)
        self.copy(local(var), "%cl_text")

    def run(self, *block: ir.Statement) -> None:
        for statement in block:
            self._statement(statement)

    def _statement(self, statement: ir.Statement) -> None:
        match statement:
            case ir.Set(var, value):
                self._set(var, value)
            case ir.If(test, then, otherwise):
                with self.branch(test, holds=bool(then)):
                    self.run(*then)
                    if then and otherwise:
                        self.otherwise()
                    self.run(*otherwise)
            case ir.Input():
                self._input(statement)
            case ir.Choose(prompt, options):
                self._choose(prompt, options)
            case ir.Show(text):
                self.dialog(self._title, text, self._okay)
            case ir.Stop(message):
                if len(message) > _LONGEST_TOAST:
                    self.dialog(self._title, message, self._okay)
                else:
                    self.flash(message)
                self.stop()
            case _:
                assert_never(statement)

    def _input(self, box: ir.Input) -> None:
        text = self.text(box.prompt)

        def ask(default: str, *when: Condition) -> None:
            args = (local(self._title), text, default, self._patience, _MULTI_LINE, 0, 0, "")
            self.do(INPUT_DIALOG, Outputs(), *args, when=when, may_fail=True)

        self.clear("%input")
        if box.default:
            held = self.variable(box.default)
            ask(held, is_set(held))
            ask("", is_not_set(held))  # An unset variable would stand in the box as its own name.
        else:
            ask("")
        self.copy(local(box.var), "%input")

    def _choose(self, prompt: ir.Expr, options: Sequence[tuple[str, ir.Block]]) -> None:
        text, items, chosen = self.text(prompt), self._name(), self._name()
        # An array, because a plain list of items is split at every comma.
        self.do(ARRAY_SET, items, self.text(_SPLITTER.join(title for title, _ in options)), _SPLITTER)
        self.clear("%ld_selected")
        args = (0, local(self._title), items, "", "", "", "", "", self._patience, 0, 0, 1, text)
        self.do(LIST_DIALOG, Outputs(), *args, may_fail=True)
        self.do(STOP, 0, "", when=[is_not_set("%ld_selected")])
        self.assign(chosen, "%ld_selected")
        for number, (_, block) in enumerate(options, 1):
            if block:
                with self.branch((chosen, EQUALS, f"{items}{number}")):
                    self.run(*block)

    def _set(self, var: ir.Var, value: ir.Expr) -> None:
        """In place where the old value is not needed afterwards, which spares copying a long text."""
        if _reads(value, var) > (_first(value) == var):
            self.copy(local(var), self._fresh(value))
        else:
            self._into(local(var), value)

    def _fresh(self, expr: ir.Expr) -> str:
        name = self._name()
        self._into(name, expr)
        return name

    def _into(self, name: str, expr: ir.Expr) -> None:
        match expr:
            case "":
                self.clear(name)
            case str():
                for index, piece in enumerate(filter(None, _CUTS.split(expr))):
                    self.assign(name, piece, append=index > 0)
            case ir.Var():
                if local(expr) != name:
                    self.copy(name, local(expr))
            case ir.Join(operands):
                self._into(name, operands[0])
                for operand in operands[1:]:
                    self._append(name, operand)
            case ir.Replace(text, pattern, replacement):
                self._into(name, text)
                self.do(SEARCH_REPLACE, name, f"(?s){pattern}", 0, 0, 0, "", 1, replacement, when=[is_set(name)])
            case ir.Count(text, pattern):
                subject, found = self.variable(text), self._name()
                self.do(VARIABLE_CLEAR, f"{found}*", 1, 0, 0)
                self.do(SEARCH_REPLACE, subject, f"(?s){pattern}", 0, 0, 0, found, 0, "", when=[is_set(subject)])
                self.assign(name, f"{found}(#)")
            case ir.OneOf(options):
                drawn = self._name()
                self.do(RANDOMIZE, drawn, 1, len(options))
                for number, option in enumerate(options, 1):
                    self.assign(name, self.text(option), when=[(drawn, EQUALS, str(number))])
            case ir.Now(format):
                self.do(FORMAT_DATE, Outputs(), 1, "", "", "", format, "", "", 0, 0, 0, "", "")
                self.assign(name, "%formatted")
            case ir.Digest(text):
                self._into(name, text)
                self.do(CONVERT, name, MD5, "", 0)
            case _:
                assert_never(expr)

    def _append(self, name: str, expr: ir.Expr) -> None:
        if isinstance(expr, str):
            for piece in filter(None, _CUTS.split(expr)):
                self.assign(name, piece, append=True)
        else:
            source = self.variable(expr)
            self.assign(name, source, append=True, when=[is_set(source)])

    def _name(self) -> str:
        """A new local. It ends in a letter, since a trailing number would make it an array's element."""
        self._issued += 1
        return f"%sg_t{self._issued}x"


def _first(expr: ir.Expr) -> ir.Expr:
    """The piece that building the expression starts from."""
    if isinstance(expr, ir.Join):
        return _first(expr.parts[0])
    return _first(expr.text) if isinstance(expr, ir.Replace | ir.Digest) else expr


def _reads(expr: ir.Expr, var: ir.Var) -> int:
    if isinstance(expr, ir.Join):
        return sum(_reads(operand, var) for operand in expr.parts)
    return _reads(expr.text, var) if isinstance(expr, ir.Replace | ir.Digest | ir.Count) else int(expr == var)
