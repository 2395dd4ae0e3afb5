// The list behind "More": the last result, the history, the person's choices, and forgetting.

/**
 * @param {string} title
 * @param {(false | [string, () => unknown])[]} given A label and what to do, or false to leave that choice out.
 */
function doOneOf(title, given) {
  const choices = given.filter((choice) => choice !== false);
  choices[pick(title, choices.map(([label]) => label))]?.[1]();
}

function showMoreMenu() {
  const { words, history } = build;
  const endpoints = providers.filter(({ api }) => api);
  /** @type {[string, () => void]} */
  const files = settings.files ? [words.files_off, turnFilesOff] : [words.files_on, turnFilesOn];
  doOneOf(build.name, [
    history && [words.show_result, showLastResult],
    history && [words.share_result, shareLastResult],
    heldResults().length > 0 && [words.history, showHistory],
    [words.choose_apps, chooseApps],
    endpoints.length > 0 && [words.endpoints, () => doOneOf(words.endpoints, endpoints.map(toChange))],
    history && files,
    [words.forget, forgetEverything],
  ]);
}

/**
 * @param {Provider} provider
 * @returns {[string, () => void]}
 */
const toChange = (provider) => [described(provider), () => changeEndpoint(provider)];

function forgetEverything() {
  if (ask(build.words.forget, build.words.forget_what, build.words.forget, build.words.no) !== 0) return;
  for (const shelf of Object.keys(build.shelves)) putOn(shelf, "");
  for (const { key } of build.boxes) setVariable(key, "");
  forgetSettings();
  notify(build.words.forgotten);
}
