// Carrying a prompt to a chat app, and its answer back by the clipboard.

function startActivity(action, intent) {
  sendIntent({ type: "activity", action: `android.intent.action.${action}`, ...intent });
}

// A link starts a new chat, so one too long for the prompt goes without it. Shared text can land in the chat that is
// open, so it is only for an app that has no link. Returns whether the prompt went along.
function enter({ package: packageName, link, longestLink, share }, text) {
  if (link) {
    const filled = link + encodeURIComponent(text.replace(/[\uD800-\uDFFF]/gu, "\uFFFD"));
    const fits = text !== "" && filled.length <= longestLink;
    startActivity("VIEW", { dataUri: fits ? filled : link, packageName });
    return fits;
  }
  if (share && text) {
    const extras = [{ name: "android.intent.extra.TEXT", type: "string", value: text }];
    startActivity("SEND", { dataType: "text/plain", extras, packageName });
    return true;
  }
  openApp(packageName);
  return false;
}

// The setting for how a provider is reached by hand: "app", "website", "myself", or FAILED.
const waySetting = (provider) => `way ${provider.key}`;

// Copies the prompt and opens the app. Some apps send a prompt at once, so one that needs a file is only copied.
// Returns the way that was taken, which is also the routine that says what to do next.
function handOff(provider, text, needsFile) {
  const way = settings[waySetting(provider)] ?? (provider.app ? "app" : "website");
  copyToClipboard(text);
  if (way === "myself") return way;
  const filled = risking(waySetting(provider), () => {
    if (way === "website") return startActivity("VIEW", { dataUri: provider.website });
    return enter(provider.app, needsFile ? "" : text);
  });
  notify(filled ? build.words.filled : build.words.empty);
  return way;
}

// Android shows the clipboard only to the window in focus, and focus can lag behind a tap.
function clipboard() {
  const text = getClipboardContent();
  if (text !== null) return text;
  wait(400);
  return getClipboardContent() ?? "";
}
