"""Every sign that the program sets in a text. They are listed together so that a new one can take a free character.

A sign is one of two invisible characters and then a visible one. Escaped text holds neither in that way, so no user or
model can write a sign. In a pattern, a sign whose second character is a regex operator needs `exactly`.

The examples in this folder's docstrings show a stage's text before and after, and tests/program/test_examples.py runs
them. They write ■ for MARK, · for ESCAPE, ↵ for a line end, and names such as {RLM} for other invisible characters.
`run(*statements, value, **variables)` gives the value after the statements. An outer `replace` hides what is
beside the point, such as the records after TAIL.
"""

# Both are invisible, because iOS previews a file when it asks for permission to save it.
MARK = "\u2063"
ESCAPE = "\u2064"

# A sign with MARK ends the value of any record that holds it, so these stand outside values or in stencils.
# MARK before a letter or digit starts a record or starts its trailer (records.py).

OFFER = f"{MARK}>"  # Starts an offer.
PROMPT = f"{MARK}@"  # Starts a slot's prompt in PROMPTS.
UNSEATED = f"{MARK}@"  # Before a provider that has no seat yet. It is only ever in LOG, so it cannot meet PROMPT.
ONLY = f"{MARK}:"  # After a reply's items in the layout, before the tags of those that are kept.
NOTES = f"{MARK}§"  # Ends the report, before all its notes.
PLACE, PLACE_FOR, PLACE_END = f"{MARK}«", f"{MARK}¦", f"{MARK}»"  # Notes, then the text that they may be about.

FACT, INSERT = f"{MARK}<", f"{MARK}="  # A stencil's two kinds of hole.
WHEN, UNLESS, CONDITIONAL_END = f"{MARK}?", f"{MARK}!", f"{MARK}/"  # A stencil's conditionals.
TAIL = f"{MARK}~"  # Ends a text, before the records that a pattern looks things up in.

# A sign with ESCAPE can stand inside a value.

ESCAPED_ESCAPE, ESCAPED_MARK = f"{ESCAPE}1", f"{ESCAPE}2"  # Where someone's own text had that character.
BETWEEN_QUESTIONS = f"{ESCAPE}-"  # After each earlier question of a follow-up.
PIECE, PASSAGE, CHAPTER = f"{ESCAPE}§", f"{ESCAPE}¶", f"{ESCAPE}#"  # Cuts, each with its id and a semicolon.
POINTER = f"{ESCAPE}@"  # Where a model pointed at a piece, with that piece's id and a semicolon.
CITATION = f"{ESCAPE}†"  # Where a model cited a passage of the document, likewise.
QUOTED = f"{ESCAPE}→"  # In a quotation, between what governs the passage and the passage, with `tag.id;`.
OPENS, CLOSES = f"{ESCAPE}(", f"{ESCAPE})"  # Around a part of the result, each with its kind and a semicolon.
POINTED_OPENS, POINTED_CLOSES = f"{ESCAPE}[", f"{ESCAPE}]"  # Around the piece that a model pointed at.

# These last only while a result is written out.
BREAK = f"{ESCAPE}|"  # Before a line end that is dropped if its line is empty.
BLANK = f"{ESCAPE}="  # Before a blank line that is dropped if another follows.
HIDE, SHOW = f"{ESCAPE}<", f"{ESCAPE}>"  # Around what is left out, each with a kind and a semicolon.
COPY_END = f"{ESCAPE}~"  # Where the copy ends.
NO_LINKS = f"{ESCAPE}~"  # No address may be a link. It is only ever in HTML, so it cannot meet COPY_END.
TOKEN_OPENS, TOKEN_CLOSES = f"{ESCAPE}«", f"{ESCAPE}»"  # Around what may be Markdown's syntax.
