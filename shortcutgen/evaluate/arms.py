"""The arms of the experiment, each compiled to the program that a phone would run."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from shortcutgen.common.errors import UserError
from shortcutgen.evaluate.questions import Question
from shortcutgen.evaluate.trial import Arm
from shortcutgen.language.holes import Hole
from shortcutgen.program.machine import Program
from shortcutgen.rehearse.commands import Command, project_with_commands
from shortcutgen.spec.menu import BUILT_IN
from shortcutgen.spec.model import EACH, LAST, QUESTION, Mode, Project, Speaker, Step
from shortcutgen.spec.names import folded
from shortcutgen.stats.words import column_name, fold
from shortcutgen.targets.table import compile_for

BUILT_IN_CHOICE = ("critique", "synthesis")  # Debate alone would take more calls than all the other arms.
NAIVE_PROMPT = "Combine the answers below into one answer to the question.\n"


class Lineup(NamedTuple):
    project: Project
    commands: dict[str, Command]  # By provider's key.
    blind: Program  # Asks each model alone.
    merging: dict[Arm, Program]  # The naive merge, then the modes.
    notes: list[str]

    @property
    def names(self) -> dict[str, str]:
        """The models' names, by provider's key."""
        return {provider.key: provider.name for provider in self.project.council}


def line_up(chosen: Sequence[str], ask: Sequence[str], questions: list[Question], **settings: Any) -> Lineup:
    project, commands = project_with_commands(chosen, ask, **settings)
    if lacking := [provider.name for provider in project.council if provider.key not in commands]:
        raise UserError(f'eval needs a command for every model of the council. Add --ask "{lacking[0]}=COMMAND".')
    usual = [mode for mode in project.modes if mode.key in BUILT_IN_CHOICE or mode.key not in BUILT_IN]
    wanted = project.modes if chosen else usual or project.modes

    blind, naive = _controls(project)
    compiled = compile_for(replace(project, modes=(blind, naive, *wanted), attended=False), "local")
    merging, notes = {Arm(naive.title, is_model=False): compiled.program([naive])}, []
    for mode in wanted:
        if not compiled.scripts[mode.key].plan.gives_one_answer:
            notes.append(f"{mode.title} is left out: it ends in several answers. Each model alone is graded anyway.")
        elif any(step.asks_person for step in mode.steps):
            notes.append(f"{mode.title} is left out: it has a step with `ask: me`, and nobody is there to reply.")
        elif problem := _missing_input(mode, questions):
            if chosen:
                raise UserError(problem)
            notes.append(f"{problem} It is left out.")
        else:
            arm = Arm(mode.title, is_model=False)
            if arm in merging:
                arm = Arm(f"{mode.title} ({mode.key})", is_model=False)
            merging[arm] = compiled.program([mode])
    return Lineup(project, commands, compiled.program([blind]), merging, notes)


def _controls(project: Project) -> tuple[Mode, Mode]:
    """Each model alone, and the naive merge. No key of a user's mode can hold a double hyphen, as theirs do."""

    def step(name: str, label: str, speaker: Speaker) -> Step:
        return Step(name, project.language.say(label), (speaker,), words=None, anchor=None, continues=None, rounds=1)

    answers = step("answers", "modes.answer", Speaker(EACH, "", (Hole(QUESTION),)))
    merge = step("merge", "modes.synthesis.merge", Speaker(LAST, "", (NAIVE_PROMPT, Hole(answers.id))))
    return (
        Mode("eval--alone", "Alone", "", (answers,), (answers.id,)),
        Mode("eval--naive", "Naive merge", "", (answers, merge), (merge.id,)),
    )


def _missing_input(mode: Mode, questions: list[Question]) -> str:
    for question in questions:
        for needed, given in zip(mode.inputs, inputs(mode, question), strict=True):
            if given not in needed.choices if needed.choices else not (given or needed.optional):
                what = f"one of {', '.join(needed.choices)}" if needed.choices else "a text"
                return (
                    f'{mode.title} needs {what} in a column called "{needed.name}", and line {question.line} has none.'
                )
    return ""


def inputs(mode: Mode, question: Question) -> list[str]:
    """What the mode asks for after the question, from the columns of those names."""
    return [_choice(needed.choices, question.others.get(column_name(needed.name), "")) for needed in mode.inputs]


def _choice(choices: Sequence[str], cell: str) -> str:
    """The choice that the cell names, or else the cell. Accents count only where they tell two choices apart."""
    for simplified in (folded, fold):
        matching = [choice for choice in choices if simplified(choice) == simplified(cell)]
        if len(matching) == 1:
            return matching[0]
    return cell
