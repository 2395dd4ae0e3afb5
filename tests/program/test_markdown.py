import re
from html.parser import HTMLParser
from random import Random

import pytest
from markdown_it import MarkdownIt

from shortcutgen.emulators.tasker.html import read_html
from shortcutgen.program.markdown import as_html, as_plain
from shortcutgen.program.signs import POINTED_CLOSES, POINTED_OPENS
from tests.program.engines import ENGINES, TEXT, everywhere, python, rules

STYLED, SIMPLE, PLAIN = as_html(TEXT), as_html(TEXT, simple=True), as_plain(TEXT)
MARK = re.compile("\u2064([()])([a-z]+);")
TAGS = {"b", "i", "code", "pre", "a", "br", "hr", "h4", "blockquote", "ul", "li", "span", "div", "table", "tr", "td"}
SIMPLE_TAGS = {"b", "i", "tt", "br", "blockquote", "div"}


def part(name, text):
    return f"\u2064({name};{text}\u2064){name};"


def pointed(text):
    return text.replace("⟦", POINTED_OPENS).replace("⟧", POINTED_CLOSES)


def plain(text):
    return MARK.sub("", everywhere(PLAIN, part("text", pointed(text))))


class Page(HTMLParser):
    """Each word with the elements around it. Marks are elements too, and all must nest."""

    def __init__(self, html):
        super().__init__()
        self.open, self.words, self.tags, self.text = [], [], [], ""
        self.feed(MARK.sub(lambda mark: f"<{'/' * (mark[1] == ')')}x-{mark[2]}>", html))
        self.close()
        assert not self.open

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))
        if tag not in ("br", "hr"):
            self.open.append(tag)

    def handle_startendtag(self, tag, attrs):
        self.handle_starttag(tag, attrs)

    def handle_endtag(self, tag):
        assert self.open.pop() == tag

    def handle_data(self, data):
        self.text += data
        self.words += [(word, tuple(self.open)) for word in re.findall(r"\w+", data)]

    def count(self, name):
        return sum(tag == name for tag, _ in self.tags)

    def around(self, word):
        return next(tags for found, tags in self.words if found == word)


def shown(text, chain=STYLED):
    return Page(everywhere(chain, part("text", text)))


def roles(page):
    """What each word is, whichever of the tags for that is used. A list's numbers are words only on our pages."""
    same = {"strong": "b", "em": "i", "th": "td", "pre": "code"} | {f"h{level}": "h" for level in range(1, 7)}
    known = {"b", "i", "td", "code", "h", "li", "blockquote"}
    return [(word, {same.get(tag, tag) for tag in tags} & known) for word, tags in page.words if not word.isdigit()]


ANSWERS = [
    "# Dose\n\nTake **two tablets**, *not* three, and ***never*** _four_.\n\n### Why\nIt is __not at all__ safe.",
    "**Note:** a *slanted **bold** word*, **a *slanted* word**, and **ends *so***.",
    "- one\n- **two**: more\n  goes on\n  * nested\n\n1. first\n2. second\n\nAfter.",
    "| Drug | Dose |\n|:--|--:|\n| **one** | `low` |\n| two | *high* |\n\nAfter.",
    "Run `a * b * c` or ``x ` y``:\n\n```python\n# Comment\n- not **bold**\n\n| a | b |\n```\n\nAfter *it*.",
    "1. Step\n\n~~~\n*a*\n```\n~~~\n\n````\n```\n_b_\n````",
    "> Quoted **words**\n> go on\n>\n> and on\n\nAfter.\n\n---\n\n* * *\nEnd",
    "## المقدمة\n\n- خذ **قرصين** فقط\n\n这是**重要**的。",
    "See `**code**` and **`bold`**.",
    "1. **Step**  \n   Its words.\n\n   More.\n2. Next\n\n## Title\n  Indented",
]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("answer", ANSWERS)
def test_markdown_it_reads_each_word_as_the_same_thing(answer, newline):
    judged, page = Page(MarkdownIt().enable("table").render(answer)), shown(answer.replace("\n", newline))
    assert roles(page) == roles(judged)
    for tag in ("li", "tr", "table", "hr", "pre", "blockquote"):
        assert page.count(tag) == judged.count(tag)
    assert [page.text.count(sign) for sign in "*#|`>"] == [judged.text.count(sign) for sign in "*#|`>"]


