"""Each shipped language on each target: a dispute written in its script is quoted by sentence, in its words."""

import re

import pytest

from shortcutgen.common.resources import SHIPPED_LANGUAGES
from shortcutgen.emulators.person import seen
from shortcutgen.targets.table import PLAYABLE
from tests.helpers import councils
from tests.helpers.simulated_models import with_code
from tests.helpers.web_session import WebSession, web_file

# Three sentences, of which the second holds the figure in dispute. A language that is not here is tried in English.
ANSWERS = {
    "ar": "هل تشعر بألم؟ |خذ {} غرام في اليوم. |اسأل الطبيب.",
    "de": "Hast du Schmerzen? |Nimm z. B. {} Gramm täglich. |Frag den Arzt.",
    "en": "Are you in pain? |Take {} grams a day. |Ask a doctor.",
    "es": "¿Te duele? |Toma {} gramos al día. |¡Pregunta al médico!",
    "fr": "Avez-vous mal ? |Prenez {} grammes par jour. |Demandez au médecin !",
    "hi": "क्या आपको दर्द है? |दिन में {} ग्राम लें। |डॉक्टर से पूछें।",
    "id": "Apakah terasa sakit? |Minum {} gram sehari. |Tanyakan kepada dokter.",
    "ja": "痛みはありますか？|1日{}グラム飲んでください。|医師に相談してください。",
    "ko": "통증이 있나요? |하루에 {}그램을 드세요. |의사에게 물어보세요.",
    "pt": "Está com dor? |Tome {} gramas por dia. |Pergunte ao médico.",
    "ru": "Вам больно? |Принимайте {} грамма в день. |Спросите врача.",
    "tr": "Ağrınız var mı? |Günde {} gram alın. |Doktora sorun.",
    "uk": "Вам боляче? |Приймайте {} грами на день. |Запитайте лікаря.",
    "zh": "你疼吗？|每天服用{}克。|请咨询医生。",
}
DOSES = {"chatgpt": "2.5", "claude": "4"}


def dispute(launch, sample):
    def apps(app, prompt):
        answer = sample.format(DOSES[app]).replace("|", "")
        reply = "[BASE] VoxA [DISPUTE] mg [A2] [B2] [ANSWER] 42" if "[BASE]" in prompt else answer
        return with_code(reply, prompt)

    return launch(sample.split("|")[0].strip(), apps).screen


def disputed(sample):
    return [sample.split("|")[1].format(dose).strip() for dose in DOSES.values()]


@pytest.mark.parametrize("code", ANSWERS)
def test_sentences_are_numbered_in_each_script(code):
    screen = dispute(councils.phone("local", "synthesis").launch, ANSWERS[code])
    assert sorted(re.findall("“(.*?)”", screen)) == sorted(disputed(ANSWERS[code]))


@pytest.mark.parametrize("target", [*PLAYABLE, "web"])
@pytest.mark.parametrize("code", SHIPPED_LANGUAGES)
def test_a_dispute_is_shown_in_the_language(request, code, target):
    project, sample = councils.project(lang=code), ANSWERS.get(code, ANSWERS["en"])
    say = project.language.say
    if target == "web":
        with WebSession(request.getfixturevalue("browser"), web_file(project)) as session:
            screen = dispute(lambda *given: session.launch(*given, mode=say("modes.synthesis.title")), sample)
    else:
        screen = dispute(councils.phone(target, "synthesis", lang=code).launch, sample)
    expected = [say("result.top.compared", name="Claude"), say("result.top.alike"), *disputed(sample)]
    assert [text for text in expected if seen(text) not in seen(screen)] == []
    assert not re.search(r"Vox[AB]|\[[AB]\d\]|\{[a-z]+\}", screen)
