"""A person who taps through HTTP Shortcuts step by step."""

from shortcutgen.check.texts import code_of
from shortcutgen.emulators.http_shortcuts.phone import App
from tests.helpers.councils import rehearsal

TARGET = "http_shortcuts"
DONE = "Done: use ChatGPT + Claude"


def new_phone(*modes, **flags):
    """Just after the import: nothing is chosen, typed or mounted."""
    return App(rehearsal(TARGET, *modes, **flags).library)


def tapping(*moves):
    """A move is a button's label, text to type, None to back out, or a function that gives one of them."""
    left = list(moves)

    def person(dialog):
        move = left.pop(0) if left else None
        move = move() if callable(move) else move
        return dialog.choices.index(move) if dialog.choices and move is not None else move

    return person


def copying(app, text, then="Next"):
    """`%s` stands for the code that the prompt on the clipboard asks for."""

    def move():
        app.clipboard = text.replace("%s", code_of(app.clipboard))
        return then

    return move
