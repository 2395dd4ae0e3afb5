import re

import pytest

from shortcutgen.common.errors import UserError
from shortcutgen.common.resources import SHIPPED_LANGUAGES
from shortcutgen.spec.project import load_project
from shortcutgen.targets.paste.files import paste_files
from tests.helpers.specs import write


def texts(folder, **flags):
    return [data.decode() for data in paste_files(load_project(folder=folder, **flags)).values()]


@pytest.mark.parametrize("lang", SHIPPED_LANGUAGES)
def test_names_are_sentences_of_the_language(tmp_path, lang):
    names, english = (paste_files(load_project(folder=tmp_path, lang=code)).keys() for code in (lang, "en"))
    assert all(name.endswith(".txt") and len(name) > 10 for name in names)
    assert lang == "en" or names.isdisjoint(english)


@pytest.mark.parametrize("lang", SHIPPED_LANGUAGES)
def test_a_cut_paste_can_be_told_from_a_whole_one(tmp_path, lang):
    for text in texts(tmp_path, lang=lang):
        top = text[: text.index("== 1.")]
        headings = re.findall(r"^== (.*) ==$", text, re.MULTILINE)
        assert len(headings) == 6 and "\n".join(headings) in top
        last = text.splitlines()[-1]
        assert last.startswith("[") and last in top and text.count(last) == 2


@pytest.mark.parametrize("lang", SHIPPED_LANGUAGES)
def test_every_language_has_the_same_sections_rules_and_steps(tmp_path, lang):
    def outline(text):
        return [re.match(r"(== )?\d\. |- |", line)[0] for line in text.split("\n")]

    for english, text in zip(texts(tmp_path), texts(tmp_path, lang=lang), strict=True):
        assert outline(text) == outline(english) and "9. " in outline(text)
        assert not re.search("[{}]", text)


def test_the_words_are_plain_and_the_one_mode_is_named(tmp_path):
    for text in texts(tmp_path):
        assert not re.search(r"\b(anchor|base|blind|witness|load-bearing)", text, re.IGNORECASE)
        assert 'covers only the mode "Synthesis"' in text


def test_the_agent_file_is_wholly_english_where_only_the_readers_files_are_translated(tmp_path):
    write(tmp_path, {"templates/qaa/paste.toml": 'rules.title = "Comment comparer"'})
    chat, agent = texts(tmp_path, lang="qaa")
    assert "== 4. Comment comparer ==" in chat and agent == texts(tmp_path)[1]
    assert "== 4. Cómo comparar ==" in texts(tmp_path, lang="es")[1]


def test_opening_and_order(tmp_path):
    for text in texts(tmp_path, name="Panel"):
        opening = text.split("\n\n")[0]
        assert opening.startswith('You are the operator of "Panel"')
        assert "cannot open files" in opening and "Never pretend" in opening
        marks = ["do not improve", "offer another way", "Compare nothing", "Who answered", "1. Choose", "section 2"]
        assert sorted(marks, key=text.index) == marks


def test_the_agent_is_told_its_limits_before_anything_else(tmp_path):
    limits = texts(tmp_path)[1].split("== 2.")[0]
    for limit in ["visible window", "separate browser profile", "only outward act", "before you read any answer"]:
        assert limit in limits
    assert "no credentials, solve no challenges and change no settings" in limits


def test_the_builds_council_is_named(tmp_path):
    write(tmp_path, {"shortcutgen.yaml": "providers: [gemini, apple, claude]\nrho: 0.5\n"})
    for text in texts(tmp_path):
        assert "- Gemini, made by Google: https://gemini.google.com/app\n" in text
        assert "- Apple Intelligence, made by Apple: in its own app\n" in text
        assert "ChatGPT" not in text
        assert re.search(r"exactly \w[\w ]+, [\w ]+, and [\w ]+, say instead .* about 1\.5 independent", text)
        assert "was measured" not in text
    settings = "providers: [gemini, apple, claude]\nrho: 0.5\nrho_models: [claude, gemini, apple]\n"
    assert "was measured" in texts(write(tmp_path, {"shortcutgen.yaml": settings}))[0]
    assert "1,5 opiniones" in texts(tmp_path, lang="es")[0]


@pytest.mark.parametrize("name", ["../Paste this", "Paste this?", "give all of this to your browser agent"])
def test_a_translation_cannot_give_an_unsafe_file_name(tmp_path, name):
    write(tmp_path, {"templates/en/paste.toml": f'file.chat = "{name}"'})
    with pytest.raises(UserError, match="name"):
        texts(tmp_path)