@pytest.mark.parametrize("chain", [STYLED, SIMPLE])
@pytest.mark.parametrize(
    "text",
    [
        "2*3*4 and 2 * 3 * 4 and 2**3**4 and (a+b)**2 + (c+d)**2",
        "д*ш*в and 长*宽*高",
        "__len__ and __init__ and snake_case_name and _private, _other",
        "C# and F#",
        "f(*args, **kwargs) and g(**a,**b)",
        "f(**Options)",
        "*.txt,*.md and src/**/a/**/b",
        "-5 degrees",
        "#1 choice",
        "# of tablets: 3",
        "> 65 years: halve it",
        ">5 mg",
        "5 mg** a day*",
        "|x| + |y| = 3",
        r"C:\Users\_me\*.txt and \(x\) and \d+\.",
        "<script>alert(1)</script> &amp; &lt;",
        "[x](javascript:alert(1)) ![y](data:image/png;base64,AA)",
        "https://bank.example@evil.example/_a_",
        *("* * * * * /bin/job", "* 5 * * 1 /bin/job", "> $500 is taxed", "> Rs. 500", "> .5 mg", "> ٥"),
        *(r"\$5", r"find -name \*", "|x| = |-x|", "| x | < | y |", ".5 mg", "# 1 choice", "Sign: ______", "* 3"),
        *(r"\( a *b* c_1 \)", "$$ a *b* c $$", "Wow![1] and a[0](x)"),
    ],
)
def test_what_may_be_content_is_left_as_written(chain, text):
    page = shown(text, chain)
    assert (page.text, page.tags) == (text, [("x-text", {})])
    assert plain(text) == text


@pytest.mark.parametrize("text", ["120\n- 45", "$120\n* 3 months\n----\n$360", "|a| = |b|\n|c| = |d|", "5\n+ 6"])
def test_a_sum_set_out_in_lines_keeps_its_signs(text):
    assert plain(text) == text
    for chain in STYLED, SIMPLE:
        page = shown(text, chain)
        assert "".join(page.text.split()) == "".join(text.split()) and not page.count("table")


def test_a_list_keeps_its_own_numbers_and_signs():
    html = python(STYLED, part("text", "3. a\n3) b\n+ c\n- d\n  * 5 mg"))
    assert re.findall('md-sign">(.*?)<', html) == ["3. ", "3) ", "+ ", "- ", "  • "]


@pytest.mark.parametrize("text", ["**月费：**59元", "**Dose:**5 mg", "这是**重要**的"])
def test_bold_may_touch_what_follows(text):
    assert shown(text).count("b") == 1 and plain(text) == text.replace("*", "")


@pytest.mark.parametrize(
    ("text", "seen", "href"),
    [
        ("[bank.example](https://evil.example/a_b_(c))", "bank.example (%s)", "https://evil.example/a_b_(c)"),
        ('![A **cat**](http://a.example/c.png "Tom")', 'A cat (%s "Tom")', "http://a.example/c.png"),
        ("[[1]](https://a.example?x=1&y=2)", "[1] (%s)", "https://a.example?x=1&y=2"),
        ("See **https://a.example/_x_y**.", "See %s.", "https://a.example/_x_y"),
        ('https://a.example/"onclick="x', '%s"onclick="x', "https://a.example/"),
        ("见https://a.example/x。然后", "见%s。然后", "https://a.example/x"),
    ],
)
def test_a_link_shows_where_it_goes(text, seen, href):
    page = shown(text)
    assert [attributes["href"] for tag, attributes in page.tags if tag == "a"] == [href]
    assert page.text == shown(text, SIMPLE).text == plain(text) == seen % href


def test_an_address_that_could_pose_as_another_is_no_link():
    assert not shown("[Bank](https://bank.example@evil.example/x)").count("a")


@pytest.mark.parametrize("kind", ["gist", "verbatim"])
def test_the_persons_own_text_is_only_escaped(kind):
    text = "# a\n* **b** <c> & [d](https://e.example)\n```\n| f |\n|---|\n`g`"
    report = part(kind, text) + part("text", "**h**")
    page = Page(everywhere(STYLED, report))
    assert (page.text, [tag for tag, _ in page.tags]) == (text + "h", [f"x-{kind}", "x-text", "b"])
    assert everywhere(PLAIN, report) == part(kind, text) + part("text", "h")


