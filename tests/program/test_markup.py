import pytest

from shortcutgen.program.markup import without_markup
from tests.program.engines import ENGINES, TEXT, everywhere, rules

CLEAN = without_markup(TEXT)
FORMULA = '\ue200genui\ue202{"math_block_widget_always_prefetch_v2":{"content":"%s"}}\ue201'


@pytest.mark.parametrize(
    ("sent", "kept"),
    [
        ('In \ue200entity\ue202["city","Lima","capital"]\ue201.', "In Lima."),
        ('\ue200entity\ue202["book", "A [1] b", 0]\ue201 sold', "A [1] b sold"),
        ('In entity["city","Lima",0].citeturn0search1', "In Lima."),
        ("Yes.\ue200cite\ue202turn0search1\ue202turn1news2\ue201 And no.", "Yes. And no."),
        ("```\nx = 1 \ue200cite\ue202turn0search1\ue201\n```", "```\nx = 1 \n```"),
        ('image_group{"query":["x"]}The set {1, 2} is finite.', "The set {1, 2} is finite."),
        ("See \ue200url\ue202the census\ue202turn0search3\ue201.", "See the census."),
        ("\ue200video\ue202Two\ue202words\ue201", "Two words"),
        ("At 9. :contentReference[oaicite:0]{index=0} It costs 4【3:1†source】.", "At 9. It costs 4."),
        ("See https://a.example/x【4†L1-L9】", "See https://a.example/x"),
        ("Area: " + FORMULA % r"A=\\pi r^2", r"Area: A=\pi r^2"),
        (FORMULA % r"a \\\\ \\text{\"b\"}", r'a \\ \text{"b"}'),
        (':::writing{variant="email" id="1"}\nDear Sam,\n\nat 9.\n:::', "Dear Sam,\n\nat 9."),
        (':::writing{id="1"}\r\n`a` b\r\n:::\r\nMore', "`a` b\r\nMore"),
        ('Here: :::writing{id="1"} Dear Sam ::: Bye', "Here: Dear Sam Bye"),
        (':::writing{id="1" subject="The ferry"}\nIn entity["city","Lima",0]\n:::', "The ferry\nIn Lima"),
        (':::writing{id="1"}\nCut o', "Cut o"),
        ("* [cite_start]**Notice:** Two months[cite: 4, 5].", "* **Notice:** Two months."),
        ('Two [cite: 10-12] "or" three [2] at https://a.example[cite: 1]', 'Two "or" three [2] at https://a.example'),
        ("[span_0](start_span)Two months[span_0](end_span).", "Two months."),
        ('At 23:40.<grok:render card_id="a1"><argument name="citation_id">4</argument></grok:render>', "At 23:40."),
        ('A.<grok:render card_id="a">\n<argument name="citation_id">0</argument>\n</grok:render> B.', "A. B."),
        ('A.<grok-card data-id="e8" data-type="citation_card"></grok-card>', "A."),
        ("At ten. [web:1][web:22] Free [attached_file:1].", "At ten. Free."),
        ('Ten.[^1]<span style="display:none">[^1_2][^3]</span>\n<div align="center">⁂</div>', "Ten.[^1]\n"),
        (r"So \( 15 \times 46 = 690 \text{ mg} \), 3 times, `a` {b}.", "So 15 × 46 = 690 mg, 3 times, `a` {b}."),
        ("\\[\n\\frac{500\\,\\text{mg}}{5\\,\\text{mL}} \\times 2 \\leq 1{,}000\n\\]", "500 mg/5 mL × 2 ≤ 1,000"),
        (r"$A = \pi r^2$ and $x$ at $38^\circ C$", "A = π r² and x at 38° C"),
        (r"$$\$5 \div 2 \approx \boxed{25\% \text{ (3 times)}}$$", "$5 ÷ 2 ≈ 25% (3 times)"),
        (r"\(x = \frac{1}{2}\) or \(50 \mu g\)", "x = 1/2 or 50 μg"),
    ],
)
def test_markup_goes_and_its_words_stay(sent, kept):
    assert everywhere(CLEAN, sent) == kept


@pytest.mark.parametrize(
    "text",
    [
        'row = entity["id", "name", "age"]',
        'entity["id", "name", "age"] = row',
        'print(entity["id", "name", 0])',
        'identity["a","b",0] and entity["a"]',
        'Use `entity["city", "name", 0]` or "`citeturn0search1`", [sic]',
        '```\nentity["a", "b", 0]\n:::writing{id="1"}\nx\n:::\nimage_group{"a":1}\n```',
        "https://example.org/citeturn0search1?x=filecite",
        *("From $5 to $10", r"$5 \times 3 = $15", "a=$b+c=$d", r"\$5", r"find . \( -name a \)", r"See \[1\]"),
        *(r"\(2\frac{1}{2}\)", r"\(\frac{a+b}{2}\)", r"\(6 \div \frac{1}{2}\)", r"\(\frac{1}{2}^2\)", r"$10^{23}$"),
        *(r"\(\frac{1}{2x}\)", r"\(\sqrt{2} \times 3\)", r"`\(2 \times 3\)`", r"\(x_1 \le 2^34\)"),
        "[cite] `[cite: 1]` [web:1](https://a.example) a[1][2] <grok>",
        ":::note\nKeep this.\n:::",
        ":::note\nKeep `this`\n:::",
        r'【重要】 "a\\b" and \"c\"',
    ],
)
def test_what_only_looks_like_markup_stays(text):
    assert everywhere(CLEAN, text) == text


def test_an_iphone_needs_few_actions():
    assert len(rules(CLEAN)) <= 4


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize(
    "unit", ["\\", "`a\n", "\ue200a", ":::writing{", 'entity["a","b","', "citeturn0a", " ", r"$1\le"]
)
def test_long_hostile_text_is_read_to_its_end(engine, unit):
    assert engine(CLEAN, unit * (5_000 // len(unit)) + "end").endswith("end")
