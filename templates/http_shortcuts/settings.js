// What lasts from one launch to the next. A setting is one of the person's choices, or a fact about this phone.

// Where typed text holds a variable's id in double braces, the app puts that variable's value in its place. So every
// stored value stands between two marks, by which any council can take it out again.
const STORED_MARK = "\u2062\u2062";
const STORED_VALUE = new RegExp(`${STORED_MARK}.*?${STORED_MARK}`, "gs");

/** @param {string} key */
const stored = (key) => getVariable(key).split(STORED_MARK).join("");

/**
 * @param {string} key
 * @param {string} value
 */
function store(key, value) {
  setVariable(key, value && STORED_MARK + value + STORED_MARK);
}

/**
 * Reading a variable replaces ids in double braces, and NUL or half a character may not survive the way into the app.
 * @param {string} text
 */
const packed = (text) => text.replace(/[\\{\0\u2062\uD800-\uDFFF]/gu, (character) => `\\${character.charCodeAt(0)};`);

/** @param {string} text */
const unpacked = (text) => text.replace(/\\([0-9]+);/g, (_, code) => String.fromCharCode(code));

/** @returns {Record<string, any>} Nothing, if the variable is empty or was edited by hand. */
function readSettings() {
  try {
    return { ...JSON.parse(unpacked(stored(build.settings))) };
  } catch {
    return {};
  }
}

let settings = readSettings();

/**
 * @param {string} name
 * @param {unknown} value With undefined, the setting is forgotten.
 */
function remember(name, value) {
  settings[name] = value;
  store(build.settings, packed(JSON.stringify(settings)));
}

function forgetSettings() {
  settings = {};
  store(build.settings, "");
}

const FAILED = "failed";

/**
 * An error of the app's cannot be caught: it ends the launch. So the setting is FAILED while the action is under way,
 * and the next launch knows what went wrong.
 * @template T
 * @param {string} name
 * @param {() => T} action
 */
function risking(name, action) {
  const before = settings[name];
  remember(name, FAILED);
  const outcome = action();
  remember(name, before);
  return outcome;
}
