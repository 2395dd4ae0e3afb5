// The first screen: the question and what goes with it, the mode, and who may see it.

const chosen = (name) => [...$("form").querySelectorAll(`[name=${name}]:checked`)].map((input) => input.value);
const linkedMode = () => build.modes.find(({ key }) => `#${key}` === location.hash)?.key;

let followed; // The id of the result that the form follows up, by the person's choice.
let plussed; // The id of the result that was the latest when a plus was typed, whatever another tab finishes since.
let inputs = {}; // By name. Those of other modes are kept, in case the person goes back to one.
let shared = ""; // The text that was last shared to the page.

// What belongs to one question, as against the choices that last from one to the next.
const NOTHING_ASKED = {
  question: "", inputs: {}, document: "", attached: false, followed: undefined, plussed: undefined, shared: "",
};
const asked = () => ({
  question: $("question").value, inputs, document: $("document").value, attached: $("attached").checked,
  followed, plussed, shared,
});
const choices = () => ({ mode: chosen("mode")[0], ticked: chosen("provider"), links: $("links").checked });

// Each tab has its own form, and a fresh tab starts from the one that was edited last.
function keepForm(questionEdited = true) {
  const lasting = { ...choices(), council: build.council.join() };
  store.write("tab-form", { ...asked(), ...lasting }, "tab");
  const other = questionEdited ? {} : store.read("form");
  if (build.history) store.write("form", { ...asked(), ...other, ...lasting }, "browser");
}

function choice(type, name, value, title, ...details) {
  const input = element("input", { type, name, value });
  return element("label", { className: "choice" }, input, element("span", {}, element("b", {}, title), ...details));
}

function setForm(given) {
  const values = { ...choices(), ...NOTHING_ASKED, ...given };
  ({ followed, plussed, shared } = values);
  inputs = { ...values.inputs };
  fillBox($("question"), values.question);
  fillBox($("document"), values.document);
  $("attached").checked = values.attached;
  $("links").checked = build.history && values.links;
  $("extras").open = Boolean(values.document || values.attached);
  const mode = (modeOf(values) ?? build.modes[0]).key;
  for (const radio of $("modes").querySelectorAll("input")) radio.checked = radio.value === mode;
  for (const box of $("providers").querySelectorAll("input")) box.checked = values.ticked.includes(box.value);
  showMode();
  showCosts();
  showFollowed();
}

function fillForm() {
  const kept = store.read("tab-form") ?? store.read("form");
  // A rebuild with another council may mean that a company should no longer be asked.
  const ticked = kept?.council === build.council.join() ? kept.ticked : build.council;
  const ofVersion2 = parentOf(kept?.follows, kept?.follows ? allRecords() : [])?.id;
  setForm({ ...kept, ticked, followed: kept?.followed ?? ofVersion2, mode: linkedMode() ?? kept?.mode });
}

function changeForm(values) {
  setForm(values);
  forgetLinkedMode();
  keepForm();
}

// Or a reload would choose it again.
function forgetLinkedMode() {
  if (linkedMode() !== choices().mode) history.replaceState(history.state, "", location.pathname + location.search);
}

function inputField({ name, prompt, choices: options, optional }) {
  const id = `input-${name}`;
  const remember = ({ target }) => (inputs[name] = target.value);
  if (!options.length) {
    const label = element("label", { htmlFor: id }, optional ? say("optional", { question: prompt }) : prompt);
    const box = fillBox(element("textarea", { id, oninput: remember }), inputs[name] ?? "");
    return element("div", { className: "field" }, label, box);
  }
  const items = options.map((option) => choice("radio", id, option, option));
  for (const { control } of items) control.checked = control.value === inputs[name];
  return element("fieldset", { id, oninput: remember }, element("legend", {}, prompt), element("div", {}, ...items));
}

function showMode() {
  const mode = modeOf(choices());
  $("hint").textContent = mode.hint || $("hint").dataset.usual;
  $("chosen").textContent = mode.title;
  $("inputs").replaceChildren(...mode.inputs.map(inputField));
  $("extras-title").textContent = say(mode.checksQuestion ? "extras_check" : "extras");
  $("document-label").textContent = say(mode.checksQuestion ? "reference" : "document");
  $("extras").open ||= mode.checksQuestion;
}

