// A question's record, whichever version of the page wrote it.
//
// Version 3 is a run, as driver.js describes it, with `page`, the version of the page that began it. A finished one
// also has its `result`. Version 2 differs in steps that have no seal, which only its own page can play. Version 1 is
// {at, question, form} and either a result's own fields or, for a run, {saved, trail, draft}, where `saved` is the
// state of a program that is gone.

// The answers in a version 1 state, in which two invisible characters divide and escape the texts.
function stepsOf({ saved, trail }) {
  return [...saved.matchAll(/\u2063text\.(\d+)\.([a-z0-9]+): ([^\u2063]*)/g)].map(([, slot, provider, text]) => ({
    name: trail.find(({ call }) => call.startsWith(`${slot} ${provider} `)).name,
    reply: text.replaceAll("\u20642", "\u2063").replaceAll("\u20641", "\u2064"),
  }));
}

function fromVersion1(stored) {
  const { at, question, form, draft, mode, text, copied, parts, file } = stored;
  if (stored.saved) return { at, question, form, draft, steps: stepsOf(stored) };
  const outcome = parts[0][0] === "receipt" ? "council" : parts.length > 2 ? "lone" : "none";
  return { at, question, form, steps: [], result: { mode, outcome, text, short: text.slice(0, copied), parts, file } };
}

// A document stands in a record up to four times, and a browser gives a site only a few million characters. So a record
// with a long one is stored as {at, document, around}, where `around` is the record's JSON, split at the document.
const LONG_DOCUMENT = 2000;
const documentOf = ({ form }) => form.document || form.follows?.document || "";
const inJson = (text) => JSON.stringify(text).slice(1, -1);

function packed(record) {
  const document = documentOf(record);
  if (document.length < LONG_DOCUMENT) return record;
  return { at: record.at, document, around: JSON.stringify(record).split(inJson(document)) };
}

const unpacked = (stored) => (stored.around ? JSON.parse(stored.around.join(inJson(stored.document))) : stored);

const READERS = { 1: fromVersion1, 2: (stored) => ({ ...stored, program: undefined }), 3: unpacked };

// A record that is damaged, or newer than this page, becomes {foreign}: a text to show as it is.
function readRecord(id) {
  const stored = store.read(id);
  if (!stored) return undefined;
  const record = attempt(() => READERS[stored.v](stored));
  if (record?.form && record.steps) return record;
  return { at: stored.at, foreign: String(stored.text ?? JSON.stringify(stored)) };
}

// Newest first.
const allRecords = () => store.questionIds().map((id) => ({ ...readRecord(id), id })).sort((a, b) => b.at - a.at);
const isUnfinished = (record) => !record.result && !record.foreign;
const isPlayable = (record) => record.program === build.program;

function writeRecord(id, record) {
  store.write(id, packed(record), record.result && !build.history ? "tab" : "browser");
}
