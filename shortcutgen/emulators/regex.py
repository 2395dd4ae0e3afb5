"""ICU regular expressions, which both phones use, translated for Python's `re`.

A construct is translated where the two differ in a known way, and refused where they might.
"""

import re
from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache
from itertools import islice

from shortcutgen.emulators.errors import Unsupported, Violation, require

_BREAKS = r"\n-\r\x85\u2028\u2029"
_SPACES = r"\t-\r \x85\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000"
_OUTSIDE_CRLF = r"(?!(?<=\r)\n)"
_END = rf"(?=(?:\r\n|[{_BREAKS}])?\Z){_OUTSIDE_CRLF}"
_LINE_START = rf"(?:\A|(?<=[{_BREAKS}])(?!\Z){_OUTSIDE_CRLF})"
_LINE_END = rf"(?![^{_BREAKS}]){_OUTSIDE_CRLF}"
_ESCAPES = {"s": f"[{_SPACES}]", "S": f"[^{_SPACES}]", "A": r"\A", "z": r"\Z", "Z": _END}
_ESCAPES_IN_SET = {"s": _SPACES, "S": r"\S\x1c-\x1f"}
_LONG_TEXT = 100_000  # In characters.
_LOOKS = ("(?=", "(?!", "(?<=", "(?<!")

_ESCAPE = r"\\(?:u[0-9A-Fa-f]{4}|x\{[0-9A-Fa-f]{1,6}\}|x[0-9A-Fa-f]{2}|.)"
_TOKEN = re.compile(rf"{_ESCAPE}|\[(?:\\.|[^]\\])*\]|\(\?(?:<?[=!]|>|<[A-Za-z]\w*>|[ism]*:)|\{{\d+(?:,\d*)?\}}|.", re.S)
# After a dot, these end its run before a fixed character that is not LF, or at the text's end: never inside CR LF.
_NEVER_SPLITS = re.compile(r"\*\??\)?[^\n\\.[()|^$*+?{](?![*?{])|\*\)?\Z")


class Regex:
    """A constant pattern. `flags` holds any of i, s and m."""

    def __init__(self, source: str, flags: str = "") -> None:
        require(source, "the pattern is empty")
        if leading := re.match(r"(?:\(\?[ism]+\))+", source):
            source, flags = source[leading.end() :], flags + leading[0]
        self._replacers: dict[tuple[str, int, int], Callable[[str], str]] = {}
        self._source, self._flags = source, flags
        self._plain = self._compiled(".")

    @cached_property
    def _exact(self) -> re.Pattern[str]:
        """ICU's dot steps over CR LF as one character. Saying so is slow, so only texts with a CR pay for it."""
        return self._compiled(r"(?>\r\n|.)")

    def _compiled(self, any_character: str) -> re.Pattern[str]:
        options = re.S | (re.I if "i" in self._flags else re.NOFLAG)
        try:
            return re.compile(_translate(self._source, self._flags, any_character), options)
        except re.error as error:
            kind = Unsupported if "fixed-width" in error.msg else Violation
            raise kind(f"bad pattern {self._source!r}: {error.msg}") from None

    def search(self, text: str) -> re.Match[str] | None:
        return (self._exact if "\r" in text else self._plain).search(text)

    def matches(self, text: str) -> list[str]:
        return [match[0] for match in self._scan(text)]

    def replacer(self, replacement: str, count: int = 0, digits: int = 1) -> Callable[[str], str]:
        """A function that replaces the first `count` matches in a text, or all of them.

        A group's number may have so many `digits`: Android reads `$10` as group 1 and a zero, and ICU as group 10.
        Such a group is refused unless it is the whole replacement, which is how the self-test asks about it.
        """
        key = replacement, count, digits
        if key not in self._replacers:
            self._replacers[key] = _remembering(self._replacer(*key))
        return self._replacers[key]

    def _replacer(self, replacement: str, count: int, digits: int) -> Callable[[str], str]:
        written = _replacement(replacement, self._plain.groups, digits)

        def replace(text: str) -> str:
            pieces: list[str] = []
            done = 0
            for match in islice(self._scan(text), count or None):
                pieces += (
                    text[done : match.start()],
                    written if isinstance(written, str) else written(match),
                )
                done = match.end()
            return "".join(pieces) + text[done:]

        return replace

    def _scan(self, text: str) -> Iterator[re.Match[str]]:
        """After an empty match ICU moves on a character, where Python would look for a longer one at the same place."""
        search, position = (self._exact if "\r" in text else self._plain).search, 0
        while position <= len(text) and (match := search(text, position)):
            yield match
            position = match.end() + (match.end() == match.start())


