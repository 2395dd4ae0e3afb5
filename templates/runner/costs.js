// What the form says beforehand: each mode's cost, who would be asked, and who would get the document.

/** @typedef {{name: string, slot: number, paused: boolean, sure: boolean, machine: Machine}} Planned */

/** @type {string | undefined} The model that the form would ask first, unless the page asks it by itself. */
let firstAsked;

/**
 * Every call that the mode may make when nothing fails. The inputs are left blank, so no choice rules a step out.
 * @param {{key: string, ways: number[][], disputed: string}} mode
 * @param {string[]} ticked
 * @returns {Planned[]}
 */
function plannedCalls({ key, ways, disputed }, ticked) {
  const { calls: all, stalled } = played(begun("x", { mode: key, ticked }), disputed);
  return stalled ? [] : all.map((one) => ({ ...one, sure: ways.every((slots) => slots.includes(one.slot)) }));
}

/**
 * @param {number[][]} ways The slots that each way of running the mode has.
 * @param {Planned[]} planned
 */
function costOf(ways, planned) {
  const counts = ways.map((slots) => planned.filter(({ slot, paused }) => !paused && slots.includes(slot)).length);
  const [least, count] = [Math.min(...counts), Math.max(...counts)];
  return count ? say(least < count ? "message_range" : "messages", { least, count }) : "";
}

function showCosts() {
  const { mode: chosenMode, ticked } = choices();
  const enough = ticked.length >= 2;
  $("one-account").hidden = enough;
  for (const mode of build.modes) {
    const planned = enough ? plannedCalls(mode, ticked) : [];
    $(`cost-${mode.key}`).textContent = costOf(mode.ways, planned);
    if (mode.key === chosenMode) showRoute(planned, ticked);
  }
}

/**
 * @param {Planned[]} planned
 * @param {string[]} ticked
 */
function showRoute(planned, ticked) {
  const enough = ticked.length >= 2;
  /** @type {{key: string, name: string}[]} */
  const everyone = build.providers;
  /** @param {Planned[]} some */
  const besides = (some) => everyone
    .filter(({ key, name }) => ticked.includes(key) && !some.some((one) => one.name === name))
    .map(({ name }) => name);
  const stops = planned.map((one) => (one.sure ? one.name : say("if_needed", one)));
  $("route").textContent = enough ? stops.join(say("then")) : say("too_few");
  $("standby").textContent = say("standby", { names: listed(besides(planned)) });
  $("standby").hidden = !planned.length || !besides(planned).length;
  const readers = planned.filter(({ machine }) => machine.get("sees_question"));
  const [names, others] = [listed([...new Set(readers.map(({ name }) => name))]), listed(besides(readers))];
  const certain = others ? "document_to_some" : "document_to";
  const isCertain = besides(readers.filter(({ sure }) => sure)).length === besides(readers).length;
  $("document-to").textContent = !enough ? ""
    : isCertain ? say(certain, { names, others }) : say("document_to_any", { names: listed(besides([])) });
  const [first] = planned;
  firstAsked = first?.sure && !first.paused && !providerOf(first.machine).api ? first.name : undefined;
}
