// A record that cannot go on here: another version began it, it is damaged, or its program has stalled.

const headingOf = ({ move, declined }) => (move === "tell" ? "after_tell" : declined ? "missed" : "paste_here");

// As pairs of heading and text.
function remains({ foreign, question, form, steps, draft }) {
  if (foreign) return [[say("unreadable"), foreign]];
  return [
    [say("your_question"), paragraphs(question, ...Object.values(form.inputs ?? {}))],
    [say("your_document"), form.document],
    ...steps.map((step) => [say(headingOf(step), step), wordsOf(step)]),
    [say("in_the_box"), draft],
  ].filter(([, text]) => text);
}

screens.stray = () => {
  $("stray-text").replaceChildren(...remains(record).map(([heading, text]) => (
    element("article", { className: "card" }, element("h3", {}, heading), prose(text))
  )));
  $("again-stray").hidden = Boolean(record.foreign);
  $("stalled").hidden = !isPlayable(record);
  $("stray-why").hidden = Boolean(record.foreign) || isPlayable(record);
};

function copyRemains() {
  copyAndTell(paragraphs(...remains(record).map((pair) => pair.join("\n"))), "stray-status", "copied");
}

onTap({
  "again-stray": askAgain,
  "copy-stray": copyRemains,
  "delete-stray": discard,
});
