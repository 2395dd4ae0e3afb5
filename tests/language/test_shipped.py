"""Every shipped language is held to English. To check one: pytest tests/language/test_shipped.py -k '[fr]'"""

import re

import pytest

from shortcutgen.common.resources import SHIPPED_LANGUAGES, TEMPLATES
from shortcutgen.language.fit import ENGLISH
from shortcutgen.language.tables import HOLE, is_plural, read_table, texts
from shortcutgen.language.wording import Language
from shortcutgen.selftest import wording as selftest
from shortcutgen.spec.project import load_project
from shortcutgen.spec.starter import starter_files
from shortcutgen.spec.translation import english_files, faults, ignored, in_english, languages_in, readers_files
from tests.helpers.specs import write

COUNTS = range(1000)  # Nothing is counted in millions, for which some languages have a further form.


@pytest.fixture(params=languages_in(TEMPLATES))
def language(request):
    return Language(request.param, TEMPLATES / request.param)


def pairs(language):
    """Each of the reader's and the selftest's texts, with its key and the English."""
    for file in [*readers_files(), "selftest.toml"]:
        english = read_table(ENGLISH / file)
        for key, entry in language.entries(file.removesuffix(".toml")).items():
            if not language.is_english(entry):
                yield f"{file}: {key}", entry.value, english[key]


def test_it_has_only_the_files_keys_and_holes_of_english(language):
    files = {path.relative_to(language.folder).as_posix() for path in language.folder.rglob("*.*")}
    assert files <= set(english_files()) and language.code in SHIPPED_LANGUAGES
    assert [str(problem) for check in (faults, ignored) for problem in check(language.folder)] == []


def test_it_has_all_that_a_reader_meets(language):
    assert in_english(language)[0] == {}


def test_it_has_all_that_the_selftest_says_to_the_person_with_the_phone(language):
    assert selftest.testers_texts_in_english(language) == []


def test_the_selftests_choices_differ_within_each_question(language):
    texts = {key: entry.value for key, entry in language.entries("selftest").items()}
    for menu in [key.removesuffix(".prompt") for key in texts if key.endswith(".prompt")]:
        choices = [text for key, text in texts.items() if key.rpartition(".")[0] == menu]
        assert len(set(choices)) == len(choices), menu


def test_it_has_each_plural_form_of_its_grammar(language):
    """A language that needs forms may still give one text, worded to suit every number, as in `Messages: 3`."""
    needed = {"other", *map(language.locale.plural_form, COUNTS)}
    allowed = {"other", *language.locale.plural_form.tags}
    forms = {key: value for key, value, _ in pairs(language) if is_plural(value)}
    assert {key: needed for key, value in forms.items() if not needed <= value.keys() <= allowed} == {}


def test_a_form_that_leaves_out_the_number_stands_for_one_number(language):
    """Russian's `one` is also for 21."""
    categories = list(map(language.locale.plural_form, COUNTS[1:]))
    assert [
        f"{key}.{name}"
        for key, value, _ in pairs(language)
        if is_plural(value) and "{count}" in value["other"]
        for name, form in value.items()
        if "{count}" not in form and categories.count(name) > 1
    ] == []


def test_it_keeps_the_marks_of_the_english(language):
    def marks(value):
        """Braces that are no hole, stars that close no pair, and lines."""
        return {(re.sub("[^{}]", "", HOLE.sub("", t)), t.count("**") % 2, t.count("\n")) for t in texts(value)}

    assert [key for key, value, english in pairs(language) if marks(value) != marks(english)] == []


@pytest.mark.parametrize("menu", ["doubt", "resume", "android"])
def test_choices_that_differ_in_english_differ_in_it(language, menu):
    english, own = (each.table("phone")[menu] for each in (language.english, language))
    assert len(set(texts(own))) >= len(set(texts(english)))


def test_a_cap_is_put_in_the_words_of_the_prompt_and_the_unit_of_the_script(language):
    if language.code in ("zh", "ja"):
        assert re.match(r"(1[4-9]|2[0-5])\d \w+ characters", language.length(100))
    elif language.is_english(language.entries("frame")["length"]):
        assert language.length(100) == "100 words"


def test_a_new_project_in_it_loads(language, tmp_path):
    project = load_project(folder=write(tmp_path, starter_files(language.code)))
    assert project.name == language.say("language.name")
    assert project.modes[-1].title == language.say("language.example.title")
    assert (project.name == "Council") == (language.code in ("en", "es"))
