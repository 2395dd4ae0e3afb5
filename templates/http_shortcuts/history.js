// Every result is kept. The app can write only to a folder that the person has mounted, and fails if there is none. So
// until they turn files on, it holds the results itself, without their documents.

/** @typedef {{file: string, title: string, text: string}} Kept */

const ROOM_FOR_HISTORY = 250000; // Characters.

/** @returns {Kept[]} The newest first. None, if a variable was edited by hand. */
function heldResults() {
  try {
    return JSON.parse(takeFrom("history"));
  } catch {
    return [];
  }
}

/** @param {Kept[]} results */
const hold = (results) => putOn("history", results.length ? JSON.stringify(results) : "");

/** @param {Kept[]} results */
const sizeOf = (results) => results.reduce((sum, { text }) => sum + text.length, 0);

/** @param {Kept} result */
const heldWith = (result) => [result, ...heldResults().filter(({ file }) => file !== result.file)];

/** @param {Council} phone At the end of its run. */
function addToHistory(phone) {
  const [file, title] = ["file", "title"].map(phone.get, phone);
  if (settings.files) moveToFolder(heldWith({ file, title, text: phone.get("text") }));
  else hold(heldWith({ file, title, text: phone.get("text_alone") }));
}

/** @param {Council} phone With a saved run that cannot go on. The next question will take its place. */
function addStrayToHistory(phone) {
  const [file, title, text] = ["stray_file", "stray_title", "stray"].map(phone.get, phone);
  hold(heldWith({ file, title, text }));
}

/** @param {Kept[]} results */
function moveToFolder(results) {
  risking("files", () => {
    const folder = getDirectory(build.folder);
    for (const { file, text } of results) folder.writeFile(file, text);
  });
  hold([]);
}

function showHistory() {
  const { words } = build;
  const results = heldResults();
  const chosen = results[pick(words.history, results.map(({ title }) => title))];
  if (!chosen) return;
  const show = () => showResult(new Machine(build.routines, { shown: chosen.text }).get("enclosed"), "text/plain");
  const remove = () => {
    if (ask(words.history, words.confirm_delete, words.delete, words.no) !== 0) return;
    hold(results.filter((result) => result !== chosen));
    if (chosen === results[0]) forgetResults(); // It is also the last result, and what a follow-up would send.
  };
  askAndDo(words.history, chosen.title, [words.show, show], [words.delete, remove]);
}

// Before a new question. Nothing is erased unless the person chooses that.
function makeRoomInHistory() {
  const { words } = build;
  until(() => {
    const results = heldResults();
    if (sizeOf(results) <= ROOM_FOR_HISTORY) return true;
    const newest = results.filter((_, place) => sizeOf(results.slice(0, place + 1)) <= ROOM_FOR_HISTORY / 2);
    const erase = words.erase_oldest.replace("{number}", results.length - newest.length);
    askAndDo(words.history, words.full, [words.files_on, turnFilesOn], [erase, () => hold(newest)]);
    return false;
  });
}

function turnFilesOn() {
  if (ask(build.words.files_on, build.words.mount, build.words.mounted, build.words.not_yet) !== 0) return;
  remember("files", true);
  moveToFolder(heldResults());
  notify(build.words.filing);
}

const turnFilesOff = () => remember("files", undefined);

function askAboutFolder() {
  const { no_folder: noFolder, mount, mounted, files_off: filesOff } = build.words;
  askAndDo(noFolder, mount, [mounted, () => remember("files", true)], [filesOff, turnFilesOff]);
}
