// The kept results: listed by thread, searched and deleted.

function entry({ id, at, result, form, question = say("unreadable") }) {
  const kind = result && (result.outcome === "council" ? result.mode : say(`outcome_${result.outcome}`));
  const saysSo = result?.outcome === "council" && form.mode === ANSWERING; // That mode's title is the same label.
  const facts = [form?.follows && !saysSo && say("a_follow_up"), kind, at && dated(at)].filter(Boolean);
  return element(
    "button", { type: "button", onclick: () => go({ id }), ariaCurrent: id === shownId() ? "page" : null },
    showLine(element("span", {}), question.slice(0, 200)),
    element("small", {}, ...facts.map((text) => element("bdi", {}, text))),
  );
}

// Each thread is one item, with its first question on top.
function listThreads(list, threads) {
  list.querySelector("ul").replaceChildren(...threads.map((thread) => element("li", {}, ...thread.map(entry))));
}

const finishedRecords = () => allRecords().filter((one) => !isUnfinished(one));

// The thread that was added to last comes first.
function keptThreads() {
  const records = finishedRecords();
  const threads = new Map();
  for (const one of records) {
    const thread = threadOf(one, records);
    threads.set(thread, [one, ...threads.get(thread) ?? []]);
  }
  return [...threads.values()];
}

// Without case, accents or vowel marks, which people leave out when they search.
const searchable = (text) => text.toLowerCase().normalize("NFKD").replace(/\p{Diacritic}|\u0640/gu, "");

let searched = []; // The threads in the history, each with its text.

function showFound() {
  const words = searchable($("search").value).split(/\s+/);
  const found = searched.filter(({ text }) => words.every((word) => text.includes(word)));
  listThreads($("history"), found.map(({ thread }) => thread));
  $("nothing-found").hidden = found.length > 0;
}

screens.history = () => {
  const textOf = ({ question, result, foreign }) => foreign ?? `${question}\n${result.text}`;
  searched = keptThreads().map((thread) => ({ thread, text: searchable(thread.map(textOf).join("\n")) }));
  showFound();
};

// An unfinished follow-up goes with its result, or it would go on sending that.
function deleteRecords(ids, question) {
  const followUps = followUpsOf(ids).filter(({ id }) => !ids.includes(id));
  const unfinished = followUps.filter(isUnfinished);
  const notes = [unfinished.length && "ends_follow_up", followUps.length > unfinished.length && "follow_ups_stay"];
  if (!confirm([question, ...notes.filter(Boolean)].map((key) => say(key)).join("\n\n"))) return;
  for (const id of [...ids, ...unfinished.map((one) => one.id)]) store.remove(id);
  keepForm(); // A form that version 2 stored holds a copy of the result that it follows up.
  go();
}

function discard() {
  deleteRecords([shownId()], "confirm_delete");
}

function openHistory() {
  if (!mayLeave()) return;
  fillBox($("search"), "");
  go({ list: "history" });
}

onTap({
  clear: () => deleteRecords(finishedRecords().map(({ id }) => id), "confirm_clear"),
  "to-history": openHistory,
});
$("search").oninput = showFound;
