// What is sent to a chat-completions endpoint, and what its reply means.
// This file also runs in a bare QuickJS, so it uses nothing of a browser's.

/**
 * A provider's `api` in `build`, as targets/endpoints.py writes it.
 * @typedef {{address: string, host: string, model: string, needsKey: boolean}} Endpoint
 */
/**
 * `model` is the one that the endpoint says answered, or empty.
 * @typedef {{text: string, model: string}} Answer
 */
/**
 * `cause` is a key under [cause] in endpoint.toml, and `said` is the server's own message.
 * @typedef {{cause: string, said?: string, minutes?: number}} Failure
 */

const LONGEST_SERVER_MESSAGE = 300;
const LONGEST_MODEL_NAME = 100;
const SHORTEST_SECRET = 8; // A server that wants no real key is given a word, which an answer may well contain.

/** @type {Record<number, string>} */
const CAUSE_OF_STATUS = {
  401: "key", 402: "credit", 403: "forbidden", 404: "unknown", 408: "timeout", 413: "size", 429: "limit",
};
const CAUSE_OF_FINISH = new Map([["length", "cut_off"], ["content_filter", "filtered"], ["error", "broke_off"]]);

// A model's thinking can come before its answer. Some servers leave out the opening tag.
const THOUGHT = /^\s*<think>.*?(?:<\/think>|$)|^(?!.*<think>).*?\n<\/think>\n/s;

/**
 * The key in what was typed or pasted, or nothing if a header could not carry it.
 * @param {string} typed
 */
function keyIn(typed) {
  const key = typed.replace(/[\u200B-\u200F\u202A-\u202E\u2066-\u2069]/g, "").trim().replace(/^Bearer +/i, "");
  return /^[!-~]{1,2000}$/.test(key) ? key : "";
}

/**
 * @param {string} model
 * @param {string} prompt
 */
function requestBody(model, prompt) {
  return JSON.stringify({ model, messages: [{ role: "user", content: prompt }], stream: false });
}

/**
 * Nothing that this returns holds the key.
 * @param {{status: number, body: string, retryAfter?: string}} reply
 * @param {string} key
 * @returns {Answer | Failure}
 */
function readReply({ status, body, retryAfter }, key) {
  /** @param {unknown} text */
  const withoutKey = (text) => {
    if (typeof text !== "string") return "";
    return key.length < SHORTEST_SECRET ? text : text.split(key).join("…");
  };
  if (status >= 300 && status < 400) return { cause: "redirect" };
  const data = parsedReply(body);
  const choice = data?.choices?.[0];
  const error = data?.error ?? choice?.error;
  if (status >= 400 || error) {
    const cause = causeOfStatus(status >= 400 ? status : Number(error.code));
    // A message about a wrong key often quotes a part of it.
    const said = cause === "key" ? "" : firstCharacters(withoutKey(error?.message ?? error), LONGEST_SERVER_MESSAGE);
    const minutes = minutesToWait(retryAfter);
    return cause === "limit" && minutes > 0 ? { cause: "limit_wait", said, minutes } : { cause, said };
  }
  if (!Array.isArray(data?.choices)) return { cause: "unreadable" };
  if (CAUSE_OF_FINISH.has(choice?.finish_reason)) return { cause: CAUSE_OF_FINISH.get(choice.finish_reason) };
  if (choice?.message?.refusal) return { cause: "filtered" };
  const text = withoutKey(textOfContent(choice?.message?.content)).replace(THOUGHT, "").trim();
  return text ? { text, model: firstCharacters(withoutKey(data.model), LONGEST_MODEL_NAME) } : { cause: "empty" };
}

/**
 * One service wraps its errors in a list.
 * @param {string} body
 */
function parsedReply(body) {
  try {
    const data = JSON.parse(body);
    return Array.isArray(data) ? data[0] : data;
  } catch {
    return undefined;
  }
}

/** @param {number} status */
const causeOfStatus = (status) => CAUSE_OF_STATUS[status] ?? (status >= 400 && status < 500 ? "rejected" : "server");

/**
 * Whether another key or model is likelier to help than another try.
 * @param {Failure} failure
 */
const blamesKeyOrModel = ({ cause }) => cause === "key" || cause === "unknown";

/**
 * A message's content is a text, or a list of typed parts.
 * @param {any} content
 */
function textOfContent(content) {
  return Array.isArray(content) ? content.map((part) => (part?.type === "text" ? part.text : "")).join("") : content;
}

/**
 * @param {string} text
 * @param {number} most
 */
function firstCharacters(text, most) {
  const characters = [...text.replace(/\s+/g, " ").trim()];
  return characters.slice(0, most).join("") + (characters.length > most ? "…" : "");
}

/** @param {string} [retryAfter] Seconds, or a date. */
function minutesToWait(retryAfter) {
  const seconds = /^\d+$/.test(retryAfter) ? Number(retryAfter) : (Date.parse(retryAfter) - Date.now()) / 1000;
  return Math.ceil(seconds / 60);
}

/**
 * A text of endpoint.toml, by its dotted key.
 * @param {string} key
 * @param {Record<string, unknown>} holes
 * @returns {string}
 */
function sayOfEndpoint(key, holes = {}) {
  /** @type {string} */
  const wording = build.endpointWords[key];
  return wording.replace(/\{([a-z_]+)\}/g, (_, hole) => String(holes[hole]));
}

/**
 * Why there is no answer, and then what the server said, if anything.
 * @param {Failure} failure
 * @param {{host: string, model: string}} asked
 * @returns {string[]} Paragraphs.
 */
function explained({ cause, said, minutes }, { host, model }) {
  const why = sayOfEndpoint(`cause.${cause}`, { host, model, minutes });
  return said ? [why, `${sayOfEndpoint("server_said", { host })} ${said}`] : [why];
}
