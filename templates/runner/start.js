// Starting a run from the form.

/**
 * What stops the run from starting, and the id of the place to mend it.
 * @param {ReturnType<typeof begun>} run
 * @returns {[fault: string, place: string] | undefined}
 */
function faultIn({ question, form }) {
  const tooLong = say("long", { limit: build.longestText });
  if (question.length > build.longestText) return [tooLong, "question"];
  if (!isFilled(question)) return [say(modeOf(form).checksQuestion ? "no_text" : "no_question"), "question"];
  const sizes = { limit: build.longestDocument, length: [...form.document].length };
  if (holds("document_too_long", form)) return [say("document_too_long", sizes), "document"];
  for (const { name, prompt, choices: options, optional } of modeOf(form).inputs) {
    const text = form.inputs[name] ?? "";
    const given = options.length ? options.includes(text) : optional || isFilled(text);
    if (!given) return [say("no_input", { question: prompt }), `input-${name}`];
    if (text.length > build.longestText) return [tooLong, `input-${name}`];
  }
  if (form.ticked.length < 2) return [say("too_few"), "providers"];
}

/**
 * @param {string} fault
 * @param {string} place
 */
function showFault(fault, place) {
  $("ask-error").textContent = fault;
  if (place === "document") $("extras").setAttribute("open", "");
  ($(place).querySelector("input") ?? $(place)).focus();
  return false;
}

/**
 * Returns whether a run has begun.
 * @param {Kept} [parent] The result that it follows up.
 */
function begin(parent) {
  const { question, document, attached } = asked();
  const { ticked } = choices();
  const byPlus = parent && parent.id !== followed;
  const checks = modeOf(choices()).checksQuestion;
  const mode = byPlus && checks && isAboutCheck(parent) ? ANSWERING : choices().mode;
  const form = { mode, ticked, inputs, document, attached, follows: parent && followsOf(parent) };
  const typed = parent ? withoutPlus(question) : question;
  const run = begun(checks && attached && !isFilled(typed) ? say("document_attached") : typed, form);
  const fault = faultIn(run);
  if (fault) return showFault(...fault);
  const id = `q${crypto.getRandomValues(new Uint32Array(2)).join("-")}`;
  changeForm({}); // First, since that makes room.
  saveRun(id, { ...run, page: PAGE_VERSION });
  navigator.storage?.persist?.();
  go({ id });
  return true;
}

/** @param {string} question */
const withoutPlus = (question) => holds("without_plus", { question });

// As `begin`. A leading plus follows up unasked only if it plainly means that, and only with the models that had the
// last question. Otherwise the person is asked.
function start() {
  const chosenParent = resultToFollow(followed);
  if (chosenParent || !questionPasses("may_follow")) return begin(chosenParent);
  const [parent, plain, { ticked }] = [parentByPlus(), questionPasses("plainly_follows"), choices()];
  if (!parent) return plain ? showFault(say("nothing_to_follow"), "question") : begin();
  if (plain && ticked.every((key) => parent.form.ticked.includes(key))) return begin(parent);
  const names = listed([...$("providers").querySelectorAll(":checked ~ span b")].map((name) => name.textContent));
  choose(say("is_follow_up", { names }), parent.question, [
    ["new", say("not_follow_up"), () => begin()],
    ["follow", say("follow_it"), () => begin(parent)],
  ]);
  return false;
}

/**
 * One tap starts the run and opens the first app.
 * @param {MouseEvent} event
 */
function startAndOpen(event) {
  const opens = !$("start-how").hidden;
  if (!start() || !opens) return event.preventDefault();
  $("start").setAttribute("href", $("open").getAttribute("href"));
  send(event);
  setTimeout(() => $("start").setAttribute("href", "#"));
}

onTap({ start: startAndOpen });
onSubmit($("form"), start);
