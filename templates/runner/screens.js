// Going from screen to screen. history.state holds the `id` of the record on show, or the name of a `list`.

/** @type {Record<string, () => void>} */
const screens = {}; // By the id of its section, the function that fills a screen.
const shownId = () => history.state?.id;
const isShowing = (screen) => document.body.dataset.screen === screen;
const prose = (text) => showLines(element("div", { className: "prose" }), text);

let record; // The one on show.
let shownAt = -Infinity;

function go(state = {}) {
  history.pushState(state, "");
  show();
}

function screenFor(record) {
  if (!record) return history.state?.list ?? "ask";
  if (record.result) return "result";
  if (!isPlayable(record) || course(record).stalled) return "stray";
  const current = currentCall(course(record).calls);
  if (current.paused) return "pause";
  return goesToEndpoint(record, current) ? "asking" : "call";
}

function show() {
  record = shownId() && readRecord(shownId());
  if (changeVersion(record)) return;
  const screen = screenFor(record);
  for (const message of document.querySelectorAll(".message")) message.textContent = "";
  $("doubt").close();
  if (HAS_ENDPOINTS) requestOpenCalls();
  screens[screen]();
  for (const section of document.querySelectorAll("main > section")) section.hidden = section.id !== screen;
  document.body.dataset.screen = screen;
  $("home").hidden = screen === "ask";
  $("result-actions").hidden = screen !== "result";
  $("to-history").hidden = !["ask", "result"].includes(screen) || allRecords().every(isUnfinished);
  warnIfUnsaved();
  $(screen).querySelector("h2[tabindex]").focus({ preventScroll: true });
  scrollTo(0, 0);
  shownAt = performance.now();
}

// Before a run begins, and whenever the record on show did not reach lasting storage.
function warnIfUnsaved() {
  const lost = record && (build.history || !record.result) && !store.outlivesTab(shownId());
  const document = record?.form ? documentOf(record) : $("document").value;
  $("unsaved").hidden = !lost && (record?.result || store.hasRoom(document.length));
}

// Another tab may have moved the same run on; then this one catches up instead of acting.
function isCurrent() {
  const stored = readRecord(shownId());
  const current = stored?.at === record.at && stored.steps?.length === record.steps.length;
  if (current) record = stored;
  else show();
  return current;
}

const movedHere = new Set(); // The id of each run that this tab has begun or moved.

// With its result, if it has no call left.
function saveRun(id, run) {
  const { calls, stalled } = course(run);
  writeRecord(id, stalled || currentCall(calls) ? run : { ...run, result: resultOf(run) });
  movedHere.add(id);
}

// Replaces the run on show with what `change` makes of it. The person is asked before it loses any answer but `meant`.
function changeRun(change, meant) {
  if (!isCurrent()) return;
  const run = change({ ...record, result: undefined });
  const stays = ({ seal }) => seal === meant?.seal || run.steps.some((step) => step.seal === seal);
  const answers = record.steps.filter((step) => isAnswer(step) && step.provider !== build.person.key);
  const lost = new Set(answers.filter((step) => !stays(step)).map(({ name }) => name));
  if (lost.size && !confirm(say("confirm_lost", { names: listed([...lost]) }))) return;
  saveRun(shownId(), run);
  show();
}

// Returns whether the person may leave the record on show.
function mayLeave() {
  if (build.history || !record?.result || store.outlivesTab(shownId())) return true;
  if (!confirm(say("confirm_leave"))) return false;
  store.remove(shownId());
  return true;
}

async function copyAndTell(text, status, done) {
  const copied = await copy(text);
  if (done || !copied) {
    $(status).textContent = say(copied ? done : "not_copied");
    $(status).scrollIntoView({ block: "nearest" });
  }
  return copied;
}

function onTap(actions) {
  for (const [id, action] of Object.entries(actions)) $(id).onclick = (event) => void action(event);
}

function onSubmit(form, submit) {
  form.onsubmit = (event) => {
    event.preventDefault();
    submit();
  };
  form.onkeydown = (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.onsubmit(event);
  };
}

onTap({ home: () => mayLeave() && go() });
