"""The mode that no menu lists. It answers a question about a text that the last run checked."""

from shortcutgen.language.holes import Hole
from shortcutgen.language.wording import Language
from shortcutgen.spec.model import EACH, QUESTION, Mode, Speaker, Step

ANSWERING = "FollowUp"  # Its key. No other mode's has a capital.


def answering_mode(language: Language) -> Mode:
    speaker = Speaker(EACH, persona="", prompt=(language.say("phone.follow_up.prompt") + "\n", Hole(QUESTION)))
    step = Step("answers", language.say("modes.answer"), (speaker,), words=None, anchor=None, continues=None, rounds=1)
    return Mode(ANSWERING, language.say("phone.follow_up.title"), about="", steps=(step,), show=(step.id,))