@pytest.mark.parametrize(
    "text",
    [
        *("- ⟦**One.** Two.⟧", "* **⟦One.⟧ Two.**", "## ⟦*One.*⟧", "*One. ⟦Two.*⟧ Three", "⟦**One.** ⟧⟦**Two.**⟧"),
        *("`a. ⟦B`⟧ c", "⟦[One.⟧ Two](https://a.example/x)", "https://a.⟦Example/x.⟧⟦Y z⟧", "⟦https://a.example⟧"),
        *("| a | b |\n|-|-|\n| ⟦*c*⟧ | d |", "```\n⟦*a* <⟧\n```", "> ⟦$500⟧", "2⟦*3*⟧", "a[⟦1⟧](x)", "**⟦One.⟧"),
    ],
)
def test_pointing_at_a_piece_changes_nothing_else(text):
    bare = re.sub("[⟦⟧]", "", text)
    for chain, tag in (STYLED, '<u class="pointed">'), (SIMPLE, "<u>"):
        html = everywhere(chain, part("text", pointed(text)))
        assert html.count(tag) == html.count("</u>") == text.count("⟦")
        assert html.replace(tag, "").replace("</u>", "") == python(chain, part("text", bare))
        assert not re.search('href="[^"]*<', html)
    assert plain(text) == plain(bare)


def test_no_element_crosses_a_part_sign():
    page = Page(
        everywhere(STYLED, part("a", "*one `x\n```\ncode") + part("b", "two* y`") + "\n- three" + part("c", "four"))
    )
    assert (page.around("code"), page.around("two"), page.around("four")) == (("x-a", "pre"), ("x-b",), ("x-c",))


@pytest.mark.parametrize("end", ["\n```", ""])
def test_fenced_code_is_shown_byte_for_byte(end):
    code = "  * **a** | <b> &amp; \\*\n\n\t# نعم 0800 123 456\nمرحبا بكم\n~~~\n`x` * "
    assert shown(f"```sh\n{code}{end}").text == plain(f"```sh\n{code}{end}") == code


def test_plain_text_has_no_marks():
    text = "## Dose\n* **One**, *not* `two`\n- [NHS](https://a.example)\n> Ask.\n\n| a | b |\n|---|---|\n| c | d |"
    assert plain(text) == "Dose\n• One, not two\n- NHS (https://a.example)\nAsk.\n\n| a | b |\n| c | d |"


def test_an_iphone_needs_few_actions():
    assert len(rules(STYLED)) + len(rules(PLAIN)) <= 16


@pytest.mark.parametrize("chain", [STYLED, SIMPLE])
@pytest.mark.parametrize(
    "sentence", ["## Dose", "* **Dose**", "| Dose |\n|:-:|\n| low |", "**Dose is low.", "Dose is low.**", "> Dose"]
)
def test_a_sentence_quoted_alone_has_no_stray_signs(chain, sentence):
    assert not re.search(r"[#*>]|--|^\|", shown(sentence, chain).text)


def test_android_gets_readable_lines():
    text = "## Dose\r\n- **one**\r\n2. two\r\n| a | b |\r\n|---|---|\r\n| c | d |\r\n```\r\nif x:\r\n  y\r\n```\r\nEnd"
    seen = read_html(MARK.sub("", everywhere(SIMPLE, part("text", text))))
    assert [line.strip(" ") for line in seen.split("\n") if line] == [
        *("Dose", "- one", "2. two", "a | b", "c | d", "if x:", "\xa0\xa0y", "End")
    ]


PIECES = [
    *("*", "**", "***", "_", "__", "`", "```", "\n```\n", "~~~", "|", " | ", "\n|", "|\n", "\n|---|\n", "\n---\n"),
    *("\n", "\n", "\r\n", "\r", "\n\n", " ", " ", "  ", "\t", "\n- ", "\n  * ", "\n1. ", "\n> ", "\n## ", "\\", "."),
    *("[", "](", ")", "](https://a.example/)", " https://a.example/", "<", ">", "&", '"', "<br>", "</td>", "<h2>"),
    *("<img src=x onerror=y>", "\u20641", "\u20642", "«", "»", ";", "(note;", "\u202e", "🙂", "$1"),
]


