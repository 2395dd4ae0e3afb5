"""The IR as iOS Shortcuts actions."""

import plistlib
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from typing import Any, NamedTuple, assert_never

from shortcutgen.ir import nodes as ir

BUILT_IN = "is.workflow.actions."
CLIENT_VERSION = "4033.0.4.3"  # iOS 26, whose keys these are. A signer writes its own in its place.
HAS_VALUE, HAS_NO_VALUE = 100, 101
OPEN, BRANCH, CLOSE = 0, 1, 2
PLACEHOLDER = "\ufffc"
SHAREABLE = ("String", "RichText", "SafariWebPage", "URL", "Image", "PDF")
DARK_BLUE, THREE_PEOPLE = 946986751, 59799

Reference = dict[str, Any]
SHORTCUT_INPUT: Reference = {"Type": "ExtensionInput"}


class Tested(NamedTuple):
    """Something that an If can ask "has any value?" of."""

    reference: Reference


def attachment(reference: Reference) -> dict[str, Any]:
    return {"WFSerializationType": "WFTextTokenAttachment", "Value": reference}


def token_string(*pieces: str | Reference) -> str | dict[str, Any]:
    """A text field. Offsets count UTF-16 units: one that is wrong drops the reference without an error."""
    string, offset, ranges = "", 0, {}
    for piece in pieces:
        if isinstance(piece, str):
            string += piece
            offset += len(piece.encode("utf-16-le")) // 2
        else:
            ranges[f"{{{offset}, 1}}"] = piece
            string += PLACEHOLDER
            offset += 1
    if not ranges:
        return string
    return {"WFSerializationType": "WFTextTokenString", "Value": {"string": string, "attachmentsByRange": ranges}}


def variable(var: ir.Var) -> Reference:
    return {"Type": "Variable", "VariableName": var.name}


def _now(format: str) -> list[str | Reference]:
    """A custom format follows the phone's calendar, which may be Buddhist or Islamic. ISO 8601 is always Gregorian."""

    def styled(**style: str) -> Reference:
        change = {"Type": "WFDateFormatVariableAggrandizement", **style, "WFISO8601IncludeTime": False}
        return {"Type": "CurrentDate", "Aggrandizements": [change]}

    day, _, time = format.partition(" ")
    if day != "yyyy-MM-dd":
        raise ValueError(f"an iPhone cannot write the date {format!r} in the Gregorian calendar")
    date = styled(WFDateFormatStyle="ISO 8601")
    return [date, " ", styled(WFDateFormatStyle="Custom", WFDateFormat=time)] if time else [date]


