// The browser's own facilities. Text reaches the document only as text nodes.

const $ = (id) => document.getElementById(id);

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// A browser without trusted types takes the strings as they are.
const trustedPolicy = (name, rules) => globalThis.trustedTypes?.createPolicy(name, rules) ?? rules;

async function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

const build = await unpack($("build").textContent).catch((error) => {
  $("unsupported").hidden = false;
  throw error;
});

// execCommand comes first: it works on plain http, and is done before a link takes the focus away.
async function copy(text) {
  const focused = document.activeElement;
  // Something must be selected, but laying out a long text in the box would take seconds.
  const carrier = element("textarea", { value: "x", readOnly: true, className: "carrier" });
  let copied = false;
  carrier.oncopy = (event) => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
    copied = true;
  };
  document.documentElement.append(carrier);
  carrier.select();
  carrier.setSelectionRange(0, 1);
  document.execCommand("copy");
  carrier.remove();
  focused?.focus({ preventScroll: true });
  return copied || navigator.clipboard?.writeText(text).then(() => true, () => false);
}

// "granted", "prompt" or "denied"; nothing in a browser that has no lasting grant, and asks at every read.
const clipboardGrant = () => (
  navigator.permissions?.query({ name: "clipboard-read" }).then(({ state }) => state, () => undefined)
);
const readClipboard = () => navigator.clipboard.readText().catch(() => undefined);

function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain;charset=utf-8" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

// The second half of a double tap would land on whatever the first half has put in that place. A new screen starts
// at its top.
function ignoreDoubleTaps(shownAt) {
  const MILLISECONDS = 500;
  const PIXELS = 32;
  let last;
  for (const other of ["input", "keydown", "popstate", "focus"]) addEventListener(other, () => (last = undefined));
  addEventListener("click", (event) => {
    if (!event.detail) return; // The keyboard or a screen reader.
    const tap = { at: performance.now(), x: event.clientX, y: event.clientY };
    const changed = last && shownAt() >= last.at && tap.at - shownAt() < MILLISECONDS && !scrollY;
    if (changed && Math.hypot(tap.x - last.x, tap.y - last.y) < PIXELS) {
      event.preventDefault();
      event.stopPropagation();
    } else last = tap;
  }, { capture: true });
}
