import tracemalloc

import pytest

from shortcutgen.emulators.errors import Violation
from shortcutgen.emulators.regex import Regex


@pytest.mark.parametrize(
    ("pattern", "text", "matches"),
    [
        (r".+", "a\rb\u2028c\nd", ["a", "b", "c", "d"]),
        (r"(?s).+", "a\rb", ["a\rb"]),
        (r"(?s).", "a\r\n", ["a", "\r\n"]),
        (r"(?s)^.*?\n", "a\r\nb\n", ["a\r\nb\n"]),
        (r"a\Z", "a\n", ["a"]),
        (r"a\z", "a\n", []),
        (r"a$", "a\r\n", ["a"]),
        (r"(?m)^.", "a\u2028b\nc", ["a", "b", "c"]),
        (r"\S", "\xa0\x1c\u3000", ["\x1c"]),
        (r"[^\S\n]", "\n\x1c ", [" "]),
        (r"[\x{E200}-\uE2FF]", "a\ue202", ["\ue202"]),
        (r"(?<n>a)\1{2}", "aaa", ["aaa"]),
        (r"(?m)^\n", "a\r\n", []),
        (r"(?s)^.*?(?=,)", ",a,", [""]),
        (r"(?i:a)b", "Ab AB", ["Ab"]),
        (r"(?s)(?<=a.)b(?!c)", "a\rb", ["b"]),
        (r"[{}|~]\{", "|{", ["|{"]),
    ],
)
def test_patterns_match_as_in_icu(pattern, text, matches):
    assert Regex(pattern).matches(text) == matches


@pytest.mark.parametrize(
    "pattern",
    [
        *["", "{", "a}", "a{,2}", "[[x]", "[a&&b]", "[]a]", "[:a]", "(?P<n>a)", "(", "a(?i)b", "(?=a)*"],
        *[r"\w", r"\b", r"\0", r"(a)\12", r"\uD83D", r"(?<=a{1,2})b", "a\\"],
    ],
)
def test_patterns_that_icu_refuses_or_may_read_differently(pattern):
    with pytest.raises(Violation):
        Regex(pattern)


@pytest.mark.parametrize(
    ("replacement", "expected"),
    [("<$1>", "<a><a>"), (r"\$1\\", "$1\\$1\\"), ("$10", "a0a0"), ("$0$0", "aaaa"), ("", "")],
)
def test_replacements(replacement, expected):
    assert Regex("(a)").replacer(replacement)("aa") == expected


@pytest.mark.parametrize(
    ("replacement", "rule"), [("$3", "lacks"), ("5$", "bare"), ("\\", "bare"), (r"\n", "only the"), ("$2", "null")]
)
def test_replacements_that_go_wrong_on_a_phone(replacement, rule):
    with pytest.raises(Violation, match=rule):
        Regex("(a)|(b)").replacer(replacement)("a")


def test_a_group_above_nine_depends_on_the_phone():
    assert [Regex("(.)" * 10).replacer("$10", digits=digits)("abcdefghij") for digits in (1, 2)] == ["a0", "j"]
    with pytest.raises(Violation, match="as group 1 and then 0"):
        Regex("(.)" * 10).replacer("$9$10", digits=2)


def test_an_empty_match_is_not_tried_again_as_a_longer_one():
    assert Regex("(?s)^.*?(?=,)").replacer(r"\\")(",a,") == "\\,a,"


def test_long_texts_do_not_pile_up_in_memory():
    replace = Regex("x").replacer("y")
    tracemalloc.start()
    for number in range(50):
        assert replace(f"x{number}".ljust(200_000)).startswith(f"y{number} ")
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert held < 1_000_000
