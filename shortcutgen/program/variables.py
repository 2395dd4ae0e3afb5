"""The variables of a run. keys.py lists the records that they hold."""

from shortcutgen.ir.nodes import Var

SEAL_LENGTH = 8

# The state of a run.
LOG = Var("log")  # Written by the program alone. It decides which call comes next.
TEXTS = Var("texts")  # What users and models wrote, the latest answer first.

# The chosen mode and its constants.
MODE = Var("mode")
OFFERS = Var("offers")  # The offers, and then records about the mode's slots.
PROMPTS = Var("prompts")
LAYOUT = Var("layout")

GIVEN = Var("given")  # The person's own texts, cut and numbered. It is made again at each launch.

CALL = Var("call")  # The current call (see schedule.py), or nothing when none is left.
SEAL = Var("seal")  # The start of a hash of the state: its checksum, the call's fence and, halved, its code.
CONTEXT = Var("context")  # Records that go with the question: a document, inputs, what a follow-up follows.

# Handed between the program and a target's driver.
SAVED = Var("saved")
LAST = Var("last")  # What was remembered of the last result.
SHARED = Var("shared")  # Text that was shared to the icon.
DOCUMENT = Var("document")  # The text of a shared picture or file.
QUESTION = Var("question")
LEFT_OUT = Var("leftout")  # Providers' keys, each followed by a space.
REPLY = Var("reply")
MODEL = Var("model")  # The model that an endpoint says wrote REPLY.
REPORT = Var("report")  # The result, as parts.
