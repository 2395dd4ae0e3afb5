// Each endpoint's key and model, and the dialogs in which the person sets them.

/** @param {Endpoint} api */
const keySetting = ({ host }) => `key ${host}`;

/** @param {Endpoint} api */
const modelSetting = ({ address, model }) => `model ${address} ${model}`;

/**
 * @param {Endpoint} api
 * @returns {string}
 */
const modelOf = (api) => settings[modelSetting(api)] ?? api.model;

/**
 * False if no key was given. A key that no header can carry is refused here, since the app's error would show it.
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
