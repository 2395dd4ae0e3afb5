"""Tasker's project file, laid out as Tasker itself exports it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from html import escape
from typing import NamedTuple
from uuid import NAMESPACE_OID, uuid5
from zlib import crc32

VERSION = "6.5.9"  # The first with Received Share.
DATE = 1760000000000  # Any fixed time, in milliseconds: the same input must give the same bytes.
ICON = "mw_av_play_arrow"
RECEIVED_SHARE = 2101

EQUALS, DIFFERS, MATCHES, DOES_NOT_MATCH, LESS, GREATER, IS_SET, IS_NOT_SET = 0, 1, 4, 5, 6, 7, 12, 13


@dataclass(frozen=True)
class IntFrom:
    variable: str


@dataclass(frozen=True)
class App:
    package: str


@dataclass(frozen=True)
class Icon:
    name: str


@dataclass(frozen=True)
class Outputs:
    """The list of an action's output variables, which only the editor reads."""


Arg = str | int | IntFrom | App | Icon | Outputs
Condition = tuple[str, int, str]
Lines = Sequence[str]  # Of markup. A line end inside a text starts no new one, so that it is not indented.


class Action(NamedTuple):
    code: int
    args: Sequence[Arg] = ()
    when: Sequence[Condition] = ()
    joiner: str = "And"  # One kind per list: sources disagree on which binds tighter.
    may_fail: bool = False  # The task goes on after an error.
    buttons: Sequence[tuple[str, "Action"]] = ()


def project(name: str, tasks: Mapping[str, Sequence[Action]], on_share: str) -> bytes:
    """`on_share` names a task that Android's share sheet lists under that same name."""
    # High ids, spread by name: a task whose id the phone already uses can be dropped without a word.
    first = 100_000 + crc32(name.encode()) % 4000 * 200
    ids = {task: number for number, task in enumerate(tasks, first)}
    profile, identity = first + len(tasks), uuid5(NAMESPACE_OID, f"shortcutgen {name}")
    head = _tags(cdate=DATE, id=identity, mdate=DATE, name=name, pids=profile, tids=",".join(map(str, ids.values())))
    children = [_share_profile(profile, on_share, ids[on_share]), _element('Project sr="proj0" ve="2"', head)]
    children += (_task(ids[task], task, actions) for task, actions in tasks.items())
    return b"\n".join(map(str.encode, _element(f'TaskerData sr="" dvi="1" tv="{VERSION}"', *children))) + b"\n"


def _share_profile(number: int, trigger: str, task: int) -> Lines:
    args = _args((Outputs(), "", trigger, "", "", "", "", "", ""))
    event = _element('Event sr="con0" ve="2"', _tags(code=RECEIVED_SHARE, pri=0), args)
    head = _tags(cdate=DATE, edate=DATE, flags=8, id=number, mid0=task, nme=trigger)
    return _element(f'Profile sr="prof{number}" ve="2"', head, event)


def _task(number: int, name: str, actions: Sequence[Action]) -> Lines:
    """With no `rty`, a tap is ignored while the task runs."""
    head = _tags(cdate=DATE, edate=DATE, id=number, nme=name, pri=7)
    body = (_action(f"act{index}", actions[index]) for index in _export_order(len(actions)))
    return _element(f'Task sr="task{number}"', head, *body, _arg("icn", Icon(ICON)))


def _action(sr: str, action: Action) -> Lines:
    children = [_tags(code=action.code), _tags(se="false") if action.may_fail else (), _args(action.args)]
    if action.when:
        children.append(_conditions(action.joiner, *action.when))
    for index, (label, performed) in enumerate(action.buttons):
        button = _tags(label=label), _action("action", performed), _arg("icon", Icon(ICON))
        children.append(_element(f'ListElementItem sr="item{index}"', *button))
    return _element(f'Action sr="{sr}" ve="7"', *children)


@lru_cache
def _conditions(joiner: str, *conditions: Condition) -> Lines:
    joiners = _tags(**{f"bool{index}": joiner for index in range(len(conditions) - 1)})
    tests = (
        _element(f'Condition sr="c{index}" ve="3"', _tags(lhs=lhs, op=op, rhs=rhs))
        for index, (lhs, op, rhs) in enumerate(conditions)
    )
    return _element('ConditionList sr="if"', joiners, *tests)


def _args(args: Sequence[Arg]) -> Lines:
    return [line for index in _export_order(len(args)) for line in _arg(f"arg{index}", args[index])]


@lru_cache
def _arg(sr: str, arg: Arg) -> Lines:
    match arg:
        case str():
            return [f'<Str sr="{sr}" ve="3"' + (f">{escape(arg, quote=False)}</Str>" if arg else "/>")]
        case int():
            return [f'<Int sr="{sr}" val="{arg:d}"/>']
        case IntFrom(variable):
            return _element(f'Int sr="{sr}"', _tags(var=variable))
        case App(package):
            return _element(f'App sr="{sr}"', _tags(appClass="", appPkg=package, label=package))
        case Icon(name):
            return _element(f'Img sr="{sr}" ve="2"', _tags(nme=name))
        case Outputs():
            return _element(f'Bundle sr="{sr}"', ['<Vals sr="val"/>'])


@lru_cache
def _export_order(count: int) -> Sequence[int]:
    """Tasker sorts its numbered children as text: 0, 1, 10, 2."""
    return sorted(range(count), key=str)


def _tags(**values: object) -> Lines:
    return [f"<{name}>{escape(str(value), quote=False)}</{name}>" for name, value in values.items()]


def _element(opening: str, *children: Lines) -> Lines:
    return [f"<{opening}>", *["\t" + line for child in children for line in child], f"</{opening.partition(' ')[0]}>"]
