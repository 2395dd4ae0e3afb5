// The page's one dialog: a question about a text, and a button for each answer.

const LONGEST_QUOTED = 500; // Characters. Of a longer text, the start and the end are shown.

/**
 * @param {string} title
 * @param {string} quoted
 * @param {[key: string, label: string, action: () => unknown][]} options
 * @param {() => unknown} [dismissed] Called when the person backs out of the dialog.
 */
function choose(title, quoted, options, dismissed) {
  const dialog = /** @type {HTMLDialogElement} */ ($("doubt"));
  $("doubt-title").textContent = title;
  const isLong = quoted.length > LONGEST_QUOTED;
  showLines($("doubted"), isLong ? `${quoted.slice(0, 300)}\n…\n${quoted.slice(-150)}` : quoted);
  const buttons = options.map(([key, label, action]) => {
    const onclick = () => {
      dialog.close();
      action();
    };
    return element("button", { id: `doubt-${key}`, className: "button quiet", onclick }, label);
  });
  $("doubt-options").replaceChildren(...buttons);
  dialog.oncancel = () => void dismissed?.();
  if (!dialog.open) dialog.showModal();
}
