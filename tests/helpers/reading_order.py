"""Where a browser draws the words of a text that runs in two directions."""

WARNING = "Ibuprofen يزيد خطر النزيف بجرعة 400 mg. 0800 123 456"
WARNING_FROM_THE_LEFT = ["0800", "123", "456", "mg", "400", "بجرعة", "يزيد", "Ibuprofen"]
_BOX = """([word, within]) => {
    const texts = document.createTreeWalker(document.querySelector(within), NodeFilter.SHOW_TEXT);
    while (texts.nextNode() && !texts.currentNode.data.includes(word));
    const range = new Range(), text = texts.currentNode;
    range.setStart(text, text.data.indexOf(word));
    range.setEnd(text, range.startOffset + word.length);
    return range.getBoundingClientRect().toJSON();
}"""


def box_of(page, word, within="body"):
    """The rectangle around the word's first occurrence."""
    return page.evaluate(_BOX, [word, within])


def stand_from_the_left(page, words, within="body"):
    edges = [box_of(page, word, within)["left"] for word in words]
    return edges == sorted(set(edges))
