// The providers, and the person's choice of which of them may be asked.

/** @typedef {{key: string, name: string, app?: object, website?: string, api?: Endpoint}} Provider */

/** @type {Provider[]} */
const providers = build.providers;

// A rebuild with another council may mean that a company should no longer be asked, so the choice is made anew.
const TICKED = `ticked ${build.council}`;

/** @param {Provider} provider */
const described = ({ name, api }) => (api ? `${name} (${api.host})` : name);

/**
 * @param {string[]} names
 * @returns {string}
 */
function listed(names) {
  const left = [...names];
  return build.lists[names.length - 1].replace(/\{name\}/g, () => left.shift());
}

/** @returns {string[] | undefined} The keys of those who may be asked, or nothing if the person has yet to choose. */
function ticked() {
  const council = providers.filter(({ key }) => build.council.includes(key));
  if (!settings[TICKED]) return council.every(({ api }) => api) ? build.council : undefined;
  const keys = providers.map(({ key }) => key).filter((key) => settings[TICKED].includes(key));
  return keys.length > 1 ? keys : undefined;
}

// The app has no list with tick boxes in every version, so each tap draws the list again.
function chooseApps() {
  const keys = new Set(ticked() ?? build.council);
  until(() => {
    const names = providers.filter(({ key }) => keys.has(key)).map(({ name }) => name);
    const chosen = build.words.done.split("{names}").join(names.join(" + "));
    const done = keys.size > 1 ? chosen : build.words.tick_another;
    const items = providers.map((provider) => `${keys.has(provider.key) ? "☑" : "☐"} ${described(provider)}`);
    const place = pick(build.words.which_apps, [done, ...items]);
    if (place < 0) throw new Ended();
    const key = providers[place - 1]?.key;
    if (key && !keys.delete(key)) keys.add(key);
    return place === 0 && keys.size > 1;
  });
  for (const provider of providers) settings[waySetting(provider)] = undefined; // An app may have been installed.
  remember(TICKED, [...keys]);
}
