"""The browser's files."""

from shortcutgen.targets.compiled import Compiled
from shortcutgen.targets.target import Output
from shortcutgen.targets.web.app import app_files


def web_output(compiled: Compiled) -> Output:
    return Output(app_files(compiled.program()))
