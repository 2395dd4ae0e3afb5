// A call: carrying the prompt out, or going on without an answer. reply.js brings one back.

let calls; // Of the run on show, as `course` gives them.
let call; // The one among them that is on show.

screens.call = () => {
  ({ calls } = course(record));
  call = currentCall(calls);
  const { machine, provider, name } = call;
  showTrail($("trail"), [call]);
  const cards = record.steps.map(stepCard);
  $("last-step").replaceChildren(...cards.slice(-1));
  $("earlier-steps").replaceChildren(...cards.slice(0, -1));
  for (const worded of $("call").querySelectorAll("[data-say]")) worded.textContent = say(worded.dataset.say, { name });
  $("step").textContent = machine.get("label");
  const sentToo = machine.get("sees_document") ? ["sees_document"] : [];
  $("sees").textContent = [whatIsSent(), ...sentToo].map((key) => say(key, { name })).join(" ");
  $("attach").hidden = !machine.get("needs_file");
  $("open").dataset.provider = provider;
  showLine($("asked"), record.question);
  showLines($("prompt"), machine.get("prompt"));
  $("prompt-box").open = false;
  showProgress();
};

function showTrail(list, current) {
  list.replaceChildren(...course(record).calls.map((one) => trailStop(one, current.includes(one))));
}

function trailStop(one, isNow) {
  const stop = (className, text) => element("li", { className }, text);
  if (isNow) return Object.assign(stop("now", one.name), { ariaCurrent: "step" });
  if (!one.step) return stop("", one.name);
  return isAnswer(one.step) || one.paused ? stop("done", one.name) : stop("missed", say("missed", one));
}

function whatIsSent() {
  if (calls.some(({ place, step }) => place === call.place && step?.move === "take")) return "again";
  if (!call.machine.get("sees_question")) return "sees_no_question";
  if (!call.blind) return "sees_answers";
  return record.form.follows ? "sees_last_result" : "sees_question";
}

function showProgress() {
  const left = wasSent(record, call);
  if ($("reply").value !== record.draft) fillBox($("reply"), record.draft);
  // A filled link may send at once, so it is given only the first time.
  const { url } = providerOf(call.machine);
  $("open").href = ($("links").checked && !left && filledLink(call)) || url;
  $("open").textContent = say(left ? "open_only" : "open", call);
  $("resend").href = url;
  $("open").classList.toggle("quiet", left);
  $("already").hidden = $("resend").hidden = !left;
  $("how-to-send").hidden = $("asked").hidden = $("sees").hidden = left;
  // The next thing to tap stands out.
  const pastes = !$("paste").hidden && !record.draft;
  $("paste").classList.toggle("strong", left && pastes);
  $("take").classList.toggle("quiet", pastes || !(left || record.draft));
}

// For a change that leaves the run at the same call.
function amend(change) {
  if (!isCurrent()) return false;
  writeRecord(shownId(), (record = change(record)));
  warnIfUnsaved();
  setTimeout(() => isShowing("call") && showProgress()); // Not before a tapped link has been followed.
  return true;
}

function send(event, count = sent, done = "") {
  if (!amend((run) => count(run, call))) return event.preventDefault();
  copyAndTell($("prompt").textContent, "send-status", done).then((copied) => {
    $("prompt-box").open ||= !copied;
  });
}

// Going back to the chat for the answer costs no message, and leaves the clipboard alone.
const openSite = (event) => wasSent(record, call) || send(event);

const mayDropDraft = () => !record.draft.trim() || confirm(say("confirm_unused"));
const passOver = (move) => mayDropDraft() && changeRun((run) => moved(run, call, move));

onTap({
  open: openSite,
  resend: (event) => send(event, sentAgain),
  "copy-prompt": (event) => send(event, sent, "prompt_copied"),
  nothing: () => passOver("take"),
  skip: () => passOver("skip"),
  stop: () => passOver("stop"),
  discard,
});
$("open").onauxclick = (event) => void (event.button === 1 && openSite(event));
$("prompt").oncopy = () => void amend((run) => sent(run, call));
