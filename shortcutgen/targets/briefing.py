"""What the emulated person is told about a project before they pick up the phone."""

from typing import get_args

from shortcutgen.emulators.person import RESUME_ITEMS, Doubt, Menus
from shortcutgen.spec.model import Project


def menus(project: Project) -> Menus:
    say = project.language.say
    return Menus(
        modes=[mode.title for mode in project.modes],
        resume={say(f"phone.resume.{way}"): way for way in RESUME_ITEMS},
        doubt={say(f"phone.doubt.{way}"): way for way in get_args(Doubt)},
        follow_up={say("phone.follow_up.yes"): True, say("phone.follow_up.no"): False},
        pause=say("phone.pause.advice"),
    )
