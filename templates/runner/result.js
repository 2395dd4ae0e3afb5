// A result. The program's HTML has a shadow root to itself, so that it looks as it does on an iPhone.

const resultRoot = $("parts").attachShadow({ mode: "open" });
const [resultStyle, version2Style] = [build.resultStyle, build.version2Style].map((rules) => {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(rules);
  return sheet;
});

// The program has escaped every user's and model's text, and the page's policy would run and load nothing in it.
const resultPolicy = trustedPolicy("result", { createHTML: (html) => html });

function plainCard(title, text) {
  const heading = title ? [element("h2", { className: "title" }, title)] : [];
  return element("section", { className: "card" }, ...heading, prose(text));
}

// A version 1 result's `parts` divide its text, as pairs of kind and length. Each starts with a heading.
function plainCards({ text, parts }) {
  if (!parts) return [plainCard("", text)];
  let end = 0;
  return parts.map(([, length]) => {
    const [heading, ...lines] = text.slice(end, (end += length)).trimEnd().split("\n");
    return plainCard(heading.replace(/^== | ==$/g, ""), lines.join("\n"));
  });
}

function whoWasCarried(steps) {
  if (record.result.outcome === "none") return "";
  if (steps.every(({ model }) => model === undefined) && !record.requests?.length) return $("carried").dataset.usual;
  const pasted = steps.filter((step) => step.move === "take" && isAnswer(step) && step.model === undefined);
  const names = new Set(pasted.map(({ name }) => name));
  return names.size ? say("carried_some", { names: listed([...names]) }) : "";
}

screens.result = () => {
  const { result } = record;
  resultRoot.adoptedStyleSheets = record.v === 2 ? [resultStyle, version2Style] : [resultStyle];
  if (result.html) resultRoot.innerHTML = resultPolicy.createHTML(result.html);
  else resultRoot.replaceChildren(element("article", { className: "result" }, ...plainCards(result)));
  $("follow-up").hidden = !canBeFollowed(record);
  const thread = keptThreads().find((records) => records.some(({ id }) => id === shownId()));
  $("thread").hidden = thread.length < 2;
  listThreads($("thread"), [thread]);
  $("carried").textContent = whoWasCarried(record.steps);
  $("kept").textContent = say(store.outlivesTab(shownId()) ? "kept" : "not_kept");
  $("reopen").hidden = !isPlayable(record);
  $("reopen").open = false;
  $("all-steps").replaceChildren(...record.steps.map(stepCard));
};

function copyResult() {
  const { short, text } = record.result;
  copyAndTell(short, "result-status", short.trim() === text.trim() ? "copied" : "copied_short");
}

// The same message for a relative. The whole text would also hand them the person's document.
function shareResult() {
  const text = record.result.short;
  navigator.share({ text }).catch((error) => {
    if (error.name !== "AbortError") copyAndTell(text, "result-status", "not_shared");
  });
}

onTap({
  "follow-up": followUp,
  copy: copyResult,
  share: shareResult,
  download: () => download(record.result.file, record.result.text),
  again: askAgain,
  delete: discard,
});
$("share").hidden = !navigator.share;
