"""A list of languages."""

import pytest

from shortcutgen.common.problems import SpecError
from shortcutgen.spec.project import load_project
from tests.helpers.specs import write

QUIZ = "title: {text: quiz.title}\nsteps: [{id: all, ask: each, prompt: '{% include \"quiz.txt\" %}'}]"


def languages(folder, *modes, **flags):
    project = load_project(modes, folder=folder, **flags)
    return {each.language.code: each for each in (project, *project.other_languages)}


@pytest.mark.parametrize("written", ["es,ar,uk", "es, AR, uk", "[es, ar, uk]", "\n- es\n- ar\n- uk"])
def test_each_language_is_the_project_as_it_would_be_alone(tmp_path, written):
    found = languages(write(tmp_path, {"shortcutgen.yaml": f"modes: [poll]\nlang: {written}"}))
    assert list(found) == ["es", "ar", "uk"]
    for code, project in found.items():
        alone = load_project(folder=tmp_path, lang=code)
        assert (project.name, project.modes, project.is_first_language) == (alone.name, alone.modes, code == "es")


def test_a_given_name_holds_in_all_and_a_mode_is_found_by_its_title_in_the_first(tmp_path):
    found = languages(tmp_path, "Crítica", lang="es,en", name="4B")
    assert [(each.name, each.modes[0].title) for each in found.values()] == [("4B", "Crítica"), ("4B", "Critique")]


def test_an_own_mode_keeps_its_wording_unless_it_is_translated(tmp_path):
    files = {
        "quiz.yaml": QUIZ,
        "templates/es/quiz.toml": "title = 'Examen'",
        "templates/es/quiz.txt": "Sé breve.",
        "templates/es/modes.toml": "poll.title = 'Voto'",
        "templates/fr/quiz.toml": "title = 'Interro'",
    }
    found = languages(write(tmp_path, files), "quiz.yaml", "poll", lang="es,fr,en")
    assert [each.modes[0].title for each in found.values()] == ["Examen", "Interro", "Examen"]
    assert all("Sé breve." in str(each.modes[0].steps) for each in found.values())
    assert (found["es"].modes[1].title, found["en"].modes[1].title) == ("Voto", "Poll")


@pytest.mark.parametrize(
    ("lang", "reason"),
    [
        ("es,ES", "'es' is listed twice"),
        ("es,", "no last comma"),
        ("", "takes a language"),
        ("en,uq", "unknown language 'uq'"),
        ("es," * 30 + "ar", "limit of 30"),
    ],
)
def test_a_wrong_list_is_one_problem(tmp_path, lang, reason):
    with pytest.raises(SpecError, match=reason) as caught:
        load_project(folder=tmp_path, lang=lang)
    assert len(caught.value.problems) == 1


def test_a_clash_in_a_later_language_names_that_language(tmp_path):
    with pytest.raises(SpecError, match="in the language 'es', 'Crítica' clashes"):
        load_project(["critique"], folder=tmp_path, lang="en,es", name="Crítica")


def test_a_folder_whose_path_holds_a_comma_is_one_language(tmp_path):
    write(tmp_path, {"a, b/sw/language.toml": "name = 'Baraza'"})
    assert list(languages(tmp_path, lang="a, b/sw")) == ["sw"]
