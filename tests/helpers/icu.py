"""The system's own ICU, the regex engine of both phones."""

import ctypes
import re
from ctypes.util import find_library
from functools import cache

LIBRARY = find_library("icui18n")


@cache
def find(name):
    """ICU's symbols end in its version."""
    return getattr(ctypes.CDLL(LIBRARY), f"{name}_{re.search(r'[.]([0-9]+)', LIBRARY)[1]}")


def call(name, result, *arguments):
    function = find(name)
    function.restype, status = result, ctypes.c_int()
    value = function(*arguments, ctypes.byref(status))
    assert status.value <= 0, f"{name} failed with ICU error {status.value}"
    return value


def units(text):
    data = text.encode("utf-16-le")
    return data + b"\0\0", len(data) // 2


class Pattern:
    def __init__(self, source):
        self.handle = ctypes.c_void_p(call("uregex_open", ctypes.c_void_p, *units(source), 0, None))

    def _look_at(self, text):
        self.text = units(text)  # ICU keeps a pointer to it.
        call("uregex_setText", None, self.handle, *self.text)

    def occurs(self, text):
        self._look_at(text)
        return bool(call("uregex_find", ctypes.c_int8, self.handle, 0))

    def count(self, text):
        self._look_at(text)
        return sum(iter(lambda: call("uregex_findNext", ctypes.c_int8, self.handle), 0))

    def replace(self, text, replacement):
        self._look_at(text)
        room = 8 * len(text) + (500_000 if len(text) > 10_000 else 50_000)
        out = ctypes.create_string_buffer(2 * room)
        length = call("uregex_replaceAll", ctypes.c_int, self.handle, *units(replacement), out, room)
        return ctypes.string_at(out, 2 * length).decode("utf-16-le")

    def close(self):
        find("uregex_close")(self.handle)
