"""The two text files that need no program: one that a person pastes into a chat, and one for a browser agent."""

from codecs import BOM_UTF8
from collections.abc import Mapping

from babel.numbers import format_decimal

from shortcutgen.common.errors import UserError
from shortcutgen.language.wording import Language
from shortcutgen.spec.model import Project
from shortcutgen.spec.names import file_name
from shortcutgen.stats.witnesses import n_eff
from shortcutgen.targets.compiled import Compiled
from shortcutgen.targets.target import MOST_TO_CHOOSE_FROM, Output

# What must be exact comes first, because a long paste is cut from the bottom.
SECTIONS = ("limits", "honesty", "result", "rules", "models", "steps")


def paste_output(compiled: Compiled) -> Output:
    """A plain static host names no encoding, and without the mark a browser would guess another."""
    return Output({name: BOM_UTF8 + data for name, data in paste_files(compiled.project).items()})


def paste_files(project: Project) -> dict[str, bytes]:
    """By file name: the paste file, then the agent file."""
    texts = {"chat": _chat_text(project), "agent": _agent_text(project)}
    files = {
        file_name(project.language.say(f"paste.file.{kind}")) + ".txt": text.encode() for kind, text in texts.items()
    }
    if len({name.casefold() for name in files}) < 2:
        raise UserError(f"paste.toml in the language {project.language.code!r} gives both files the same name")
    return files


def _chat_text(project: Project) -> str:
    language = project.language
    return _text(project, language, language.say("paste.opening.chat", name=project.name), {})


def _agent_text(project: Project) -> str:
    """It is wholly in English unless the language has its own wording for this too."""
    language = project.language
    if any(map(language.is_english, language.entries("agent").values())):
        language = language.english
    own = {section: language.say(f"agent.{section}") for section in ("limits", "steps")}
    return _text(project, language, language.say("agent.opening", name=project.name), own)


def _text(project: Project, language: Language, opening: str, own_sections: Mapping[str, str]) -> str:
    say = language.say
    holes = {"worth": _worth(project, language), "members": _members(project, language), "most": MOST_TO_CHOOSE_FROM}
    titles = [f"{number}. {say(f'paste.{section}.title')}" for number, section in enumerate(SECTIONS, 1)]
    bodies = [own_sections.get(section) or say(f"paste.{section}.text", **holes) for section in SECTIONS]
    # The mode is named as the phone's menu names it.
    covers = say("paste.covers", mode=project.language.say("modes.synthesis.title"))
    check = say("paste.check", end=say("paste.end"), sections="\n".join(titles))
    sections = (f"== {title} ==\n{body}" for title, body in zip(titles, bodies, strict=True))
    return "\n\n".join([f"{opening}\n{covers}", check, *sections, say("paste.end")]) + "\n"


def _members(project: Project, language: Language) -> str:
    say = language.say
    return "\n".join(
        "- " + say("paste.member", name=p.name, maker=p.maker, where=p.web.url if p.web else say("paste.app"))
        for p in project.council
    )


def _worth(project: Project, language: Language) -> str:
    """The figure is worked out here so that no model has to. A ρ holds for the whole council alone."""
    unmeasured = language.say("paste.result.unmeasured")
    if project.rho is None:
        return unmeasured
    opinions = format_decimal(n_eff(len(project.council), project.rho), "0.0", language.locale)
    names = language.listed(provider.name for provider in project.council)
    key = "measured" if project.rho_measured else "estimated"
    return f"{unmeasured} {language.say(f'paste.result.{key}', names=names, opinions=opinions)}"
