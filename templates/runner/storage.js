// What the page remembers: the form, and one record for each question, so that tabs never overwrite each other.
// records.js says what a question's record holds.

const VERSION = 3;
const FOLDER = location.pathname.replace(/index\.html$/, "");
const prefixFor = (folder) => `shortcutgen ${folder} `; // An origin may host many builds.
// A build's languages share the first one's storage, so that history does not depend on the language or on their order.
const PREFIX = prefixFor(FOLDER.endsWith(`/${build.subfolder}/web/`) ? FOLDER.replace(/[^/]+\/web\/$/, "web/") : FOLDER);
const ROOM_FOR_A_RUN = 100_000; // Characters.

// A browser may refuse to store anything, or be full. What it refuses goes to the next shorter-lived place.
const memory = {};
const places = { memory: () => memory, tab: () => sessionStorage, browser: () => localStorage };

function attempt(action) {
  try {
    return action();
  } catch {
    return undefined;
  }
}

// A further language's folder may once have held a build of its own.
const adoptRecords = () => attempt(() => {
  const own = prefixFor(FOLDER);
  if (own === PREFIX) return;
  for (const key of Object.keys(localStorage).filter((each) => each.startsWith(`${own}q`))) {
    localStorage[PREFIX + key.slice(own.length)] = localStorage[key];
    delete localStorage[key];
  }
});

const store = {
  // What cannot be parsed comes back as {text}.
  read(id) {
    const raw = Object.values(places).map((place) => attempt(() => place()[PREFIX + id])).find(Boolean);
    const record = raw && attempt(() => JSON.parse(raw));
    return raw && (record?.v ? record : { text: raw });
  },

  write(id, record, wanted) {
    const names = Object.keys(places);
    const raw = JSON.stringify({ ...record, v: VERSION });
    const candidates = names.slice(0, names.indexOf(wanted) + 1).reverse();
    const used = candidates.find((name) => attempt(() => (places[name]()[PREFIX + id] = raw)));
    // After a failure the older copy stays: it is better than nothing once the tab has closed.
    const outdated = used === wanted ? names.filter((name) => name !== used) : names.slice(0, names.indexOf(used));
    this.remove(id, outdated);
  },

  outlivesTab: (id) => ![places.memory, places.tab].some((place) => attempt(() => place()[PREFIX + id])),

  survivesReload: () => !Object.keys(memory).length,

  // A run with a document of this length already holds it once. Its result adds it as HTML, which is longer.
  hasRoom(documentLength) {
    const fits = attempt(() => (localStorage[`${PREFIX}trial`] = " ".repeat(ROOM_FOR_A_RUN + 1.5 * documentLength)));
    this.remove("trial");
    return Boolean(fits);
  },

  remove(id, names = Object.keys(places)) {
    for (const name of names) attempt(() => delete places[name]()[PREFIX + id]);
  },

  questionIds() {
    const keys = Object.values(places).flatMap((place) => attempt(() => Object.keys(place())) ?? []);
    return [...new Set(keys)].filter((key) => key.startsWith(`${PREFIX}q`)).map((key) => key.slice(PREFIX.length));
  },
};
