// Showing people's and models' text in its own direction. A browser would go by the first letter, which in Arabic or
// Hebrew is often that of a drug's Latin name.

// Chinese and Japanese have no spaces, so each of their characters counts as a word.
const WORD = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|\p{L}[\p{L}\p{M}]*/gu;
const ADDRESS_OR_UNIT = /https?:\/\/\S*|\d ?[a-z]{1,3}\b/gi;
const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}]/u;
const SAMPLE = 2000; // So many characters decide a longer text's direction.
const GROUPED_NUMBER = new RegExp(build.groupedNumber, "g");

/**
 * The direction of most of the text's words, or nothing if it has no words.
 * @param {string} text
 */
function directionOf(text) {
  const words = text.slice(0, SAMPLE).replace(ADDRESS_OR_UNIT, " ").match(WORD) ?? [];
  if (!words.length) return "";
  return 2 * words.filter((word) => RIGHT_TO_LEFT.test(word)).length >= words.length ? "rtl" : "ltr";
}

/**
 * Fills an element with a text in one direction. The groups of a telephone number keep their order.
 * @param {HTMLElement} place
 * @param {string} text
 */
function showLine(place, text) {
  place.dir = directionOf(text) || "ltr";
  place.replaceChildren();
  let end = 0;
  for (const number of place.dir === "rtl" ? text.matchAll(GROUPED_NUMBER) : []) {
    place.append(text.slice(end, number.index), element("bdi", { dir: "ltr" }, number[0]));
    end = number.index + number[0].length;
  }
  place.append(text.slice(end));
  return place;
}

/**
 * Fills an element with a text, each line of which has its own direction.
 * @param {HTMLElement} place
 * @param {string} text
 */
function showLines(place, text) {
  if (!RIGHT_TO_LEFT.test(text)) return showLine(place, text);
  place.dir = directionOf(text);
  place.replaceChildren();
  for (const line of text.match(/[^\n]*\n|[^\n]+/g) ?? []) place.append(showLine(element("div", {}), line));
  return place;
}

/**
 * A text as it can stand inside a sentence of the page's own.
 * @param {string} text
 */
const isolated = (text) => `${directionOf(text) === "rtl" ? "\u2067" : "\u2066"}${text}\u2069`;

/** @param {HTMLTextAreaElement | HTMLInputElement} box */
function directBox(box) {
  box.dir = directionOf(box.value) || (box.value ? "ltr" : document.dir);
  return box;
}

/**
 * @param {HTMLTextAreaElement | HTMLInputElement} box
 * @param {string} text
 */
function fillBox(box, text) {
  box.value = text;
  return directBox(box);
}

addEventListener("input", ({ target }) => {
  if (target instanceof HTMLTextAreaElement || (target instanceof HTMLInputElement && target.type === "search")) {
    directBox(target);
  }
});