def hostile_report(random):
    words = (f"ж{number}ж" for number in range(10_000))

    def text():
        return "".join(random.choice(PIECES) if random.random() < 0.75 else next(words) for _ in range(24))

    return "".join(part(random.choice(["text", "text", "verbatim"]), text()) for _ in range(3))


@pytest.mark.parametrize(("chain", "allowed"), [(STYLED, TAGS), (SIMPLE, SIMPLE_TAGS)])
def test_hostile_text_stays_text_and_loses_no_word(chain, allowed):
    random = Random(1)
    for trial in range(600):
        report = hostile_report(random)
        html = python(chain, report) if trial % 50 else everywhere(chain, report)
        page = Page(html)
        assert MARK.findall(html) == MARK.findall(report)
        assert re.findall(r"ж\d+ж", page.text) == re.findall(r"ж\d+ж", report)
        assert not re.search("\u2064[^12]", page.text)
        for tag, attributes in page.tags:
            assert tag in allowed or tag.startswith("x-")
            assert set(attributes) <= {"class", "dir", "href", "target", "rel", "tabindex"}
            assert attributes.get("class", "md-").startswith("md-")
            assert attributes.get("href", "https://").startswith("https://")


CONTENT = [
    *(".5 mg", "-5 °C", "2*3*4", "2 * 3", "x**2", "|x|", r"\$5", "$500", "a_b_c", "__len__", "#1", "C#", "<5", "> 65"),
    *("1/2", "[1]", "(a)", "~5", "*.txt", r"C:\_a", "5 mg*", "&lt;", "a < b > c", "1.", "+3", "50%", "月费", "word"),
]
WHOLE_LINES = ["* * * * * /bin/job", "> $500 is taxed", "120\n- 45", "|x| + |y|", "# of days", "12\n* 3\n---\n36"]
INLINE = ["%s", "%s", "**Wa %s wz**", "*wa %s wz*", "`%s`"]
BLOCKS = [
    *[("%s", "%s"), ("## W %s", "W %s"), ("* W %s", "• W %s"), ("- %s", "- %s"), ("7. %s", "7. %s")],
    ("> Words %s", "Words %s"),
]


def written_answer(random):
    """Markdown, and what must be read in it."""
    blocks = []
    for _ in range(5):
        content, mark = random.choice(CONTENT), random.choice(INLINE)
        if mark.startswith("*") and "*" in content:
            mark = "%s"  # Which star closes it would be anyone's guess.
        lead, line = random.choice(CONTENT), random.choice(WHOLE_LINES)
        source, seen = random.choice(BLOCKS)
        marked, bare = f"{lead} {mark % content}", f"{lead} {mark.strip('*`') % content}"
        code = f"{source % marked}\n{line}"
        blocks.append(random.choice([(source % marked, seen % bare)] * 3 + [(line, line), (f"```\n{code}\n```", code)]))
    return ("\n\n".join(side) for side in zip(*blocks, strict=True))


@pytest.mark.parametrize("chain", [STYLED, SIMPLE, PLAIN], ids=["styled", "simple", "plain"])
def test_no_character_that_could_be_content_is_lost(chain):
    random = Random(3)
    for trial in range(400):
        answer, meant = written_answer(random)
        written = (python if trial % 40 else everywhere)(chain, part("text", answer))
        seen = MARK.sub("", written) if chain is PLAIN else Page(written).text
        assert "".join(seen.split()) == "".join(meant.split()), answer


@pytest.mark.parametrize("engine", ENGINES)
def test_long_hostile_text_is_read_to_its_end(engine):
    units = ["*a ", "**a ", "|a", "`a``", "[", "\n", " ", "\u20641", "\n> a", "\n- a\n  b", "-", "](http://", "نعم a "]
    report = "".join(part("text", start + unit * (600 // len(unit))) for unit in units for start in ("| ", "```\n"))
    report += part("text", "word " * 24_000)
    assert engine(STYLED, report + part("text", "**End**")).endswith(part("text", "<b>End</b>"))


def test_plain_text_drops_the_whole_rule_of_a_table_wherever_it_stands():
    for lead in range(70):
        assert "-" not in python(PLAIN, "\n".join(["## x"] * lead + ["| a | b |", "|---|---|", "| c | d |"]))
