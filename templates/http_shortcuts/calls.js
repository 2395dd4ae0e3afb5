// Asking an endpoint. The request is made by a hidden shortcut whose address is fixed, and that follows no redirect.

const THIS_LAUNCH = `${Date.now()} ${Math.random()}`;

/** @type {Map<string, "once" | "always">} The providers whose endpoint the person passes over in this launch. */
const byHand = new Map();

/** @param {Endpoint} api */
const keySetting = ({ host }) => `key ${host}`;

/** @param {Endpoint} api */
const modelSetting = ({ address, model }) => `model ${address} ${model}`;

/**
 * @param {Endpoint} api
 * @returns {string}
 */
const modelOf = (api) => settings[modelSetting(api)] ?? api.model;

// Back closes the app's spinner, but the script runs on unseen. So each launch signs a variable, and one that finds
// another's signature there ends. The third argument keeps the value out of this launch's own copy of the variables,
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
  if (phone.get("needs_file")) return offerOtherWays(phone.run("unsent"), build.words.no_files, []);
  if (api.needsKey && !settings[keySetting(api)] && !askForKey(api)) {
    return offerOtherWays(phone.run("unsent"), build.words.no_key, [tryAgain()], "always");
  }
  notify(`${sayOfEndpoint("asking", provider)}\n${build.words.to_stop}`);
  const reply = posted(provider, phone.get("prompt"));
  endIfSuperseded();
  if ("cause" in reply) return offerAfterFailure(phone, reply);
  Object.assign(phone.variables, { reply: reply.text, model: reply.model });
  if (!phone.run("clean").takeReply()) throw new Ended();
  phone.run("name_model"); // Only now, so that a reply that was turned down lends its model's name to no other.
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
function offerAfterFailure(phone, failure) {
  const { provider } = phone;
  const why = explained(failure, { host: provider.api.host, model: modelOf(provider.api) }).join("\n\n");
  const again = tryAgain();
  const change = [sayOfEndpoint("change"), () => changeEndpoint(provider)];
  if (["key", "unknown"].includes(failure.cause)) return offerOtherWays(phone, why, [change, again]);
  if (failure.cause !== "empty") return offerOtherWays(phone, why, [again, change]);
  // The program counts empty replies, and goes on without the provider after the last.
  Object.assign(phone.variables, { reply: "" });
  const count = () => phone.takeReply();
  if (!phone.get("last_try")) return offerOtherWays(phone, why, [tryAgain(count), change]);
  const without = [sayOfEndpoint("without", provider), count];
  return offer(sayOfEndpoint("failed", provider), why, without, again, change, carrying(provider, "once"));
}

/**
 * @param {Council} phone
 * @param {string} why
 * @param {unknown[]} first The choices that come before carrying the call by hand and going on without it.
 * @param {"once" | "always"} howLong For how many calls carrying by hand holds.
 */
function offerOtherWays(phone, why, first, howLong = "once") {
  const { provider } = phone;
  const without = [sayOfEndpoint("without", provider), () => phone.run("skip")];
  offer(sayOfEndpoint("failed", provider), why, ...first, carrying(provider, howLong), without);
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

/**
 * False if no key was given. The app's own error for a key that no header can carry would show that key.
 * @param {Endpoint} api
 */
function askForKey(api) {
  let remark = sayOfEndpoint("key.about", api);
  let key = "";
  until(() => {
    const text = promptPassword(directed(`${sayOfEndpoint("key.label", api)}\n\n${remark}`));
    key = keyIn(text ?? "");
    remark = sayOfEndpoint("key.unusable");
    return key || !text;
  });
  if (key) remember(keySetting(api), key);
  return Boolean(key);
}

/** @param {Provider} provider */
function askForModel(provider) {
  const { api } = provider;
  const message = `${sayOfEndpoint("model.label", provider)}\n\n${sayOfEndpoint("model.about", api)}`;
  const text = prompt(asPlain(message), modelOf(api));
  if (text !== null) remember(modelSetting(api), firstCharacters(text, 2 * LONGEST_MODEL_NAME) || undefined);
}

/** @param {Endpoint} api */
function forgetKey(api) {
  remember(keySetting(api), undefined);
  notify(sayOfEndpoint("key.forgotten"));
}

/** @param {Provider} provider */
function changeEndpoint(provider) {
  const { api } = provider;
  doOneOf(described(provider), [
    api.needsKey && [sayOfEndpoint("key.label", api), () => askForKey(api)],
    [`${sayOfEndpoint("model.label", provider)}: ${modelOf(api)}`, () => askForModel(provider)],
    Boolean(settings[keySetting(api)]) && [sayOfEndpoint("key.forget"), () => forgetKey(api)],
  ]);
}
