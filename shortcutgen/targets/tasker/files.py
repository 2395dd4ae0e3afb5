"""Tasker's one file, and the link that imports it."""

import base64
import gzip

from shortcutgen.targets.compiled import Compiled
from shortcutgen.targets.target import Output
from shortcutgen.targets.tasker.driver import tasker_project
from shortcutgen.targets.tasker.launcher import task_name


def tasker_file(compiled: Compiled) -> bytes:
    return tasker_project(compiled.program())


def tasker_output(compiled: Compiled) -> Output:
    project = compiled.project
    tasks = {mode.key: task_name(project.name, mode.title) for mode in project.modes}
    return output_of(project.name, tasker_file(compiled), tasks)


def output_of(name: str, project: bytes, tasks: dict[str, str]) -> Output:
    """`tasks` names each mode's own task, by the mode's key."""
    file = f"{name}.prj.xml"
    return Output({file: project}, page={"file": file, "link": data_uri(project), "tasks": tasks})


def data_uri(project: bytes) -> str:
    """The link that makes Tasker import a project."""
    packed = bytearray(gzip.compress(project, compresslevel=6, mtime=0))
    packed[9] = 255  # The header's operating system: "unknown", as only some versions of Python write it.
    return "taskerproject://" + base64.b64encode(packed).decode()
