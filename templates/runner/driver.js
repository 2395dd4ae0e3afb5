// Moves a run from call to call. Who is asked, with what, and what the result says is the business of `build.routines`.
//
// A run is plain data, and the program's state is found by playing it from the start. Each call has a seal that names
// it, and takes the step with that seal. So steps can be made and undone in any order, and read without the program.
//
//   program          the identity of the program that can play it
//   question, form   what was asked. `form` is {mode, ticked} and any of `inputs` (texts, by name), `document`,
//                    `attached`, and `follows` (see followup.js)
//   seed             for the program's random choices, and for the seals
//   steps            what came of each call: {seal, move, reply, model} to play it, and the rest to show it. Only an
//                    endpoint's reply has a `model`, which is empty if the endpoint named none
//   messages         the {seal, provider, name} of each prompt that the person has taken from the page
//   requests         the {seal, provider} of each prompt that the page has sent to an endpoint
//   byHand           the place of each call that the person carries although its provider has an endpoint
//   undone           the digest of each reply that was undone
//   at, draft        when the run last moved, and what is in the answer box

const providerOf = (machine) => [...build.providers, build.person].find(({ key }) => key === machine.get("provider"));
const modeOf = (form) => build.modes.find(({ key }) => key === form.mode);
const holds = (test, variables) => new Machine(build.routines, variables).get(test);
const isFilled = (text) => holds("question_given", { question: text });
const paragraphs = (...texts) => texts.filter((text) => text && isFilled(text)).join("\n\n");
const isAnswer = (step) => step.reply && !step.declined;

function begun(question, form) {
  const seed = Math.floor(Math.random() * 2 ** 32);
  const nothingYet = { steps: [], messages: [], requests: [], byHand: [], undone: [], draft: "" };
  return { program: build.program, question, form, seed, at: Date.now(), ...nothingYet };
}

function openingVariables({ question, form }) {
  const variables = {
    question, mode: form.mode, document: form.document, attached: form.attached ? "x" : "", last: form.follows?.memory,
    leftout: build.providers.map(({ key }) => (form.ticked.includes(key) ? "" : `${key} `)).join(""),
  };
  for (const { variable, name } of modeOf(form).inputs) variables[variable] = form.inputs?.[name];
  return variables;
}

// Every call of the run in the program's order, supposing that each call without a step will be answered. A call is
// {seal, provider, name, blind, step}, with `place`, which a second try shares, and the `machine` that is making it.
// `end` is the machine after the last. A program that offers more calls than any mode can have is `stalled`.
//
// A seal depends on all that came before its call, but a blind call's does not: its prompt and its step hold whatever
// becomes of the others, and it is `ready` to be sent out of turn. One that awaits the person or a dispute depends on
// what came before the first call of its slot, and is ready when that is all in. A `paused` call goes to the person.
function course(run) {
  if (!courses.has(run.steps)) courses.set(run.steps, played(run));
  return courses.get(run.steps);
}

const courses = new WeakMap(); // By the run's list of steps, which is replaced whenever the course changes.

// `supposed` are records for the log, for a run that is only tried out.
function played(run, supposed = "") {
  const machine = new Machine(build.routines, openingVariables(run), run.at, run.seed).run("begin", "load");
  machine.variables.log += supposed;
  const opening = machine.run("next").variables.seal;
  const calls = [];
  for (; machine.get("calling"); machine.run("next")) {
    if (calls.length > run.steps.length + build.mostMessages) return { calls, stalled: true };
    const [place, blind] = [machine.variables.call, machine.get("blind")];
    const tries = calls.filter((call) => call.place === place).length;
    const [slot, paused] = [parseInt(place), machine.get("paused")];
    const now = { basis: machine.variables.seal, ready: blind && calls.every(({ step }) => step) };
    const together = blind && !machine.get("awaits") ? { basis: opening, ready: true } : undefined;
    const { basis, ready } = together ?? calls.find((call) => blind && call.slot === slot) ?? now;
    const seal = digest([run.seed, place, tries, basis].join(" "));
    const step = run.steps.find((one) => one.seal === seal);
    const { key: provider, name } = providerOf(machine);
    calls.push({ seal, provider, name, blind, paused, basis, ready, step, place, slot, machine: machine.fork({ seal }) });
    play(machine, step && !isStop(step) ? step : { seal, move: paused ? "tell" : "take", reply: `answer ${seal}` });
  }
  return { calls, end: machine };
}

function play(machine, { seal, move, reply, model }) {
  Object.assign(machine.variables, { seal, reply, model });
  if (model) machine.run("name_model");
  machine.run(move);
}

const codeOf = ({ seal }) => seal.slice(0, build.codeLength);
const isStop = (step) => step?.move === "stop";

// The call that the person is at. A run that has none is over.
const currentCall = (calls) => (calls.some(({ step }) => isStop(step)) ? undefined : calls.find(({ step }) => !step));

