"""Reads an action's parameters: checks keys, wrappers and offsets, and turns references into slots."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from shortcutgen.emulators.errors import Unsupported, Violation, require
from shortcutgen.emulators.ios.phone import INPUT_SLOT, IPhone
from shortcutgen.emulators.ios.tables import ActionShape
from shortcutgen.emulators.ios.values import LOCALISED, as_text
from shortcutgen.emulators.phone import date_format

Getter = Callable[[list[Any], IPhone], Any]
TextGetter = Callable[[list[Any], IPhone], str]

PLACEHOLDER = "\ufffc"
ATTACHMENT, TOKEN_STRING = "WFTextTokenAttachment", "WFTextTokenString"
_REFERENCE_KEYS = {
    "ActionOutput": {"OutputUUID", "OutputName"},
    "Variable": {"VariableName"},
    "ExtensionInput": set(),
    "CurrentDate": set(),
}
_DATE_FORMAT = {"Type": "WFDateFormatVariableAggrandizement", "WFISO8601IncludeTime": False}
_LITERALS = {"P": str, "E": str, "B": bool, "int": int, "array": list, "dict": dict}


@dataclass(frozen=True)
class ActionOutput:
    slot: int
    action: str
    name: str | None


@dataclass
class Scope:
    """What the action being loaded can refer to."""

    takes_input: bool
    size: int = INPUT_SLOT + 1
    variables: dict[str, int] = field(default_factory=dict)
    outputs: dict[str, ActionOutput] = field(default_factory=dict)
    uuids: set[str] = field(default_factory=set)
    loop_variables: set[str] = field(default_factory=set)

    def new_slot(self) -> int:
        self.size += 1
        return self.size - 1

    def variable(self, name: str) -> int:
        if name not in self.variables:
            self.variables[name] = self.new_slot()
        return self.variables[name]


class Fields:
    """One action's parameters. `out` is the slot for its output, and `reads` are those that it refers to."""

    def __init__(self, action: str, layout: ActionShape, values: dict[str, Any], scope: Scope) -> None:
        self.action, self.values, self.scope = action, values, scope
        self.out = scope.new_slot()
        self.reads: set[int] = set()
        for key, value in values.items():
            require(key in layout.kinds, f"the unknown key {key} would be dropped at import")
            expected = _LITERALS.get(layout.kinds[key], type(value))
            require(type(value) is expected, f"{key} must be a plain {expected.__name__}")

    def __getitem__(self, key: str) -> Any:
        require(key in self.values, f"{key} must be written explicitly")
        return self.values[key]

    def choice(self, key: str, *known: str) -> str:
        if self[key] not in known:
            raise Unsupported(f"{key} is {self[key]!r}; the emulator knows {', '.join(known)}")
        return str(self[key])

    def strings(self, key: str) -> tuple[str, ...]:
        plain = all(isinstance(item, str) and PLACEHOLDER not in item for item in self[key])
        require(self[key] and plain, f"{key} must hold plain strings, at least one")
        return tuple(self[key])

    def value(self, key: str) -> Getter:
        return _getter(self._resolve(_unwrap(self[key], ATTACHMENT, key)))

    def subject(self) -> Getter:
        """Of an If."""
        wrapper = self["WFInput"]
        wrapped = isinstance(wrapper, dict) and wrapper.keys() == {"Type", "Variable"} and wrapper["Type"] == "Variable"
        require(wrapped, "WFInput must be {Type: Variable, Variable: attachment}, or the subject is blank")
        return _getter(self._resolve(_unwrap(wrapper["Variable"], ATTACHMENT, "WFInput")))

    def number(self, key: str) -> int:
        require(str(self[key]).isdecimal(), f"{key} must be a whole number")
        return int(self[key])

    def lone_reference(self, key: str) -> Getter:
        literals, sources = self._pieces(key)
        require(literals == ["", ""], f"{key} must be exactly one reference")
        return _getter(sources[0])

    def constant(self, key: str) -> str:
        literals, sources = self._pieces(key)
        require(not sources, f"{key} must not hold a variable: its text would be read as syntax")
        return literals[0]

    def text(self, key: str, default: str | None = None) -> TextGetter:
        literals, sources = ([default], []) if default is not None and key not in self.values else self._pieces(key)
        action, first = self.action, literals[0]
        if not sources:
            return lambda _slots, _phone: first
        if literals == ["", ""] and isinstance(slot := sources[0], int):
            return lambda slots, _phone: value if type(value := slots[slot]) is str else as_text(value, action)
        rest = list(zip(sources, literals[1:], strict=True))

        def render(slots: list[Any], phone: IPhone) -> str:
            pieces = [first]
            for source, literal in rest:
                value = slots[source] if isinstance(source, int) else source(slots, phone)
                pieces += (value if type(value) is str else as_text(value, action), literal)
            return "".join(pieces)

        return render

    def _pieces(self, key: str) -> tuple[list[str], list[int | Getter]]:
        """A text field's literal pieces, and the references between them."""
        raw = self[key]
        body: dict[str, Any] = {"string": raw} if isinstance(raw, str) else _unwrap(raw, TOKEN_STRING, key)
        known = isinstance(body.get("string"), str) and body.keys() <= {"string", "attachmentsByRange"}
        require(known, f"{key} must hold only string and attachmentsByRange")
        literals, attachments = body["string"].split(PLACEHOLDER), body.get("attachmentsByRange", {})
        ranges, offset = [], 0
        for literal in literals[:-1]:
            offset += len(literal.encode("utf-16-le")) // 2
            ranges.append(f"{{{offset}, 1}}")
            offset += 1
        rule = f"{key} has U+FFFC at the UTF-16 offsets {ranges} but references at {list(attachments)}"
        require(set(ranges) == set(attachments), rule)
        return literals, [self._resolve(attachments[place]) for place in ranges]

    def _resolve(self, reference: dict[str, Any]) -> int | Getter:
        kind = reference.get("Type")
        require(kind != "Clipboard", "filling a field from the clipboard repeats prompts and reuses the last answer")
        known = kind in _REFERENCE_KEYS and reference.keys() - {"Type", "Aggrandizements"} == _REFERENCE_KEYS[kind]
        require(known, f"unknown reference {reference}")
        if kind == "CurrentDate":
            return _now(reference.get("Aggrandizements", []))
        if "Aggrandizements" in reference:
            raise Unsupported("the emulator knows no aggrandizement but a date's format")
        if kind == "ActionOutput":
            source = self._output(reference["OutputUUID"], reference["OutputName"])
        elif kind == "Variable":
            name = reference["VariableName"]
            stray = name.startswith(("Repeat Index", "Repeat Item")) and name not in self.scope.loop_variables
            require(not stray, f"{name} is read outside its loop")
            source = self.scope.variable(name)
        else:
            require(self.scope.takes_input, "the input is read, but the shortcut does not declare that it takes any")
            source = INPUT_SLOT
        self.reads.add(source)
        return source

    def _output(self, uuid: str, name: str) -> int:
        require(uuid in self.scope.uuids, f"no earlier action carries the UUID {uuid}")
        rule = f"{name} is read where its action may not have run; only a variable carries a value out of a block"
        require(uuid in self.scope.outputs, rule)
        output = self.scope.outputs[uuid]
        require(output.name in (name, None), f"the output of {output.action} is named {output.name!r}, not {name!r}")
        return output.slot


def _now(changes: list[dict[str, Any]]) -> Getter:
    require(changes, LOCALISED)
    pattern = changes[0].get("WFDateFormat")
    style = {"WFDateFormatStyle": "Custom", "WFDateFormat": pattern} if pattern else {"WFDateFormatStyle": "ISO 8601"}
    if changes != [_DATE_FORMAT | style]:
        raise Unsupported(f"unknown aggrandizements {changes}")
    write = date_format(pattern or "yyyy-MM-dd")
    rule = "a custom format gives the day in the phone's own calendar; only ISO 8601 is always Gregorian"
    require(not set(pattern or "") & set("yMd"), rule)
    return lambda _slots, phone: write(phone.clock.now)


def _unwrap(raw: Any, wrapper: str, key: str) -> dict[str, Any]:
    match raw:
        case {"WFSerializationType": found, "Value": dict(value), **others} if found == wrapper and not others:
            return value
    raise Violation(f"{key} must be a {wrapper}; a phone discards anything else")


def _getter(source: int | Getter) -> Getter:
    return (lambda slots, _phone: slots[source]) if isinstance(source, int) else source
