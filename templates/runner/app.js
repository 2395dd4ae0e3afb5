// The page as an installed app. sw.js keeps each version of the page in a cache of its own, and serves the newest
// unless the address names another. New questions go to the newest, and a run ends in the version that began it.

const INSTALLABLE = isSecureContext && location.protocol !== "file:" && "serviceWorker" in navigator;

const HAS_ENDPOINTS = build.providers.some(({ api }) => api); // Any other page lacks the code that asks them.

const PAGE_VERSION = document.documentElement.dataset.version;
const ASKED_VERSION = new URLSearchParams(location.search).get("version");
const cacheOf = (version) => `${prefixFor(FOLDER)}page ${version}`;

let held = []; // The versions in the caches, oldest first.

async function findVersions() {
  const names = INSTALLABLE ? await caches.keys().catch(() => []) : [];
  held = names.filter((name) => name.startsWith(cacheOf(""))).map((name) => name.slice(cacheOf("").length));
}

// Loads the version that should show this record, and returns whether that is another one.
function changeVersion(record) {
  const stranded = record && isUnfinished(record) && !isPlayable(record);
  const wanted = stranded ? record.page : record ? PAGE_VERSION : held.at(-1);
  if (wanted === PAGE_VERSION || wanted === ASKED_VERSION || !held.includes(wanted)) return false;
  if (!navigator.serviceWorker.controller || !store.survivesReload()) return false;
  if (!record && HAS_ENDPOINTS && awaitsReplies()) return false; // A reload would lose them.
  history.replaceState(history.state, "", `?version=${wanted}${location.hash}`);
  location.reload();
  return true;
}

// Every open page holds a lock named after its version, as it may yet begin a run.
async function dropUnusedVersions() {
  const open = (await navigator.locks.query()).held.map(({ name }) => name);
  const begun = allRecords().filter(isUnfinished).map(({ page }) => page);
  const unused = held.slice(0, -1).filter((version) => !begun.includes(version) && !open.includes(cacheOf(version)));
  await Promise.all(unused.map((version) => caches.delete(cacheOf(version))));
  await findVersions();
}

const isIdle = () => isShowing("ask") && !document.activeElement.matches("textarea, dialog *");

// Plain http has no worker, so the browser's own cache keeps the page. If the icon loads, the server is there to ask.
function renewFromServer() {
  const [{ type, transferSize } = {}] = performance.getEntriesByType("navigation");
  if (location.protocol !== "http:" || navigator.serviceWorker?.controller || type !== "navigate" || transferSize) return;
  element("img", { src: `icon-180.png?${Date.now()}`, onload: () => isIdle() && location.reload() });
}

async function install() {
  await new Promise((granted) => {
    navigator.locks.request(cacheOf(PAGE_VERSION), { mode: "shared" }, () => new Promise(granted));
  });
  navigator.serviceWorker.oncontrollerchange = async () => {
    await findVersions();
    if (isIdle()) changeVersion();
  };
  const policy = trustedPolicy("worker", { createScriptURL: (url) => url });
  // Offline this fails, and the worker that is there goes on.
  navigator.serviceWorker.register(policy.createScriptURL("sw.js")).catch(() => {});
  await navigator.serviceWorker.ready;
  // Only now can the app be installed: without the worker, text shared to it would go to the host.
  document.head.append(
    element("link", { rel: "manifest", href: "manifest.webmanifest" }),
    element("link", { rel: "apple-touch-icon", href: "icon-180.png" }),
  );
  $("lasting").hidden = matchMedia("(display-mode: standalone)").matches;
  await dropUnusedVersions();
}

// The worker writes it into the page.
function sharedText() {
  const text = decodeURIComponent($("shared").textContent);
  if (text) history.replaceState(null, "", "index.html"); // So that a reload does not share it again.
  return text;
}

addEventListener("beforeinstallprompt", (event) => {
  event.preventDefault();
  $("install").hidden = false;
  $("install").onclick = () => {
    $("install").hidden = true;
    event.prompt();
  };
});
for (const notice of document.querySelectorAll(".fleeting")) notice.hidden = isSecureContext || location.protocol === "file:";