compile_regex = lru_cache(maxsize=2048)(Regex)


def _remembering(replace: Callable[[str], str]) -> Callable[[str], str]:
    """`check` plays hundreds of runs that begin alike. Of long texts, so many would fill the memory."""
    short, long = lru_cache(maxsize=512)(replace), lru_cache(maxsize=1)(replace)
    return lambda text: long(text) if len(text) > _LONG_TEXT else short(text)


def _translate(source: str, flags: str, any_character: str) -> str:
    out: list[str] = []
    groups: list[str] = []
    after_look = False
    for match in _TOKEN.finditer(source):
        token = match[0]
        require(not (after_look and token[0] in "*+?{"), "ICU refuses a quantifier on a look-ahead or look-behind")
        after_look = False
        active = flags + "".join(group for group in groups if group.endswith(":"))
        if token in ("{", "}", "[", "\\"):
            raise Violation(f"ICU refuses the bare {token} in {source!r}")
        if token[0] == "\\":
            ambiguous = token[1].isdigit() and source[match.end() : match.end() + 1].isdigit()
            require(not ambiguous, "a digit after a back-reference may be read as part of its number")
            token = token if token[1] in "123456789" else _escape(token, _ESCAPES)
        elif token[0] == "[":
            token = _character_set(token)
        elif token[0] == "(":
            unknown = token == "(" and source.startswith("?", match.end())
            require(not unknown, f"the group at {source[match.start() :][:8]!r} is not the same in ICU and Python")
            groups.append(token)
            token = re.sub(r"<(?=\w)", "P<", token)
        elif token == ")" and groups:
            after_look = groups.pop() in _LOOKS
        elif token == ".":
            alike = "(?<=" in groups or "(?<!" in groups or _NEVER_SPLITS.match(source, match.end())
            token = f"[^{_BREAKS}]" if "s" not in active else "." if alike else any_character
        elif token == "^":
            token = _LINE_START if "m" in active else r"\A"
        elif token == "$":
            token = _LINE_END if "m" in active else _END
        out.append(token)
    return "".join(out)


def _escape(token: str, special: dict[str, str]) -> str:
    letter = token[1]
    if len(token) > 2:
        point = int(token[2:].strip("{}"), 16)
        require(not 0xD800 <= point <= 0xDFFF, f"{token} is half a character")
        return rf"\U{point:08x}"
    if letter in special:
        return special[letter]
    if letter.isalnum() and letter not in "dDnrtf":
        raise Unsupported(f"{token} is not known to mean the same in ICU and Python")
    return token


def _character_set(token: str) -> str:
    bare = re.sub(_ESCAPE, "x", token[1:-1], flags=re.S)
    special = re.search(r"\[|&&|--|^:|^\^?\Z", bare)
    require(not special, f"ICU reads the set {token} differently: escape [, &&, -- and a leading : or ]")
    return re.sub(
        rf"{_ESCAPE}|[|~]",
        lambda match: _escape(match[0], _ESCAPES_IN_SET) if match[0][0] == "\\" else "\\" + match[0],
        token,
        flags=re.S,
    )


def _replacement(replacement: str, groups: int, digits: int) -> str | Callable[[re.Match[str]], str]:
    pieces: list[str | int] = []
    for match in re.finditer(r"\$(\d)(\d?)|\\(.)|([^$\\]+)|.", replacement, re.S):
        group, digit, escaped, literal = match.groups()
        if group:
            require(int(group) <= groups, f"the replacement names group {group}, which the pattern lacks")
            high = digit and int(group + digit) <= groups
            require(not high or match[0] == replacement, f"Android reads {match[0]} as group {group} and then {digit}")
            pieces += [int(group + digit)] if high and digits > 1 else [int(group), digit]
        else:
            require(escaped or literal, f"a bare {match[0]} in a replacement must be escaped")
            require(not (escaped and escaped.isalnum()), f"{match[0]} in a replacement is only the character {escaped}")
            pieces.append(escaped or literal)
    if not any(isinstance(piece, int) for piece in pieces):
        return "".join(map(str, pieces))

    used = [piece for piece in pieces if isinstance(piece, int)]
    layout = "".join("%s" if isinstance(piece, int) else piece.replace("%", "%%") for piece in pieces)
    rule = f'the replacement {replacement!r} names a group that took no part in the match; old Android inserts "null"'

    def fill(match: re.Match[str]) -> str:
        found = match.group(*used)
        if found is None or (len(used) > 1 and None in found):
            raise Violation(rule)
        return layout % found

    return fill
