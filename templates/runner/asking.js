// The screen on which endpoints are asked: a card for each call that is under way or needs the person.

/** @type {Set<string>} The runs and hosts for which the key's dialog has opened by itself. */
const askedForKey = new Set();

/** @param {Try} [one] */
const isUnderWay = (one) => one && !one.failure && !one.answer;

/** @param {Try} one */
const secondsOf = ({ since }) => (
  Math.floor((Date.now() - since) / 1000).toLocaleString(locale, { style: "unit", unit: "second" })
);

screens.asking = () => {
  const open = openCalls(record);
  const busy = open.filter(({ seal }) => isUnderWay(tries.get(seal)));
  showTrail($("asking-trail"), open);
  showLine($("asking-question"), record.question);
  // What needs the person comes first.
  $("waiting-calls").replaceChildren(...open.filter((one) => !busy.includes(one)).map(waitingCard));
  $("busy-calls").replaceChildren(...busy.map(busyRow));
  $("busy").hidden = !busy.length;
  $("asking-steps").replaceChildren(...record.steps.map(stepCard));
  askForMissingKey(open);
};

/** @param {Call} call */
function busyRow(call) {
  const mine = tries.get(call.seal);
  const where = sayOfEndpoint("page.through", { model: mine.model, host: reachableFor(call).api.host });
  const title = element("b", {}, sayOfEndpoint("asking", call));
  const words = element("div", {}, title, element("small", {}, `${call.machine.get("label")} · ${where}`));
  const seconds = element("small", { id: `seconds-${call.seal}`, ariaHidden: "true" }, secondsOf(mine));
  return element("li", {}, element("span", { className: "spinner" }), words, seconds);
}

/**
 * @typedef {[name: string, label: string, action: () => unknown]} Button
 * @typedef {{title: string, paragraphs: string[], quoted?: string, buttons: Button[]}} Situation
 */

/**
 * What to say of a call that is not under way, and the buttons that are particular to its state.
 * @param {Call} call
 * @returns {Situation}
 */
function situationOf(call) {
  const [{ host }, mine, obstacle] = [reachableFor(call).api, tries.get(call.seal), obstacleTo(call)];
  /** @param {string} key */
  const words = (key) => sayOfEndpoint(key, { name: call.name, host });
  /** @type {Button} */
  const again = ["again", words("again"), () => askNow([call])];
  /** @type {(label: string) => Button} */
  const change = (label) => ["change", words(label), () => editKeys(host, () => askHostAgain(host))];
  if (mine?.answer) return doubtOf(call, mine.answer, again);
  if (obstacle) {
    const buttons = obstacle === "no_key" ? [change("page.enter_key")] : [];
    return { title: say("ask", call), paragraphs: [words(`page.${obstacle}`)], buttons };
  }
  if (!mine) {
    const why = words(wasRequested(record, call) ? "page.asked_before" : "page.not_asked");
    return { title: say("ask", call), paragraphs: [why], buttons: [["again", say("ask", call), () => askNow([call])]] };
  }
  const { cause } = mine.failure;
  const mend = change(reachableFor(call).api.needsKey ? "change" : "page.change_model");
  const buttons = cause === "cancelled" ? [again] : blamesKeyOrModel(mine.failure) ? [mend, again] : [again, mend];
  return { title: words("failed"), paragraphs: explained(mine.failure, { host, model: mine.model }), buttons };
}

/**
 * @param {Call} call
 * @param {Answer} answer
 * @param {Button} again
 * @returns {Situation}
 */
function doubtOf(call, { text, model }, again) {
  const quoted = wordsOf({ reply: text });
  if (isDeclined(call, text)) {
    const why = sayOfEndpoint("page.declined", call);
    return { title: sayOfEndpoint("failed", call), paragraphs: [why], quoted, buttons: [again] };
  }
  const use = () => changeRun((/** @type {any} */ run) => moved(run, call, "take", text, model));
  return { title: say("doubt_ask", call), paragraphs: [], quoted, buttons: [["use", say("doubt_use"), use], again] };
}

/** @type {(call: Call, text: string) => boolean} */
const isDeclined = (call, text) => cleaned(call, text).get("declined");

/**
 * The run after going on without this call. Its step says whether the call was declined, failed or was skipped.
 * @param {any} run
 * @param {Call} call
 */
function without(run, call) {
  const { answer, failure } = tries.get(call.seal) ?? {};
  if (answer && isDeclined(call, answer.text)) return moved(run, call, "take", answer.text, answer.model);
  return moved(run, call, failure && failure.cause !== "cancelled" ? "fail" : "skip");
}

/** @param {Call} call */
function waitingCard(call) {
  const { title, paragraphs: texts, quoted, buttons } = situationOf(call);
  const byHand = () => changeRun((/** @type {any} */ run) => ({ ...run, byHand: [...run.byHand, call.place] }));
  if (reachableFor(call).url) buttons.push(["by-hand", sayOfEndpoint("by_hand", call), byHand]);
  const goOn = () => changeRun((/** @type {any} */ run) => without(run, call));
  buttons.push(["without", sayOfEndpoint("without", call), goOn]);
  const drawn = buttons.map(([name, label, onclick], place) => (
    element("button", { name, className: place ? "button quiet" : "button", onclick }, label)
  ));
  const card = element(
    "li", { className: "card" },
    element("small", {}, `${call.name} · ${call.machine.get("label")}`),
    element("h3", {}, title),
    ...texts.map((text, place) => element("p", { className: place ? "note" : "" }, text)),
    ...(quoted ? [Object.assign(prose(quoted), { tabIndex: 0 })] : []),
    ...drawn,
  );
  card.dataset.provider = call.provider;
  return card;
}

/** @param {Call[]} wanted */
function askNow(wanted) {
  if (!isCurrent()) return;
  movedHere.add(shownId());
  for (const call of wanted) if (!obstacleTo(call)) request(call);
  show();
}

/**
 * After a new key or model, each call to that host goes out that had failed or been held up.
 * @param {string} host
 */
function askHostAgain(host) {
  if (!isShowing("asking")) return;
  askNow(openCalls(record).filter((call) => {
    const mine = tries.get(call.seal);
    return reachableFor(call).api.host === host && (!mine || mine.failure);
  }));
}

/** @param {Call[]} open */
function askForMissingKey(open) {
  const keyless = open.filter((call) => obstacleTo(call) === "no_key").map((call) => reachableFor(call).api.host);
  const host = keyless.find((one) => !askedForKey.has(`${shownId()} ${one}`));
  if (!host || keysDialog.open || !movedHere.has(shownId())) return;
  askedForKey.add(`${shownId()} ${host}`);
  editKeys(host, () => askHostAgain(host));
}

/**
 * Shows that a reply to this run has come. A screen that stays is only refreshed, so that the person keeps their place.
 * @param {string} id
 */
function showArrival(id) {
  if (!record) screens[screenFor(record)]();
  if (shownId() !== id) return;
  record = readRecord(id);
  if (!record || !isShowing(screenFor(record))) return show();
  requestOpenCalls();
  screens[screenFor(record)]();
}

onTap({
  cancel() {
    for (const one of tries.values()) if (one.id === shownId()) one.control.abort("cancelled");
  },
  "asking-stop": () => changeRun((/** @type {any} */ run) => moved(run, currentCall(course(run).calls), "stop")),
  "asking-discard": discard,
});
setInterval(() => {
  for (const [seal, one] of tries) $(`seconds-${seal}`)?.replaceChildren(secondsOf(one));
}, 1000);
fillWords($("asking"));
