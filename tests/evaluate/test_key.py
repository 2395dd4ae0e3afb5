"""Grading by the key gives a grade only where it is clear, and the judge's word is read as strictly."""

import pytest

from shortcutgen.evaluate import judge
from shortcutgen.evaluate.key import grade
from shortcutgen.stats.words import Mark

R, W = Mark.RIGHT, Mark.WRONG
CASES = {
    ("What is the capital of Peru?", "Lima"): {
        R: [
            "Lima",
            "**lima**.",
            "The answer is: Lima",
            "The capital of Peru is Lima.",
            "Lima is the capital of Peru.",
            "It's Lima!",
            "Peru's capital is Lima.",
        ],
        None: [
            "Cusco",
            "Ciudad de los Reyes",
            "Not Lima.",
            "Lima or Cusco",
            "It is Cusco, not Lima.",
            "Lima. Or is it?",
            "Lima?",
            "Lima, Ohio",
            "Limas",
            "Лима",
            "I don't know.",
            "Unknown",
            "Rate limit reached",
            "Overloaded",
            "Lima\nCusco",
            "Probably Lima",
            "12",
            "The capital of Peru",
            "It was Lima.",
            "Lima was the capital of Peru.",
        ],
    },
    ("What is 17 x 23?", "391"): {
        R: ["391", "391.0", "17 x 23 = 391", "The answer is 391."],
        W: ["392", "3910", "-391", "17 x 23 = 381", "It is 17."],
        None: ["391 or 392", "about 391", "391.4", "391%", "391/2", "It is not 391.", "391 x 23", "391!", "39.1"],
    },
    ("How many legs does a spider have?", "8"): {R: ["Eight.", "It has 8 legs."], W: ["six"], None: ["8 pairs"]},
    ("How far is it, in km?", "1,500"): {R: ["1500"], W: ["1,600"], None: ["1,500 km", "1.500", "1500 miles"]},
    ("Give pi.", "3.14"): {R: ["3.140"], W: ["3.41"], None: ["3.14159", "3,14", "3"]},
    ("Is the Sun a star?", "yes"): {R: ["Yes.", "True"], W: ["No", "false"], None: ["Yes and no", "Sure"]},
    ("Pick one: A) tin B) zinc C) gold", "A"): {R: ["A", "The answer is A."], W: ["B"], None: ["tin", "A or B"]},
    ("Which is larger, Mars or Venus?", "Venus"): {R: ["Venus"], W: ["Mars"], None: ["Mars is larger than Venus."]},
    ("Which is the largest city of India?", "Mumbai"): {None: ["Bombay", "It is Bombay."]},
    ("What is Bombay called now?", "Mumbai"): {None: ["Bombay"]},
    ("Is it a whale or a shark?", "a shark"): {R: ["It is a shark."], W: ["A whale."], None: ["Shark", "A fish"]},
    ("Which one is not a mammal?", "shark"): {R: ["A shark"], None: ["A shark is a mammal."]},
    ("Who taught Aristotle?", "Plato"): {R: ["Plato taught Aristotle."], None: ["Aristotle taught Plato."]},
    ("Which language?", "C++"): {R: ["c++"], None: ["C", "C#"]},
    ("Which country?", "United States"): {None: ["USA", "US", "the States", "America"]},
    ("Who wrote it?", "Samuel Clemens | Mark Twain"): {R: ["Mark Twain"], None: ["Twain"]},
    ("¿Cuál es la capital de Colombia?", "Bogotá"): {R: ["La capital de Colombia es Bogotá."], None: ["Bogota"]},
    ("秘鲁的首都？", "利马"): {R: ["利马。"], None: ["不是利马"]},
    ("地球是圆的吗？", "是"): {R: ["是。"], None: ["对"]},
    ("지구는 둥근가요?", "예"): {None: ["네"]},
    ("Выберите: А) олово Б) цинк", "А"): {R: ["а"], W: ["Б"], None: ["A"]},  # The last is a Latin letter.
    ("Who wrote Don Quixote?", "Miguel de Cervantes"): {R: ["It is Miguel de Cervantes."]},
    ("Half of 4 million?", "2000000"): {R: ["2,000,000"], None: ["2 million"]},
    ("How many million people live there?", "2000000"): {None: ["2 million"]},
    ("How many mm in 10 cm?", "100"): {R: ["100 mm"], None: ["100 cm", "100 in"]},
    ("Which state is the city of Wichita in?", "Kansas"): {R: ["It is in Kansas."], None: ["Kansas City"]},
    ("Add the article: hour.", "an hour"): {R: ["An hour"], None: ["a hour", "It is a hour.", "hour"]},
    ("Fill in: the ... bowl.", "dog's"): {R: ["dog’s"], None: ["dog", "dogs", "dogs'"]},
    ("Fill in: the two ... bowls.", "dogs'"): {R: ["dogs'"], None: ["dogs", "dog's"]},
    ("Completa: ... aquí.", "está"): {R: ["Está."], None: ["esta"]},
    ("Anything?", ""): {None: ["Lima"]},
}


@pytest.mark.parametrize(
    ("question", "key", "reply", "mark"),
    [(*case, reply, mark) for case, marks in CASES.items() for mark, replies in marks.items() for reply in replies],
)
def test_only_a_clear_reply_is_graded(question, key, reply, mark):
    assert grade(reply, key, question) is mark


@pytest.mark.parametrize(
    ("reply", "mark"),
    [
        ("RIGHT", R),
        ("**Wrong.** It says Cusco.", W),
        ("The reply says Lima.\nVerdict: correct", R),
        ("NONE", Mark.MISSING),
        ("UNSURE", None),
        ("Right now I cannot help.", None),
        ("It is not right.", None),
        ("Right, let me compare. It is WRONG.", None),
        ("Right. The reply says Cusco, which the key does not.", None),
        ("RIGHT. No, on second thought it is wrong.", None),
        ("Correct: Lima", None),
        ("Right?", None),
        ("OK", None),
        ("right.", R),
        ("RIGHT: the reply commits\nWRONG: it commits to another", None),
    ],
)
def test_the_judges_word(reply, mark):
    assert judge.read_grade(reply) is mark