const goesToEndpoint = (run, call) => Boolean(providerOf(call.machine).api) && !run.byHand.includes(call.place);

const wasSent = (run, { seal }) => run.messages.some((message) => message.seal === seal);

function sentAgain(run, { seal, provider, name }) {
  return { ...run, messages: [...run.messages, { seal, provider, name }] };
}

// The page cannot see what is done in a chat. A prompt counts once, unless the person chooses to send it again.
const sent = (run, call) => (wasSent(run, call) ? run : sentAgain(run, call));

const cleaned = (call, reply) => call.machine.fork({ reply }).run("clean");
const hasCodeOf = (call, text) => new RegExp(`DONE\\W{0,2}${codeOf(call)}`, "i").test(text);

// What a text is, as the reply to this call. "coded" and "declined" need no question; "unattached", "repeat" and
// "doubt" are for the person to decide; "long", "prompt" and "blank" are no reply.
function kindOfReply(call, reply) {
  if (reply.length > build.longestText) return "long";
  const trial = cleaned(call, reply);
  if (trial.get("reply_is_prompt")) return "prompt";
  if (trial.get("declined")) return trial.get("needs_file") ? "unattached" : "declined";
  if (!trial.get("reply_given")) return "blank";
  if (trial.get("coded")) return "coded";
  return trial.get("reply_is_repeat") ? "repeat" : "doubt";
}

// The run with those of these steps that still belong to one of its calls.
function withSteps(run, steps) {
  const { calls, stalled } = course({ ...run, steps });
  const kept = stalled ? [...steps] : calls.flatMap(({ step }) => step ?? []);
  return { ...run, steps: kept, at: Date.now(), draft: "" };
}

// `move` is take, skip, fail, stop or again. Taking no reply means that there was none. `again` asks once more without
// counting a failed try.
function moved(run, call, move, reply = "", model = undefined) {
  const { seal, provider, name } = call;
  const trial = cleaned(call, reply);
  const step = { seal, move, reply: trial.variables.reply, model, provider, name, declined: trial.get("declined") };
  const counted = reply && model === undefined ? sent(run, call) : run;
  return withSteps(counted, [...run.steps.filter((one) => one.seal !== seal), step]);
}

// What the person typed at a pause, which may be nothing.
function told(run, { seal, provider, name }, reply) {
  return withSteps(run, [...run.steps, { seal, move: "tell", reply, provider, name }]);
}

// The run without that step, and without the later ones that depended on it. What the person had typed goes
// back into its box, to be mended.
function undone(run, step) {
  const steps = run.steps.filter((one) => one.seal !== step.seal && !isStop(one));
  const before = withSteps({ ...run, undone: [...run.undone, digest(step.reply)] }, steps);
  const isAskedAgain = step.move === "tell" && currentCall(course(before).calls)?.seal === step.seal;
  return isAskedAgain ? { ...before, draft: step.reply } : before;
}

// A step's reply as people should read it. This must do without the program, which may be gone.
function wordsOf({ reply }) {
  return reply.replace(/^\W{0,9}NO ANSWER\][\s*_:]*|[*_`]{0,3}\[DONE \w{4}\][*_`]{0,3}/gi, "").trim();
}

// The machine after a run that was stopped. Blind answers to calls beyond the stop are kept.
function stopped(calls) {
  const [stop, ...later] = calls.slice(calls.findIndex(({ step }) => !step || isStop(step)));
  const machine = stop.machine.fork().run("stop");
  for (const { place, step } of later.filter((call) => call.step && !isStop(call.step))) {
    machine.variables.call = place;
    play(machine, step);
  }
  return machine.run("next");
}

// What a run with no call left comes to. It needs no program to be shown. `short` is what Copy takes, and `html` is
// empty in a build of plain results.
function resultOf(run) {
  const { calls, end } = course(run);
  const machine = run.steps.some(isStop) ? stopped(calls) : end.fork();
  for (const { provider } of [...run.messages, ...run.requests]) {
    machine.variables.provider = provider;
    machine.run("count");
  }
  machine.run("finish");
  const [text, short, html, memory, file] = ["text", "clipboard", "html", "memory", "file"].map(machine.get, machine);
  const outcome = ["council", "lone"].find(machine.get, machine) ?? "none";
  return { mode: modeOf(run.form).title, outcome, text, short, html, memory, file };
}

// The site's address with the prompt in it, if it takes one of that length. Such a link may send at once, and so is
// never made where a file must be attached first.
function filledLink({ machine }) {
  const { link } = providerOf(machine);
  if (!link || machine.get("needs_file")) return undefined;
  const filled = link + encodeURIComponent(machine.get("prompt").replace(/\p{Cs}/gu, "\uFFFD"));
  return filled.length <= build.longestLink ? filled : undefined;
}
