"""Every target. Building, publishing, serving, checking and running read this table, and name none."""

from shortcutgen.spec.model import Project
from shortcutgen.targets.compiled import Compiled, Written
from shortcutgen.targets.http_shortcuts.files import http_shortcuts_output
from shortcutgen.targets.ios.files import iphone_output
from shortcutgen.targets.paste.files import paste_output
from shortcutgen.targets.target import NAME, Handout, Target
from shortcutgen.targets.tasker.files import tasker_output
from shortcutgen.targets.web.files import web_output

# `run` plays the first that reaches the council.
_TABLE = (
    Target(
        key="ios",
        label="iPhone",
        platform="an iPhone",
        reaches=lambda provider: provider.ios,
        capped=True,
        handout=Handout("ios", rf"{NAME}\.shortcut", "ios", iphone_output),
        rehearsal="shortcutgen.targets.ios.rehearsal:IPhoneRehearsal",
    ),
    Target(
        key="android",
        label="Tasker",
        platform="Android",
        reaches=lambda provider: provider.android,
        handout=Handout("android", rf"{NAME}\.prj\.xml", "android", tasker_output, paid=True),
        rehearsal="shortcutgen.targets.tasker.rehearsal:TaskerRehearsal",
    ),
    Target(
        key="http_shortcuts",
        label="HTTP Shortcuts",
        platform="Android",
        reaches=lambda provider: provider.api or provider.android,
        choosable=True,
        handout=Handout("android", rf"{NAME}\.json", "android", http_shortcuts_output),
        rehearsal="shortcutgen.targets.http_shortcuts.rehearsal:HttpShortcutsRehearsal",
    ),
    Target(
        key="web",
        label="Browser",
        platform="a browser",
        reaches=lambda provider: provider.api or provider.web,
        choosable=True,
        handout=Handout("web", r"[a-z0-9-]+\.(html|webmanifest|js|png|svg)", "browser", web_output),
    ),
    Target(
        key="paste",
        label="Chat",
        platform="a chat",
        reaches=None,
        handout=Handout("paste", rf"{NAME}(?<![. ])", "browser", paste_output),
    ),
    Target(
        key="local",
        label="Local",
        platform="this computer",
        reaches=lambda _provider: True,
        rehearsal="shortcutgen.targets.local.rehearsal:LocalRehearsal",
    ),
)
TARGETS = {target.key: target for target in _TABLE}
HANDOUTS = {target.key: target.handout for target in _TABLE if target.handout}
PLAYABLE = [target.key for target in _TABLE if target.rehearsal]


def compile_for(project: Project, key: str) -> Compiled:
    return Compiled(project, TARGETS[key])


def compile_for_handouts(project: Project) -> dict[str, Compiled]:
    written: Written = {}
    return {key: Compiled(project, TARGETS[key], written) for key in HANDOUTS}
