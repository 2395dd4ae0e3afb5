"""Building blocks for the program's regular expressions.

A pattern is a string, so patterns join with `+` or in an f-string. Its groups have names until `number_groups` gives
them the numbers that a phone needs. `.` matches line ends too, and `^` matches only at the start of the text.
"""

import re
from functools import cache

MOST_GROUPS = 9  # Android's regex library has read `$10` as group 1 followed by a zero.

END = "(?!.)"  # `$` would also match before a final line end, on some targets.
ANYTHING = ".*"  # As much as it can, so what follows is found at its last place.
UP_TO = ".*?"  # As little as it can, so what follows is found at its first place.
LINE = r"[^\n]*"
DIGITS = "[0-9]+"
HEX_DIGIT = "[0-9a-fA-F]"
VISIBLE = r"[^\s\u0085\u00A0\u00AD\u2000-\u200F\u2028-\u202F\u205F-\u2069\u3000\uFEFF]"
BLANKS = r"[ \t\r\n]*"  # A run of `\s` fills ICU's stack where a plain set does not.

_NO_GROUP = r"(?:[^\\[(]+|\\.|\[(?:[^]\\]+|\\.)*+\]|\(\?(?!P))++"  # Up to the next group that captures or repeats.
_TOKEN = re.compile(rf"(?P<plain>{_NO_GROUP})|\(\?P<(?P<opens>\w+)>|\(\?P=(?P<repeats>\w+)\)(?P<digit>(?=\d))?|\(")
_CAPTURED = re.compile(r"\$\{(\w+)\}(?P<digit>(?=\d))?")


def exactly(text: str) -> str:
    """Escapes only what every engine lets one escape."""
    return "".join(f"\\{character}" if character in r"\^$.|?*+()[]{}" else character for character in text)


def any_case(text: str) -> str:
    return "".join(f"[{c.upper()}{c.lower()}]" if c.upper() != c.lower() else exactly(c) for c in text)


def group(name: str, *patterns: str) -> str:
    return f"(?P<{name}>{''.join(patterns)})"


def same(name: str) -> str:
    """The very text that the group holds."""
    return f"(?P={name})"


def captured(name: str) -> str:
    """In a replacement: the text of a group. The group must take part in every match."""
    return f"${{{name}}}"


def either(*options: str) -> str:
    """The first option that lets the pattern match."""
    return f"(?:{'|'.join(options)})"


def maybe(*patterns: str) -> str:
    return either("".join(patterns), "")


def ahead(*patterns: str) -> str:
    return f"(?={''.join(patterns)})"


def not_ahead(*patterns: str) -> str:
    return f"(?!{''.join(patterns)})"


def behind(*patterns: str) -> str:
    """The patterns must have a fixed length."""
    return f"(?<={''.join(patterns)})"


def not_behind(*patterns: str) -> str:
    return f"(?<!{''.join(patterns)})"


def or_nothing(*lead: str) -> str:
    """The lead if it can be found, or else the whole rest of the text, so that a group after it comes out empty."""
    return either("".join(lead), ANYTHING)


@cache
def number_groups(pattern: str, replacement: str = "") -> tuple[str, str]:
    """Both, with numbers in place of the groups' names."""
    names: list[str | None] = []

    def number(name: str) -> int:
        if name not in names:
            raise ValueError(f"no group {name!r} comes before its use in {pattern!r}")
        if names.index(name) >= MOST_GROUPS:
            raise ValueError(f"{name!r} is beyond group {MOST_GROUPS} of {pattern!r}")
        return names.index(name) + 1

    def in_pattern(token: re.Match[str]) -> str:
        if name := token["repeats"]:
            return rf"\{number(name)}" if token["digit"] is None else rf"(?:\{number(name)})"
        if token["plain"]:
            return token[0]
        if token["opens"] and token["opens"] in names:
            raise ValueError(f"two groups are named {token['opens']!r} in {pattern!r}")
        names.append(token["opens"])
        return "("

    def in_replacement(token: re.Match[str]) -> str:
        if token["digit"] is not None and len(names) > MOST_GROUPS:
            raise ValueError(f"a digit after {token[0]} would be read as part of its number")
        return f"${number(token[1])}"

    return _TOKEN.sub(in_pattern, pattern), _CAPTURED.sub(in_replacement, replacement)