// A long shared text goes with a question as its document, but is itself the text for a mode that checks one.
function placeShared() {
  const [from, to] = modeOf(choices()).checksQuestion ? ["document", "question"] : ["question", "document"];
  if ($(from).value !== shared || isFilled($(to).value) || !holds("shared_is_document", { shared })) return;
  changeForm({ ...asked(), [from]: "", [to]: shared });
}

const questionPasses = (test) => holds(test, { question: $("question").value, shared });
const parentByPlus = () => resultToFollow(plussed) ?? latestResult();
const parentOnForm = () => resultToFollow(followed) ?? (questionPasses("plainly_follows") ? parentByPlus() : undefined);

// That mode is listed only while a check is followed up. Afterwards the form goes back to checking.
function showAnsweringMode() {
  const radio = (key) => $("modes").querySelector(`[value="${key}"]`);
  const hidden = (radio(ANSWERING).closest("label").hidden = !isAboutCheck(resultToFollow(followed)));
  if (!hidden || !radio(ANSWERING).checked) return;
  radio(build.modes.find((mode) => mode.checksQuestion).key).checked = true;
  showMode();
  showCosts();
}

function showFollowed() {
  if (ANSWERING) showAnsweringMode();
  plussed = questionPasses("may_follow") ? parentByPlus()?.id : undefined;
  const parent = parentOnForm();
  $("follows").hidden = !parent;
  showLine($("followed"), parent?.question.slice(0, 300) ?? "");
  const carried = parent && holds("last_has_document", { last: parent.result.memory });
  const own = isFilled($("document").value);
  $("document-kept").hidden = !carried || own;
  $("document-to").hidden = !own && !carried;
  const opens = !$("attached").checked && !(parent && hasAttachment(parent)); // A reminder must be read first.
  showStart(opens && firstAsked);
}

// With a name, the start button also opens that model's site.
function showStart(name) {
  $("start-label").textContent = name ? say("open", { name }) : $("start-label").dataset.usual;
  $("start-how").hidden = $("start-only").hidden = !name;
}

screens.ask = () => {
  const unfinished = allRecords().filter(isUnfinished);
  $("unfinished").hidden = !unfinished.length;
  listThreads($("unfinished"), unfinished.map((run) => [run]));
  showFollowed();
};

// From the record on show, with the same ticks: a company that was left out of that question stays out.
function askAnew(values) {
  const typed = paragraphs($("question").value, $("document").value);
  if (typed && typed !== paragraphs(values.question, values.document) && !confirm(say("confirm_replace"))) return;
  changeForm(values);
  go();
}

function askAgain() {
  const { follows, ...form } = record.form;
  askAnew({ ...form, question: record.question, followed: parentOf(follows, allRecords())?.id });
}

function followUp() {
  const { form } = record;
  askAnew({ mode: isAboutCheck(record) ? ANSWERING : form.mode, ticked: form.ticked, inputs: form.inputs, followed: shownId() });
}

function stopFollowing() {
  changeForm({ ...asked(), question: withoutPlus($("question").value), followed: undefined });
}

// It follows whatever had been typed.
function addShared(text) {
  const isDocument = holds("shared_is_document", { shared: text });
  const checked = modeOf(choices()).checksQuestion && !isFilled($("question").value);
  const box = isDocument && !checked ? "document" : "question";
  changeForm({ ...asked(), [box]: paragraphs($(box).value, text), shared: text });
}

$("modes").append(...build.modes.map(({ key, title, about }) => choice(
  "radio", "mode", key, title, element("small", { id: `cost-${key}`, className: "cost" }), element("small", {}, about),
)));
$("providers").append(...build.providers.map(({ key, name, maker, api }) => (
  choice("checkbox", "provider", key, name, element("small", {}, api ? sayOfEndpoint("page.at", api) : maker))
)));
$("form").oninput = ({ target }) => {
  const isChoice = ["mode", "provider", "links"].includes(target.name);
  $("ask-error").textContent = "";
  if (target.name === "mode") {
    placeShared();
    showMode();
    $("inputs").firstChild?.scrollIntoView({ block: "nearest" });
  }
  if (isChoice) showCosts();
  showFollowed();
  forgetLinkedMode();
  keepForm(!isChoice);
};
$("links-choice").hidden = !build.history;
onTap({ unfollow: stopFollowing });
