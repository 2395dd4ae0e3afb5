// What a run has taken so far, each step with a way to undo it.

function stepTitle(step) {
  if (isStop(step) && step.provider === build.person.key) return say("stopped_here");
  if (step.move !== "take") return say(`after_${step.move}`, step);
  return say(isAnswer(step) ? "taken" : "missed", step);
}

function stepCard(step) {
  const [title, reply] = [element("b", {}, stepTitle(step)), wordsOf(step)];
  const glimpse = showLine(element("span", { className: "glimpse" }), reply.slice(0, 300));
  const taken = reply ? element("details", {}, element("summary", {}, title, glimpse), prose(reply)) : title;
  const undo = () => mayDropDraft() && changeRun((run) => undone(run, step), step);
  const button = element("button", { className: "pill undo", onclick: undo }, say("undo_step"));
  button.ariaDescription = title.textContent;
  return element("li", { className: "card step" }, taken, button);
}
