// The program's dialogs, drawn by HTTP Shortcuts. The app's functions wait until their dialog is closed.

// Thrown to end the launch. What was saved stays saved.
class Ended {}

const MOST_ROUNDS = 500;

// Repeats a round until it gives true. Every loop of the drivers is this one, so none can go on for ever.
function until(round) {
  for (let count = 0; count < MOST_ROUNDS; count++) if (round()) return;
  throw new Ended();
}

// The app puts a variable's value in place of its id in double braces, in a message of any kind.
const withoutBraces = (text) => text.replace(/\{(?=\{)/g, "{\u200B");
const withBraces = (text) => text.replace(/\{\u200B(?=\{)/g, "{");
const directed = (shown) => new Machine(build.routines, { shown }).get("directed");
const asPlain = (text) => withoutBraces(directed(text));
const asHtml = (text) => directed(text).replace(/[&<{]/g, (character) => `&#${character.charCodeAt(0)};`);

function notify(text) {
  showToast(asHtml(text));
}

// The position of the button that was tapped, or -1 if the person backed out. The app fails on options with no buttons.
function ask(title, text, ...buttons) {
  const options = buttons.length ? [{ buttons: buttons.map(directed) }] : [];
  const { result } = showDialog(asHtml(text), directed(title), ...options);
  return result === "ok" ? 0 : ["button1", "button2"].indexOf(result);
}

// As for `ask`. Old versions of the app leave the title out. A key that is a number would not keep its place.
function pick(title, items) {
  const entries = items.map((item, place) => [`item${place}`, directed(item)]);
  const choice = showSelection(Object.fromEntries(entries), directed(title));
  return choice === null ? -1 : Number(choice.slice("item".length));
}

// As for `ask`. A dialog has room for two buttons, so the second leads to the other items.
function firstOrOther(title, text, [first, ...others], button) {
  if (others.length <= 1) return ask(title, text, first, ...others);
  const tapped = ask(title, text, first, button);
  if (tapped < 1) return tapped;
  const place = pick(title, others);
  return place < 0 ? place : place + 1;
}

// Each choice is a label and what to do, or something false to leave it out. Backing out ends the launch.
function askAndDo(title, text, ...given) {
  const choices = given.filter(Boolean);
  const place = firstOrOther(title, text, choices.map(([label]) => label), build.words.options);
  if (place < 0) throw new Ended();
  return choices[place][1]();
}

const usedBoxes = new Set();

// What the person typed, or null. Only a variable gives a box of several lines. It asks once in a launch and its
// message is fixed at import, so a message that quotes a document or an earlier question gets one line.
function typed(message, start) {
  const shown = directed(message);
  const box = build.boxes.find((each) => each.message === shown);
  if (!box || usedBoxes.has(box)) return prompt(asPlain(message), start);
  usedBoxes.add(box);
  setVariable(box.key, withoutBraces(start), true);
  const text = getVariable(box.key);
  setVariable(box.key, "");
  return text && withBraces(text.replace(STORED_VALUE, ""));
}

// The only one that does not wait. A dialog that followed it would open out of sight.
function showResult(text, mimeType) {
  showWindow({ title: build.name, text, mimeType });
}

// A machine with a person at it. A statement that Machine lacks is the method of that name. A subclass says how a
// choice is put to the person, in `chosen`.
class Phone extends Machine {
  constructor(variables) {
    super(build.routines, variables, Date.now(), Math.floor(Math.random() * 2 ** 32));
  }

  execute(block) {
    for (const statement of block) {
      const [kind, ...rest] = statement;
      this.time = Date.now();
      if (kind in this) this[kind](...rest);
      else super.execute([statement]);
    }
  }

  // Runs the routine. If the person backs out of it, nothing has changed and this is false.
  attempt(routine) {
    const before = { ...this.variables };
    try {
      this.run(routine);
      return true;
    } catch (error) {
      if (!(error instanceof Ended)) throw error;
      this.variables = before;
      return false;
    }
  }

  input(variable, message, start) {
    const text = typed(this.value(message), this.value(start));
    if (text === null) throw new Ended();
    this.variables[variable] = text;
  }

  choose(message, options) {
    const place = this.chosen(this.value(message), options.map(([title]) => title));
    if (place < 0) throw new Ended();
    this.execute(options[place][1]);
  }

  show(text) {
    ask(build.name, this.value(text));
  }

  stop(message) {
    this.show(message);
    throw new Ended();
  }
}

function launch(action) {
  try {
    action();
  } catch (error) {
    if (!(error instanceof Ended)) throw error;
  }
}