class Shortcut:
    """Collects actions. Identifiers come from the name and a counter, so the same input gives the same bytes."""

    def __init__(self, name: str) -> None:
        self.actions: list[dict[str, Any]] = []
        self._name = name
        self._prefix = sha256(name.encode()).hexdigest()[:8].upper()
        self._issued = 0
        self._takes_input = False
        self._loops = 0
        self._bound: dict[ir.Var, str | Reference] = {}

    def to_bytes(self) -> bytes:
        workflow = {
            "WFWorkflowActions": self.actions,
            "WFWorkflowClientVersion": CLIENT_VERSION,
            "WFWorkflowMinimumClientVersion": 900,
            "WFWorkflowMinimumClientVersionString": "900",
            "WFWorkflowIcon": {"WFWorkflowIconStartColor": DARK_BLUE, "WFWorkflowIconGlyphNumber": THREE_PEOPLE},
            "WFWorkflowTypes": ["ActionExtension"] if self._takes_input else [],
            "WFQuickActionSurfaces": [],
            "WFWorkflowInputContentItemClasses": [f"WF{kind}ContentItem" for kind in SHAREABLE],
            "WFWorkflowOutputContentItemClasses": [],
            "WFWorkflowImportQuestions": [],
            "WFWorkflowHasShortcutInputVariables": self._takes_input,
            "WFWorkflowHasOutputFallback": False,
        }
        return plistlib.dumps(workflow, fmt=plistlib.FMT_BINARY, sort_keys=False)

    def do(self, action: str, /, **parameters: Any) -> None:
        self._add(BUILT_IN + action, parameters)

    def ask_to(self, action: str, /, **parameters: Any) -> None:
        """Add a built-in action that needs permission. iOS remembers a grant by the action's UUID."""
        self.do(action, **parameters, UUID=self._uuid())

    def get(self, action: str, output: str, /, **parameters: Any) -> Reference:
        """Add a built-in action and refer to its output."""
        return self.call(BUILT_IN + action, output, parameters)

    def call(self, identifier: str, output: str, parameters: dict[str, Any]) -> Reference:
        uuid = self._uuid()
        self._add(identifier, {**parameters, "UUID": uuid})
        return {"Type": "ActionOutput", "OutputUUID": uuid, "OutputName": output}

    def shared_items(self) -> Reference:
        """Referring to them puts the shortcut in the share sheet."""
        self._takes_input = True
        return SHORTCUT_INPUT

    def store(self, var: ir.Var, reference: Reference) -> None:
        self.do("setvariable", WFVariableName=var.name, WFInput=attachment(reference))

    def clear(self, var: ir.Var) -> None:
        """Afterwards it has no value, which an empty text does have."""
        self.store(var, self.get("nothing", "Nothing"))

    @contextmanager
    def bound(self, var: ir.Var, value: str | Reference) -> Iterator[None]:
        """Inside, the variable stands for this text or reference, which spares the actions that would set it."""
        self._bound[var] = value
        yield
        del self._bound[var]

    def text(self, expr: ir.Expr) -> str | dict[str, Any]:
        """The expression for a text field."""
        return token_string(*self._pieces(expr))

    def text_action(self, *pieces: str | Reference) -> Reference:
        return self.get("gettext", "Text", WFTextActionText=token_string(*pieces))

    def address(self, url: str) -> Reference:
        return self.get("url", "URL", WFURLActionURL=url)

    def value(self, expr: ir.Expr) -> Reference:
        """The expression as one reference to text."""
        pieces = self._pieces(expr)
        if isinstance(expr, ir.Var | ir.Replace) and isinstance(pieces[0], dict):
            return pieces[0]
        return self.text_action(*pieces)

    def test(self, matches: ir.Matches) -> Tested:
        """Every test is a Match Text: an empty string "has any value", and text comparisons fail on some subjects.

        iOS makes an object of each match, so the first match takes the rest of the text with it.
        """
        return Tested(self._match(matches.text, f"(?:{matches.pattern}).*"))

    @contextmanager
    def branch(self, test: ir.Matches | Tested, *, holds: bool = True) -> Iterator[str]:
        """An If around the actions added inside. Yields what `otherwise` needs."""
        tested = test if isinstance(test, Tested) else self.test(test)
        subject = {"Type": "Variable", "Variable": attachment(tested.reference)}
        with self._block("conditional", WFInput=subject, WFCondition=HAS_VALUE if holds else HAS_NO_VALUE) as group:
            yield group

    def otherwise(self, group: str) -> None:
        self.do("conditional", GroupingIdentifier=group, WFControlFlowMode=BRANCH)

    @contextmanager
    def repeat(self, times: int) -> Iterator[None]:
        with self._loop("repeat.count", WFRepeatCount=times):
            yield

    @contextmanager
    def each(self, items: Reference) -> Iterator[Reference]:
        """Yields the current item, whose name counts the loops of either kind that it lies in."""
        with self._loop("repeat.each", WFInput=attachment(items)):
            yield variable(ir.Var("Repeat Item" if self._loops == 1 else f"Repeat Item {self._loops}"))

    def quick_look(self, text: ir.Expr, extension: str) -> None:
        """Show Result may clip a long text. Quick Look scrolls, and draws a page if the name says that it is one."""
        named = self.get(
            "setitemname", "Renamed Item", WFInput=attachment(self.value(text)), WFName=f"{self._name}.{extension}"
        )
        self.do("previewdocument", WFInput=attachment(named))

    def run(self, *block: ir.Statement) -> None:
        for statement in block:
            self._statement(statement)

    def _statement(self, statement: ir.Statement) -> None:
        match statement:
            case ir.Set(var, value):
                self.store(var, self.value(value))
            case ir.If(test, then, otherwise):
                with self.branch(test, holds=bool(then)) as group:
                    self.run(*then)
                    if then and otherwise:
                        self.otherwise(group)
                    self.run(*otherwise)
            case ir.Input(var, prompt, default):
                filled_in = {"WFAskActionDefaultAnswer": self.text(default)} if default else {}
                box = {"WFAskActionPrompt": self.text(prompt), "WFInputType": "Text", "WFAllowsMultilineText": True}
                self.store(var, self.get("ask", "Provided Input", **box, **filled_in))
            case ir.Choose(prompt, options):
                titles = [title for title, _ in options]
                with self._block("choosefrommenu", WFMenuPrompt=self.text(prompt), WFMenuItems=titles) as group:
                    for title, block in options:
                        self.do(
                            "choosefrommenu", GroupingIdentifier=group, WFControlFlowMode=BRANCH, WFMenuItemTitle=title
                        )
                        self.run(*block)
            case ir.Show(text):
                self.quick_look(text, "txt")
            case ir.Stop(message):
                self.do("alert", WFAlertActionMessage=message, WFAlertActionCancelButtonShown=False)
                self.do("exit")
            case _:
                assert_never(statement)

    def _pieces(self, expr: ir.Expr) -> list[str | Reference]:
        match expr:
            case str():
                return [expr]
            case ir.Var():
                return [self._bound.get(expr) or variable(expr)]
            case ir.Join(operands):
                return [piece for operand in operands for piece in self._pieces(operand)]
            case ir.Replace(text, pattern, replacement):
                return [self._replace(self.text(text), pattern, replacement)]
            case ir.Count(text, pattern):
                matches = attachment(self._match(text, pattern))
                return [self.get("count", "Count", Input=matches, WFCountType="Items")]
            case ir.OneOf(options):
                items = attachment(self.get("list", "List", WFItems=list(options)))
                return [self.get("getitemfromlist", "Item from List", WFInput=items, WFItemSpecifier="Random Item")]
            case ir.Now(format):
                return _now(format)
            case ir.Digest(text):
                return [self.get("hash", "Hash", WFInput=attachment(self.value(text)), WFHashType="MD5")]
            case _:
                assert_never(expr)

    def _match(self, text: ir.Expr, pattern: str) -> Reference:
        field = self.text(text)
        return self.get(
            "text.match", "Matches", text=field, WFMatchTextPattern=f"(?s){pattern}", WFMatchTextCaseSensitive=True
        )

    def _replace(self, text: str | dict[str, Any], pattern: str, replacement: str) -> Reference:
        return self.get(
            "text.replace",
            "Updated Text",
            WFInput=text,
            WFReplaceTextFind=f"(?s){pattern}",
            WFReplaceTextRegularExpression=True,
            WFReplaceTextCaseSensitive=True,
            **({"WFReplaceTextReplace": replacement} if replacement else {}),
        )

    @contextmanager
    def _block(self, action: str, /, **parameters: Any) -> Iterator[str]:
        group = self._uuid()
        self.do(action, GroupingIdentifier=group, WFControlFlowMode=OPEN, **parameters)
        yield group
        self.do(action, GroupingIdentifier=group, WFControlFlowMode=CLOSE)

    @contextmanager
    def _loop(self, action: str, /, **parameters: Any) -> Iterator[None]:
        self._loops += 1
        with self._block(action, **parameters):
            yield
        self._loops -= 1

    def _add(self, identifier: str, parameters: dict[str, Any]) -> None:
        self.actions.append({"WFWorkflowActionIdentifier": identifier, "WFWorkflowActionParameters": parameters})

    def _uuid(self) -> str:
        self._issued += 1
        return f"{self._prefix}-0000-4000-8000-{self._issued:012X}"
