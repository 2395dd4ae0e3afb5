"""An Android phone with HTTP Shortcuts. Each function takes only the arguments that the app's is known to take.

An error of the app's is a `Crash`: no script can catch it.
"""

import re
from collections import deque
from collections.abc import Mapping
from functools import partial
from typing import Any

from shortcutgen.emulators.android import BROWSER, Opened
from shortcutgen.emulators.errors import Crash, require
from shortcutgen.emulators.http_shortcuts.engine import run_script, with_methods
from shortcutgen.emulators.http_shortcuts.load import Library, Request, Shortcut, Variable, units
from shortcutgen.emulators.http_shortcuts.network import Network, offline, send
from shortcutgen.emulators.http_shortcuts.variables import PLACEHOLDER, Variables
from shortcutgen.emulators.pages import read_page
from shortcutgen.emulators.phone import Clock, Dialog, Finished, Person, Phone, Trace, finish
from shortcutgen.emulators.tasker.html import read_html

PASSWORD = "password"  # The title of a box that hides what is typed.
_INTENT = {"type", "action", "dataUri", "dataType", "packageName", "extras", "newTask", "clearTask"}
_LONGEST_COPY = 500_000  # In UTF-16 units. Android carries at most a megabyte from one process to another.
_LONGEST_SHARE = 200_000
_LONGEST_LINE = 2500  # So many large characters are wider than the 262,143 pixels that a box of one line can hold.
_DEEPEST_CALLER = 2  # A shortcut that is enqueued or executed by another is one deeper than that.
_MOST_LAUNCHES = 100


