// The mode asks the person something in the middle of a run.

const toldBox = /** @type {HTMLTextAreaElement} */ ($("told"));
const pausedCall = () => currentCall(course(record).calls);

screens.pause = () => {
  const now = pausedCall();
  showTrail($("pause-trail"), [now]);
  showLine($("pause-question"), record.question);
  showLines($("put"), now.machine.fork().run("box").get("put"));
  $("told-advice").textContent = say("pause_advice");
  if (toldBox.value !== record.draft) fillBox(toldBox, record.draft);
  $("pause-steps").replaceChildren(...record.steps.map(stepCard));
};

function tell() {
  const words = toldBox.value;
  if (words.length > build.longestText) $("told-error").textContent = say("long", { limit: build.longestText });
  else changeRun((/** @type {any} */ run) => told(run, pausedCall(), words));
}

toldBox.oninput = () => {
  amend((/** @type {any} */ run) => ({ ...run, draft: toldBox.value }));
};
onSubmit($("telling"), tell);
onTap({
  "pause-stop": () => mayDropDraft() && changeRun((/** @type {any} */ run) => moved(run, pausedCall(), "stop")),
  "pause-discard": discard,
});
