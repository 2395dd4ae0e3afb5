// Runs the compiled program. A node is a string, or an array that starts with its kind.
// This file and driver.js also run in a bare QuickJS, so they use nothing of a browser's.

const patterns = new Map();

function regex(pattern, flags) {
  const key = `${flags}/${pattern}`;
  if (!patterns.has(key)) patterns.set(key, new RegExp(pattern, flags));
  return patterns.get(key);
}

const SURROGATE = /[\uD800-\uDFFF]/g;
const WIDE_CHARACTER = /[\uD800-\uDBFF][\uDC00-\uDFFF]|[\uD800-\uDFFF]/g;
const FIRST_SURROGATE = 0xd800;
const SURROGATES = 2048;

// Gives what `operation(regex, text, replacement)` gives, with an emoji counted as one character and never cut in two.
//
// The `u` flag would do that, but under it Safari misreads back-references (WebKit bug 308046). So for the length of
// the operation, each character of two code units is written as a single surrogate, which no pattern mentions. Only a
// text with more different such characters than there are surrogates gets the flag.
function byCharacter(operation, pattern, ...texts) {
  const standIns = new Map();
  const standIn = (wide) => {
    if (!standIns.has(wide)) standIns.set(wide, String.fromCharCode(FIRST_SURROGATE + standIns.size));
    return standIns.get(wide);
  };
  const [narrowPattern, ...narrowTexts] = [pattern, ...texts].map((text) => text.replace(WIDE_CHARACTER, standIn));
  if (standIns.size > SURROGATES) return operation(regex(pattern, "gsu"), ...texts);
  const result = operation(regex(narrowPattern, "gs"), ...narrowTexts);
  if (!standIns.size || typeof result !== "string") return result;
  const wide = [...standIns.keys()];
  return result.replace(SURROGATE, (unit) => wide[unit.charCodeAt(0) - FIRST_SURROGATE]);
}

const operations = {
  replace: (found, text, replacement) => text.replace(found, replacement),
  count: (found, text) => String(text.match(found)?.length ?? 0),
  matches: (found, text) => text.search(found) >= 0,
};

// FNV-1a: crypto.subtle is withheld on plain http.
function digest(text) {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return (hash >>> 0).toString(16).padStart(8, "0");
}

function formatted(time, format) {
  const date = new Date(time);
  const fields = {
    yyyy: date.getFullYear(), MM: date.getMonth() + 1, dd: date.getDate(),
    HH: date.getHours(), mm: date.getMinutes(), ss: date.getSeconds(),
  };
  return format.replace(/yyyy|MM|dd|HH|mm|ss/g, (field) => String(fields[field]).padStart(2, "0"));
}

class Machine {
  // The same variables, time and seed always give the same run.
  constructor(routines, variables, time = Date.now(), seed = 0) {
    Object.assign(this, { routines, variables: { ...variables }, time, seed });
  }

  fork(variables) {
    return new Machine(this.routines, { ...this.variables, ...variables }, this.time, this.seed);
  }

  pick(options) {
    this.seed = (this.seed * 1664525 + 1013904223) % 2 ** 32;
    return options[Math.floor((this.seed / 2 ** 32) * options.length)];
  }

  get(routine) {
    return this.value(this.routines[routine]);
  }

  run(...routines) {
    for (const routine of routines) this.execute(this.routines[routine]);
    return this;
  }

  value(node) {
    if (typeof node === "string") return node;
    const [kind, ...rest] = node;
    const [subject, pattern, replacement = ""] = rest;
    switch (kind) {
      case "var": return this.variables[subject] ?? "";
      case "join": return rest.map((operand) => this.value(operand)).join("");
      case "replace":
      case "count":
      case "matches": return byCharacter(operations[kind], pattern, this.value(subject), replacement);
      case "oneof": return this.pick(rest);
      case "now": return formatted(this.time, subject);
      case "digest": return digest(this.value(subject));
      default: throw new Error(`unknown expression: ${kind}`);
    }
  }

  execute(block) {
    for (const [kind, subject, first, second] of block) {
      switch (kind) {
        case "set": this.variables[subject] = this.value(first); break;
        case "if": this.execute(this.value(subject) ? first : second); break;
        default: throw new Error(`unknown statement: ${kind}`);
      }
    }
  }
}
