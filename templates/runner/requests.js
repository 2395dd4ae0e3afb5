// Asking endpoints: which calls go out by themselves, and what becomes of their replies. asking.js shows it.

/**
 * One of the calls that `course` gives.
 * @typedef {{seal: string, provider: string, name: string, ready: boolean, place: string, step: any, machine: Machine}}
 *   Call
 */
/**
 * A request of this tab's that has not become a step. It is under way until it has a `failure`, or an `answer` about
 * which the person must decide.
 * @typedef {{id: string, model: string, since: number, control: AbortController, failure?: Failure, answer?: Answer}}
 *   Try
 */

const LONGEST_WAIT = 300_000; // Milliseconds. A model that thinks first can take minutes.

/** @type {Map<string, Try>} By the seal of its call. */
const tries = new Map();

const awaitsReplies = () => [...tries.values()].some(({ failure }) => !failure);

/** @type {(call: Call) => Reachable} */
const reachableFor = (call) => reachable.find(({ key }) => key === call.provider);

/** @type {(run: any, call: Call) => boolean} */
const wasRequested = (run, { seal }) => run.requests.some((/** @type {Call} */ one) => one.seal === seal);

/**
 * The calls to endpoints that wait for no other: the current one, and every blind one that is ready.
 * @param {any} run
 * @returns {Call[]}
 */
function openCalls(run) {
  /** @type {{calls: Call[], stalled?: boolean}} */
  const { calls: all, stalled } = course(run);
  const current = !stalled && currentCall(all);
  return all.filter((one) => current && !one.step && (one === current || one.ready) && goesToEndpoint(run, one));
}

/**
 * @param {Endpoint} api
 * @param {string} body
 * @param {AbortSignal} signal Its reason is the cause of the failure.
 * @returns {Promise<Answer | Failure>}
 */
async function post(api, body, signal) {
  const key = keyFor(api);
  const headers = { "Content-Type": "application/json", ...(key && { Authorization: `Bearer ${key}` }) };
  let response;
  try {
    response = await fetch(api.address, {
      method: "POST", headers, body, signal, redirect: "manual", credentials: "omit", referrerPolicy: "no-referrer",
    });
    if (response.type === "opaqueredirect") return { cause: "redirect" };
    const retryAfter = response.headers.get("Retry-After");
    return readReply({ status: response.status, body: await response.text(), retryAfter }, key);
  } catch {
    if (signal.aborted) return { cause: signal.reason };
    if (response) return { cause: "broke_off" };
    // A browser does not say whether the network failed or the host refuses web pages.
    return { cause: navigator.onLine ? "unreachable_from_page" : "unreachable" };
  }
}

/**
 * Sends a call of the run on show.
 * @param {Call} call
 */
async function request(call) {
  const [id, provider, control] = [shownId(), reachableFor(call), new AbortController()];
  /** @type {Try} */
  const mine = { id, model: modelFor(provider), since: Date.now(), control };
  tries.set(call.seal, mine);
  record = { ...record, requests: [...record.requests, { seal: call.seal, provider: call.provider }] };
  writeRecord(id, record);
  const timer = setTimeout(() => control.abort("timeout"), LONGEST_WAIT);
  const reply = await post(provider.api, requestBody(mine.model, call.machine.get("prompt")), control.signal);
  clearTimeout(timer);
  if (tries.get(call.seal) !== mine) return;
  if ("cause" in reply) mine.failure = reply;
  else receive(call, mine, reply);
  showArrival(id);
}

/**
 * Only a reply that ends with its call's code is taken unasked: a service may put a notice where the answer should be.
 * @param {Call} call
 * @param {Try} mine
 * @param {Answer} answer
 */
function receive(call, mine, answer) {
  const kind = kindOfReply(call, answer.text);
  if (kind === "blank" || kind === "long") mine.failure = { cause: kind === "blank" ? "empty" : "unreadable" };
  else if (kind !== "coded") mine.answer = answer;
  else {
    tries.delete(call.seal);
    // The person may be on another screen by now, and the run may have moved on or been deleted.
    const run = readRecord(mine.id);
    if (!run || !isUnfinished(run) || !openCalls(run).some(({ seal }) => seal === call.seal)) return;
    saveRun(mine.id, { ...moved(run, call, "take", answer.text, answer.model), draft: run.draft });
  }
}

/**
 * Gives up the requests that the run no longer needs.
 * @param {string} id
 * @param {Call[]} needed
 */
function dropTries(id, needed) {
  for (const [seal, one] of tries) {
    if (one.id !== id || needed.some((call) => call.seal === seal)) continue;
    tries.delete(seal);
    one.control.abort("cancelled");
  }
}

// A call goes out by itself once at most, and only from a tab that has moved its run: opening the page costs nothing.
function requestOpenCalls() {
  for (const { id } of tries.values()) if (!store.read(id)) dropTries(id, []);
  if (!record || !isPlayable(record)) return;
  const open = record.result ? [] : openCalls(record);
  dropTries(shownId(), open);
  for (const call of movedHere.has(shownId()) ? open : []) {
    if (!wasRequested(record, call) && !obstacleTo(call)) request(call);
  }
}

/**
 * Why the call cannot be sent, as a key under [page] in endpoint.toml, or nothing.
 * @param {Call} call
 */
function obstacleTo(call) {
  if (call.machine.get("needs_file")) return "no_file";
  return lacksKey(reachableFor(call).api) ? "no_key" : "";
}
