// Following up a result. The form holds only the id of that result, so that deleting it ends the follow-up.
//
// A run's `form.follows` is what it needs of the result: {id, question, memory, attached, document}, and the `thread`,
// which is the id of the first result in the chain.

/** @typedef {ReturnType<typeof allRecords>[number]} Kept */

/** @param {Kept} one */
const canBeFollowed = (one) => Boolean(one.result?.memory) && one.result.outcome !== "none";
const latestResult = () => allRecords().find(canBeFollowed);

/** @param {string | undefined} id */
function resultToFollow(id) {
  const found = id && { ...readRecord(id), id };
  return found && canBeFollowed(found) ? found : undefined;
}

/**
 * The record that this follows up, if it is still kept. Version 2 noted no id, only the memory.
 * @param {{id?: string, memory: string} | undefined} follows
 * @param {Kept[]} records
 */
function parentOf(follows, records) {
  if (!follows) return undefined;
  return records.find(({ id, result }) => (follows.id ? id === follows.id : result?.memory === follows.memory));
}

/**
 * @param {Kept} one
 * @param {Kept[]} records
 * @returns {string}
 */
function threadOf(one, records) {
  const follows = one.form?.follows;
  if (!follows || follows.thread) return follows?.thread ?? one.id;
  const parent = parentOf(follows, records.filter(({ id }) => id !== one.id));
  return parent ? threadOf(parent, records) : one.id;
}

/** @param {Kept} one */
const hasAttachment = ({ form }) => form.attached || form.follows?.attached;

/** @param {Kept} parent */
function followsOf(parent) {
  const { id, question, result } = parent;
  const thread = threadOf(parent, allRecords());
  return { id, question, memory: result.memory, attached: hasAttachment(parent), document: documentOf(parent), thread };
}

/**
 * The records that follow up one of these.
 * @param {string[]} ids
 */
function followUpsOf(ids) {
  const records = allRecords();
  return records.filter(({ form }) => ids.includes(parentOf(form?.follows, records)?.id));
}

/** @type {string | undefined} The key of the mode that answers a question about a check, if any mode checks. */
const ANSWERING = build.answering;

/**
 * What follows up a check is a question to answer, and not another text to check.
 * @param {Kept | undefined} one
 */
function isAboutCheck(one) {
  return Boolean(one && ANSWERING && (one.form.mode === ANSWERING || modeOf(one.form)?.checksQuestion));
}
