// Each endpoint's key and model, and the dialog in which the person sets them. A key is stored under its host alone,
// apart from every question's record, and is never written back into the page.

/**
 * One of `build.providers` that has an endpoint. `url` is its chat site, if it has one too.
 * @typedef {{key: string, name: string, url: string | null, api: Endpoint}} Reachable
 */

/** @type {Reachable[]} */
const reachable = build.providers.filter((/** @type {Reachable} */ { api }) => api);
const hosts = [...new Set(reachable.map(({ api }) => api.host))];
/** @param {string} host */
const hostNeedsKey = (host) => reachable.some(({ api }) => api.host === host && api.needsKey);
const otherTabs = new BroadcastChannel(`${PREFIX}forget`);

/** @param {string} host */
const keyId = (host) => `key ${host}`;
/** @param {Reachable} provider */
const modelId = ({ key, api }) => `model ${key} ${api.host}`;

/** @type {(api: Endpoint) => string} */
const keyFor = ({ host, needsKey }) => (needsKey && store.read(keyId(host))?.key) || "";
/** @param {Endpoint} api */
const lacksKey = (api) => api.needsKey && !keyFor(api);
/** @type {(provider: Reachable) => string} */
const modelFor = (provider) => store.read(modelId(provider))?.model || provider.api.model;

/** @param {string} id */
const inputBox = (id) => /** @type {HTMLInputElement} */ ($(id));
const keysDialog = /** @type {HTMLDialogElement} */ ($("keys"));

/**
 * Gives each element that has a `data-word` its text from endpoint.toml.
 * @param {HTMLElement} within
 * @param {Record<string, string>} [holes]
 */
function fillWords(within, holes) {
  for (const worded of within.querySelectorAll("[data-word]")) {
    worded.textContent = sayOfEndpoint(worded.getAttribute("data-word"), holes);
  }
}

/** @param {Reachable} provider */
function modelField(provider) {
  const [id, { name, api }] = [`model-${provider.key}`, provider];
  const value = store.read(modelId(provider))?.model ?? "";
  const box = element("input", { id, value, placeholder: api.model, dir: "ltr", autocapitalize: "none" });
  box.spellcheck = false;
  const label = element("label", { htmlFor: id }, sayOfEndpoint("model.label", { name }));
  const about = element("p", { className: "note" }, sayOfEndpoint("model.about", api));
  return element("div", { className: "field" }, label, box, about);
}

/** @param {string} host */
function showKeyState(host) {
  const has = Boolean(store.read(keyId(host)));
  $("key-held").hidden = $("key-forget").hidden = !has;
  inputBox("key").value = "";
  inputBox("key-keep").checked = has && store.outlivesTab(keyId(host));
}

/**
 * Stores what the dialog holds. Returns false, and says why, if the key is unusable or still missing.
 * @param {string} host
 * @param {Reachable[]} providers
 */
function saveKeys(host, providers) {
  const typed = inputBox("key").value;
  const key = typed ? keyIn(typed) : store.read(keyId(host))?.key;
  if (typed && !key) {
    $("key-status").textContent = sayOfEndpoint("key.unusable");
    return false;
  }
  if (key) store.write(keyId(host), { key }, inputBox("key-keep").checked ? "browser" : "tab");
  for (const provider of providers) {
    store.write(modelId(provider), { model: inputBox(`model-${provider.key}`).value.trim() }, "browser");
  }
  const keyless = providers.filter(({ api }) => lacksKey(api)).map(({ name }) => name);
  if (!keyless.length) return true;
  $("key-status").textContent = sayOfEndpoint("page.no_key", { name: listed(keyless), host });
  $("key").focus();
  return false;
}

/**
 * @param {string} host
 * @param {() => unknown} saved
 */
function editKeys(host, saved) {
  const providers = reachable.filter(({ api }) => api.host === host);
  const needsKey = hostNeedsKey(host);
  const holes = { host, site: location.host || location.protocol };
  fillWords(keysDialog, holes);
  $("key-status").textContent = "";
  keysDialog.ariaLabel = sayOfEndpoint(needsKey ? "key.label" : "page.models_at", holes);
  $("key-part").hidden = !needsKey;
  $("key-exposed").hidden = isSecureContext;
  $("key-keep-choice").hidden = !isSecureContext; // On a local network, another computer may get this address.
  $("model-fields").replaceChildren(...providers.map(modelField));
  $("models").toggleAttribute("open", !providers.some(({ api }) => lacksKey(api)));
  showKeyState(host);
  $("key-forget").onclick = () => {
    store.remove(keyId(host));
    otherTabs.postMessage(host);
    showKeyState(host);
    $("key-status").textContent = sayOfEndpoint("key.forgotten");
  };
  onSubmit($("keys-form"), () => {
    if (!saveKeys(host, providers)) return;
    inputBox("key").value = "";
    keysDialog.close();
    saved();
  });
  keysDialog.showModal();
}

otherTabs.onmessage = (/** @type {MessageEvent<string>} */ { data: host }) => store.remove(keyId(host));
keysDialog.onclose = () => (inputBox("key").value = "");
onTap({ "keys-close": () => keysDialog.close() });
$("how").textContent = sayOfEndpoint("page.how", {
  names: listed(reachable.map(({ name }) => name)), hosts: listed(hosts),
});
$("hosts").append(...hosts.map((host) => {
  const label = sayOfEndpoint(hostNeedsKey(host) ? "page.key_and_models" : "page.models_at", { host });
  return element("button", { className: "pill", onclick: () => editKeys(host, () => {}) }, label);
}));
