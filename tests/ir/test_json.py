import pytest

from shortcutgen.ir.json import value_json
from shortcutgen.ir.nodes import Matches


def test_only_an_escaped_hyphen_is_respelt():
    assert value_json(Matches("x", r"[a\-z]\\-[0-9]")) == ["matches", "x", r"[a\x2Dz]\\-[0-9]"]


def test_a_range_leaves_out_the_surrogates():
    assert value_json(Matches("x", r"\[é-ﬀ[^a-z\x80-\uFFFF-]"))[2] == r"\[é-ﬀ[^a-z\x80-\uD7FF\uE000-\uFFFF-]"


def test_a_range_beyond_16_bits_stops_the_build():
    with pytest.raises(ValueError, match="one by one"):
        value_json(Matches("x", "[😀-🙏]"))
