// The last result, which the app keeps as it was shown.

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

function forgetResults() {
  if (takeFrom("result") || takeFrom("short")) keepResult("", "");
  if (new Phone({ saved: takeFrom("state") }).get("is_memory")) putOn("state", "");
}
