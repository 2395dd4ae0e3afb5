"""Property lists from a stranger: reading one safely, and finding where it departs from ours."""

import plistlib
from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

from shortcutgen.common.terminal import printable
from shortcutgen.signing import Refused

Plist = dict[str, Any]

ACTIONS = "WFWorkflowActions"
IDENTIFIER, PARAMETERS = "WFWorkflowActionIdentifier", "WFWorkflowActionParameters"
REWRITTEN = {"WFWorkflowName", "WFWorkflowClientVersion"}  # Apple's signer drops the one and overwrites the other.
# What it adds where we sent nothing, and the values that it may give.
ADDED: dict[str, tuple[Any, ...]] = {
    "WFQuickActionSurfaces": ([],),
    "WFWorkflowOutputContentItemClasses": ([],),
    "WFWorkflowHasOutputFallback": (False, True),
    "WFWorkflowHasShortcutInputVariables": (False, True),
}
# We write for iOS 26, and Apple's signer brings a file up to its own version. In 27 this action's input has a new key.
RECOGNITION, OLD_KEY, NEW_KEY = "is.workflow.actions.extracttextfromimage", "WFImage", "imageFile"
ABSENT = object()


class _UniqueKeys(Plist):
    """With a key given twice, a phone could read the value that we did not check."""

    def __setitem__(self, key: str, value: Any) -> None:
        if not isinstance(key, str) or key in self:
            raise ValueError(key)
        super().__setitem__(key, value)


def load(data: bytes, what: str) -> Plist:
    try:
        plist = plistlib.loads(data, fmt=plistlib.FMT_BINARY, dict_type=_UniqueKeys)
    except Exception:  # Damage surfaces as anything from ValueError to RecursionError.
        plist = None
    if not (isinstance(plist, dict) and data.startswith(b"bplist00")):  # Told the format, plistlib skips this header.
        raise Refused(f"{what} cannot be read")
    return plist


def load_workflow(data: bytes) -> Plist:
    workflow = load(data, "the shortcut in it")
    actions = workflow.get(ACTIONS)
    if not isinstance(actions, list) or not all(
        isinstance(action, dict) and isinstance(action.get(IDENTIFIER), str) for action in actions
    ):
        raise Refused("the shortcut in it has no proper list of actions")
    return workflow


def first_difference(sent: Plist, signed: Plist) -> str | None:
    """The first change that signing does not account for, in words."""
    return next(_workflow_differences(sent, signed), None)


def _workflow_differences(sent: Plist, signed: Plist) -> Iterator[str]:
    ours, theirs = sent[ACTIONS], signed[ACTIONS]
    for number, (our, their) in enumerate(zip(ours, theirs, strict=False), 1):
        yield from _differences(_with_their_key(our, their), their, f"action {number} ({our[IDENTIFIER]})")
    if len(ours) != len(theirs):
        shared = min(len(ours), len(theirs))
        longer, fate = (ours, "is missing") if len(ours) > shared else (theirs, "was added")
        yield f"action {shared + 1} ({printable(longer[shared][IDENTIFIER])}) {fate}"
    for key in sorted((sent.keys() | signed.keys()) - REWRITTEN - {ACTIONS}):
        our, their = sent.get(key, ABSENT), signed.get(key, ABSENT)
        if not (our is ABSENT and any(_same(allowed, their) for allowed in ADDED.get(key, ()))):
            yield from _differences(our, their, key)


def _with_their_key(our: Plist, their: Plist) -> Plist:
    signed = their.get(PARAMETERS)
    if our[IDENTIFIER] != RECOGNITION or not isinstance(signed, dict) or NEW_KEY not in signed:
        return our
    return our | {PARAMETERS: {NEW_KEY if key == OLD_KEY else key: value for key, value in our[PARAMETERS].items()}}


def _differences(our: Any, their: Any, where: str) -> Iterator[str]:
    """Goes no deeper than our side, so theirs may hold cycles or a billion shared references."""
    if our is ABSENT:
        yield f"{printable(where)} was added"
    elif their is ABSENT:
        yield f"{printable(where)} is missing"
    elif isinstance(our, dict) and isinstance(their, dict):
        for key in our | their:
            yield from _differences(our.get(key, ABSENT), their.get(key, ABSENT), f"{where} > {key}")
    elif isinstance(our, list) and isinstance(their, list):
        for number, pair in enumerate(zip_longest(our, their, fillvalue=ABSENT), 1):
            yield from _differences(*pair, f"{where} > item {number}")
    elif not _same(our, their):
        start = 0
        if type(our) is type(their) is str:  # A prompt is long: show the place where the two part.
            start = max(0, next(at for at, (a, b) in enumerate(zip_longest(our, their)) if a != b) - 20)
        yield f"{printable(where)} was {_show(our, start)} and is now {_show(their, start)}"


def _same(our: Any, their: Any) -> bool:
    """To Python, True equals 1 and 1.0; to a phone they are three different things."""
    return type(our) is type(their) and bool(our == their)


def _show(value: Any, start: int) -> str:
    if isinstance(value, dict | list):
        return "a list" if isinstance(value, list) else "a dictionary"
    if isinstance(value, str | bytes):
        return "..." * (start > 0) + repr(value[start : start + 60]) + "..." * (len(value) > start + 60)
    if isinstance(value, int) and value.bit_length() > 128:
        return "a huge number"
    return "an object reference" if isinstance(value, plistlib.UID) else repr(value)