class App(Phone):
    def __init__(self, library: Library, seed: int = 0, clock: Clock | None = None) -> None:
        super().__init__(seed, clock)
        self.shortcuts: dict[str, Shortcut] = {}  # By id.
        self.variables: dict[str, str] = {}  # The stored values, by key.
        self.mounted: set[str] = set()
        self.missing: set[str] = set()  # Packages that are not installed, or that the app cannot see.
        self.network: Network = offline
        self.opened: list[Opened] = []
        self.shared: list[str] = []  # What went to Android's share sheet.
        self.hidden_reads = 0  # So many reads of the clipboard find it empty, as they do before the window has focus.
        self.relaunches = True  # Some phones do not let the app start what is queued.
        self._declared: dict[str, Variable] = {}
        self._queue: deque[tuple[Shortcut, dict[str, str], int]] = deque()
        self._headers: Mapping[str, str] = {}  # Of the latest response.
        self.install(library)

    def install(self, library: Library, *, keeps_values: bool = True) -> None:
        """An import replaces whatever has the same id. Only older versions of the app reset every variable."""
        self.shortcuts |= {shortcut.id: shortcut for shortcut in library.shortcuts}
        self._declared |= {variable.key: variable for variable in library.variables}
        for variable in library.variables:
            kept = self.variables.get(variable.key, "") if keeps_values and variable.is_private else ""
            self.variables[variable.key] = variable.value or kept

    def start(self, name: str, person: Person) -> Trace:
        return self._launch(self._named(name), {}, person)

    def tap(self, name: str) -> None:
        """An icon that is tapped while a script waits."""
        self._queue.append((self._named(name), {}, 0))

    def share(self, text: str, person: Person) -> Trace:
        """The app looks through each script for the variables that take shared text."""
        keys = [key for key, variable in self._declared.items() if variable.is_share_text]
        reading = re.compile(rf"""getVariable\(["'](?:{"|".join(keys)})["']\)""")
        targets = [shortcut for shortcut in self.shortcuts.values() if reading.search(shortcut.code)]
        require(len(targets) == 1, f"{len(targets)} shortcuts take shared text")
        return self._launch(targets[0], dict.fromkeys(keys, text), person)

    def _named(self, name: str) -> Shortcut:
        found = [shortcut for shortcut in self.shortcuts.values() if shortcut.name == name]
        require(found, f"there is no shortcut named {name!r}")
        return found[0]

    def _launch(self, shortcut: Shortcut, values: dict[str, str], person: Person) -> Trace:
        """May be called during another launch: after Back, the app leaves the first one running unseen."""
        trace = self.trace = Trace()
        self.person, self._queue = person, deque([(shortcut, values, 0)])
        self.clock.advance(10)
        try:
            for launches in range(_MOST_LAUNCHES):
                if not self._queue or (launches and not self.relaunches):
                    return trace
                shortcut, values, depth = self._queue.popleft()
                self.clock.advance(1)
                self._run(shortcut, Variables(self, self._declared, self.variables, values), depth)
            require(not self._queue, "the shortcuts go on starting each other")
        except Crash as crash:
            trace.error = str(crash) or "the app was closed"
        return trace

    def _run(self, shortcut: Shortcut, variables: Variables, depth: int) -> dict[str, object]:
        """Returns what `executeShortcut` would."""
        if shortcut.request:
            return self._request(shortcut.request, variables)
        outcome: dict[str, object] = {"status": "unknown", "response": None, "result": None}
        functions: dict[str, Any] = {
            "Date.now": lambda: self.clock.now * 1000,
            "Math.random": self.random.random,
            "wait": lambda milliseconds: self.clock.advance(milliseconds / 1000),
            "abort": finish,
            "setResult": lambda result: outcome.update(result=result),
            "enqueueShortcut": lambda id_, values: self._queue.append((self._with_id(id_), values, depth + 1)),
            "executeShortcut": partial(self._execute, variables, depth),
            "getHeader": lambda name: self._headers.get(name.lower()),
            "getVariable": variables.get,
            "setVariable": variables.set,
            "getDirectory": self._get_directory,
            "writeFile": self._write_file,
            "copyToClipboard": self._copy,
            "getClipboardContent": self._read_clipboard,
            "shareText": self._share_text,
            "sendIntent": self._send_intent,
            "openApp": lambda package: self._open(Opened(package)),
            "showToast": lambda message: self.trace.notices.append(self._rich(message)),
            "showDialog": self._show_dialog,
            "showSelection": self._show_selection,
            "showWindow": self._show_window,
            "prompt": self._prompt,
            "promptPassword": lambda message: self.show(Dialog("input", message, PASSWORD)),
        }
        try:
            run_script(shortcut.code, functions, {"shortcut": {"id": shortcut.id, "name": shortcut.name}})
        except Finished:
            return {"status": "aborted", "response": None, "result": None}
        return outcome

    # Other shortcuts

    def _with_id(self, id_: str) -> Shortcut:
        require(id_ in self.shortcuts, f"no shortcut has the id {id_}")
        return self.shortcuts[id_]

    def _execute(self, callers: Variables, depth: int, id_: str, values: dict[str, str]) -> object:
        """Runs a shortcut with its caller's resolved variables. Unless it aborts, its own go back to the caller."""
        require(depth <= _DEEPEST_CALLER, "shortcuts are nested too deeply")
        variables = Variables(self, self._declared, self.variables, callers.resolved | values)
        outcome = self._run(self._with_id(id_), variables, depth + 1)
        if outcome["status"] != "aborted":
            callers.resolved |= variables.resolved
        return outcome

    def _request(self, request: Request, variables: Variables) -> dict[str, object]:
        self.effect()
        if (response := send(request, variables, self.network)) is None:
            return {"status": "failure", "response": None, "networkError": "no reply"}
        self._headers = response.headers
        given = with_methods("getHeader", statusCode=response.status, body=response.body)
        return {"status": "success" if response.status < 400 else "failure", "response": given}

    # Files

    def _get_directory(self, name: str) -> object:
        if name not in self.mounted:
            raise Crash(f'Directory "{name}" not found')
        return with_methods("writeFile")

    def _write_file(self, path: str, text: str) -> None:
        require(not re.search(r'["*/:<>?\\|]', path), f"{path!r} is no name for a file in shared storage")
        self.effect()
        self.files[path] = text

    # Other apps

    def _copy(self, text: str) -> None:
        require(text, "an empty text leaves the clipboard as it was")
        if units(text) > _LONGEST_COPY:
            raise Crash("the text is too large for the clipboard")
        self.copy(text)

    def _share_text(self, text: str) -> None:
        require(0 < units(text) <= _LONGEST_SHARE, "an empty text is not shared, and so long a one is cut short")
        self.shared.append(text)

    def _read_clipboard(self) -> str | None:
        self.hidden_reads -= (hidden := self.hidden_reads > 0)
        return None if hidden else self.clipboard or None

    def _send_intent(self, intent: dict[str, Any]) -> None:
        require(intent.keys() <= _INTENT, f"an intent takes only {', '.join(sorted(_INTENT))}")
        require(intent.get("type") == "activity", "an intent of any other type opens nothing")
        package = intent.get("packageName", BROWSER)
        if intent["action"] == "android.intent.action.VIEW":
            require(re.fullmatch("[!-~]+", intent["dataUri"]), "a link must be URL-encoded")
            self._open(Opened(package, link=intent["dataUri"]))
        else:
            require(intent["action"] == "android.intent.action.SEND", f"no app is known to take {intent['action']}")
            require(intent.get("dataType") == "text/plain", "shared text needs its type")
            extras = {extra["name"]: extra["value"] for extra in intent["extras"]}
            self._open(Opened(package, text=extras["android.intent.extra.TEXT"]))

    def _open(self, opened: Opened) -> None:
        if units(opened.text or opened.link or "") > _LONGEST_COPY:
            raise Crash("the intent is too large")
        if opened.package in self.missing:
            raise Crash(f"{opened.package} was not found")
        self.effect()
        self.opened.append(opened)

    # Dialogs

    def _rich(self, message: str) -> str:
        require(message, "an empty message is not shown")
        return read_html(_unchanged(message).replace("\n", "<br>"))

    def _show_dialog(self, message: str, title: str, options: Mapping[str, list[str]] | None = None) -> object:
        require(options is None or options.keys() == {"buttons"}, "the app fails on options that name no buttons")
        buttons = options["buttons"] if options else []
        require(len(buttons) <= 2, "a dialog takes one or two buttons, and no more")
        tapped = self.show(Dialog("message", self._rich(message), title, tuple(buttons)))
        return {"result": "cancelled" if tapped is None else f"button{int(tapped) + 1}" if buttons else "ok"}

    def _show_selection(self, options: Mapping[str, str], title: str) -> str | None:
        require(options, "an empty list is not shown")
        chosen = self.show(Dialog("menu", title, choices=tuple(options.values())))
        return None if chosen is None else list(options)[int(chosen)]

    def _prompt(self, message: str, default: str, *options: object) -> int | str | None:
        require(message, "a box with an empty message is not shown")
        require(not options, "a box takes a message and a text to start with, and no options")
        if len(default) > _LONGEST_LINE:
            raise Crash("the box cannot represent so wide a text")
        return self.show(Dialog("input", _unchanged(message), default=default))

    def _show_window(self, window: Mapping[str, str]) -> None:
        require(window.keys() <= {"title", "text", "mimeType"}, "a window takes a title, a text and its type")
        require(window["mimeType"] in ("text/plain", "text/html"), f"{window['mimeType']} is shown as code")
        text, is_page = window["text"], window["mimeType"] == "text/html"
        require(text.strip(), "a window must not be empty")
        self.show(Dialog("result", read_page(text) if is_page else text, window["title"], html=text * is_page))


def _unchanged(text: str) -> str:
    require(not PLACEHOLDER.search(text), "the app replaces an id in double braces with that variable's value")
    return text
