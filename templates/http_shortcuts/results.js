// Results that are kept: the last one in the app, and every one in a folder if the person has turned that on.

/**
 * @param {string} result As it was shown.
 * @param {string} short As it is copied and shared.
 */
function keepResult(result, short) {
  putOn("result", "");
  putOn("short", "");
  remember("result type", build.resultType); // A later build may make the other kind.
  putOn("short", short);
  putOn("result", result);
}

function showLastResult() {
  const result = takeFrom("result");
  if (result) showResult(result, settings["result type"] ?? build.resultType);
  else ask(build.name, build.words.no_result);
}

function shareLastResult() {
  const short = takeFrom("short");
  if (short) shareText(short);
  else ask(build.name, build.words.no_result);
}

// An import can leave behind what an earlier build kept.
function forgetResults() {
  if (takeFrom("result") || takeFrom("short")) keepResult("", "");
  if (new Phone({ saved: takeFrom("state") }).get("is_memory")) putOn("state", "");
}

// The app can write only to a folder that the person has mounted, and fails if there is none.
function turnFilesOn() {
  if (ask(build.words.files_on, build.words.mount, build.words.mounted, build.words.not_yet) !== 0) return;
  remember("files", true);
  risking("files", () => getDirectory(build.folder));
  notify(build.words.filing);
}

const turnFilesOff = () => remember("files", undefined);

/**
 * @param {string} name
 * @param {string} text
 */
function writeHistory(name, text) {
  risking("files", () => getDirectory(build.folder).writeFile(name, text));
}

function askAboutFolder() {
  const { no_folder: noFolder, mount, mounted, files_off: filesOff } = build.words;
  askAndDo(noFolder, mount, [mounted, () => remember("files", true)], [filesOff, turnFilesOff]);
}
