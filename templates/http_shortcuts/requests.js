// Asking an endpoint. The request is made by a hidden shortcut whose address is fixed, and that follows no redirect.

const THIS_LAUNCH = `${Date.now()} ${Math.random()}`;

/** @type {Map<string, "once" | "always">} The providers whose endpoint the person passes over in this launch. */
const byHand = new Map();

// Back closes the app's spinner, but the script runs on unseen. So each launch writes its id to a variable, and ends
// if it later finds another's there. The third argument keeps the id out of this launch's own copy of the variables,
// which the hidden shortcut would otherwise be given.
function claimRun() {
  if (build.guard) setVariable(build.latest, THIS_LAUNCH, true);
}

function endIfSuperseded() {
  if (executeShortcut(build.guard, { [build.request]: THIS_LAUNCH }).result) throw new Ended();
}

/** @param {Provider} provider */
function isAskedByItself({ key, api }) {
  const passedOver = byHand.get(key);
  if (passedOver === "once") byHand.delete(key);
  return Boolean(api) && !passedOver;
}

/**
 * One call. What the person chooses after a failure takes effect when the driver comes back to that call.
 * @param {Council} phone
 */
function askEndpoint(phone) {
  /** @type {Provider} */
  const provider = phone.provider;
  const { api } = provider;
  if (phone.get("needs_file")) return askHowToGoOn(phone.run("unsent"), build.words.no_files, []);
  if (api.needsKey && !settings[keySetting(api)] && !askForKey(api)) {
    return askHowToGoOn(phone.run("unsent"), build.words.no_key, [tryAgain()], "always");
  }
  notify(`${sayOfEndpoint("asking", provider)}\n${build.words.to_stop}`);
  const reply = posted(provider, phone.get("prompt"));
  endIfSuperseded();
  if ("cause" in reply) return explainFailure(phone, reply);
  Object.assign(phone.variables, { reply: reply.text, model: reply.model });
  if (!phone.run("clean").takeReply()) throw new Ended();
  phone.run("name_model"); // Last, so that the model of a reply that was turned down is never recorded.
}

/**
 * @param {Provider} provider
 * @param {string} prompt
 * @returns {Answer | Failure}
 */
function posted(provider, prompt) {
  const { api } = provider;
  const key = api.needsKey ? settings[keySetting(api)] : "";
  const started = Date.now();
  const values = { [build.body]: requestBody(modelOf(api), prompt), [build.token]: key };
  const { response } = executeShortcut(build.posts[provider.key], values);
  setVariable(build.token, ""); // The app hands the key back to this launch, where typed text could name it.
  const reply = response && readReply(
    { status: response.statusCode, body: response.body, retryAfter: response.getHeader("Retry-After") }, key,
  );
  // A time-out in the middle of a reply can pass for its end.
  const incomplete = !reply || ("cause" in reply && reply.cause === "unreadable");
  if (incomplete && Date.now() - started >= build.timeout) return { cause: "timeout" };
  return reply || { cause: "unreachable" };
}

/**
 * @param {Council} phone
 * @param {Failure} failure
 */
function explainFailure(phone, failure) {
  const { provider } = phone;
  const why = explained(failure, { host: provider.api.host, model: modelOf(provider.api) }).join("\n\n");
  const again = tryAgain();
  const change = [sayOfEndpoint("change"), () => changeEndpoint(provider)];
  if (blamesKeyOrModel(failure)) return askHowToGoOn(phone, why, [change, again]);
  if (failure.cause !== "empty") return askHowToGoOn(phone, why, [again, change]);
  // The program counts empty replies, and goes on without the provider after the last.
  Object.assign(phone.variables, { reply: "" });
  const count = () => phone.takeReply();
  if (!phone.get("last_try")) return askHowToGoOn(phone, why, [tryAgain(count), change]);
  const without = [sayOfEndpoint("without", provider), count];
  return askAndDo(sayOfEndpoint("failed", provider), why, without, again, change, carrying(provider, "once"));
}

/**
 * @param {Council} phone
 * @param {string} why
 * @param {unknown[]} first The choices that come before carrying the call by hand and going on without it.
 * @param {"once" | "always"} howLong For how many calls carrying by hand holds.
 */
function askHowToGoOn(phone, why, first, howLong = "once") {
  const { provider } = phone;
  const without = [sayOfEndpoint("without", provider), () => phone.run("skip")];
  askAndDo(sayOfEndpoint("failed", provider), why, ...first, carrying(provider, howLong), without);
}

/** @param {() => unknown} beforehand */
const tryAgain = (beforehand = () => {}) => [sayOfEndpoint("again"), beforehand];

/**
 * The choice of asking in the provider's app or on its website, if it has either.
 * @param {Provider} provider
 * @param {"once" | "always"} howLong
 */
function carrying(provider, howLong) {
  const reachable = provider.app || provider.website;
  return reachable && [sayOfEndpoint("by_hand", provider), () => byHand.set(provider.key, howLong)];
}
