// Every result is kept. The app can write only to a folder that the person has mounted, and fails if there is none. So
// until they turn files on, it holds the results itself, without their documents.

/**
 * `seal` tells one run from another, and `thread` is the seal of the run that began its follow-ups.
 * @typedef {{seal: string, thread: string, file: string, title: string, text: string}} Kept
 */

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

/**
 * A run that ends twice, after a crash, is held once.
 * @param {Kept} result
 */
function holdToo(result) {
  const results = [result, ...heldResults().filter(({ seal }) => seal !== result.seal)];
  hold(results);
  return results;
}

/**
 * @param {Council} phone At the end of its run.
 * @returns {Kept[]} All that belong in the history, even if the app has no room for them.
 */
function addToHistory(phone) {
  const [seal, file, followsUp] = ["seal", "file", "follows_up"].map(phone.get, phone);
  if (!followsUp) remember("thread", seal);
  if (!phone.get("kept")) return heldResults();
  const title = (followsUp ? `${build.words.follow_up} · ` : "") + phone.get("title");
  const text = phone.get(settings.files ? "text" : "text_alone");
  return holdToo({ seal, thread: settings.thread, file, title, text });
}

/** @param {Council} phone With a saved run that cannot go on. */
function addStrayToHistory(phone) {
  const [seal, file, title, text] = ["seal", "stray_file", "stray_title", "stray"].map(phone.get, phone);
  holdToo({ seal, thread: phone.get("follows_up") ? settings.thread : seal, file, title, text });
  if (heldResults()[0]?.seal === seal) putOn("state", "");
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
  askAndDo(words.history, chosen.title, [words.show, show], [words.delete, () => deleteResult(results, chosen)]);
}

/**
 * With its follow-ups, which quote it.
 * @param {Kept[]} results
 * @param {Kept} chosen
 */
function deleteResult(results, chosen) {
  const { words } = build;
  if (ask(words.history, words.delete_what, words.delete, words.no) !== 0) return;
  hold(results.filter(({ thread }, place) => thread !== chosen.thread || place > results.indexOf(chosen)));
  if (chosen.thread !== settings.thread) return;
  forgetResults();
  if (new Phone({ saved: takeFrom("state") }).get("follows_up")) putOn("state", "");
}

// Before a new question. Nothing is erased unless the person chooses that.
function makeRoomInHistory() {
  const { words } = build;
  until(() => {
    const results = heldResults();
    if (sizeOf(results) <= ROOM_FOR_HISTORY) return true;
    const newest = results.filter((_, place) => sizeOf(results.slice(0, place + 1)) <= ROOM_FOR_HISTORY / 2);
    const oldest = results.slice(newest.length).map(({ title }) => title);
    const label = words.erase_oldest.replace("{number}", oldest.length);
    const erase = () => ask(label, oldest.join("\n\n"), words.delete, words.no) === 0 && hold(newest);
    askAndDo(words.history, words.full, [words.files_on, turnFilesOn], [label, erase]);
    return false;
  });
}

function turnFilesOn() {
  if (ask(build.words.files_on, build.words.mount, build.words.mounted, build.words.not_yet) === 0) useFolder();
}

function useFolder() {
  remember("files", true);
  moveToFolder(heldResults());
  notify(build.words.filing);
}

const turnFilesOff = () => remember("files", undefined);

function askAboutFolder() {
  const { no_folder: noFolder, mount, mounted, files_off: filesOff } = build.words;
  askAndDo(noFolder, mount, [mounted, useFolder], [filesOff, turnFilesOff]);
}
