// Bringing a reply back. One that carries its call's code is taken, and one with another call's code may go to
// that call. About any other, the person decides. A text is stored only once it is used or stands in the box.

const isNoReply = (kind) => ["long", "prompt", "blank"].includes(kind);
const needsNoQuestion = (kind) => kind === "coded" || kind === "declined";
const takeReply = (reply, to = call) => changeRun((run) => moved(run, to, "take", reply));

let lastRead; // From the clipboard, so that a text that was turned down does not come back by itself.

// What is turned down leaves the box, or the next paste would be added to it.
function emptyBox() {
  fillBox($("reply"), "");
  amend((run) => ({ ...run, draft: "" }));
}

const askAbout = (reply, title, options) => choose(title, reply, options, emptyBox);

function refuse(reason, holes = call) {
  if (reason !== "long") emptyBox();
  $("reply-error").textContent = say(reason, { ...holes, asked: call.name, limit: build.longestText });
  $("reply").select();
  $("reply").focus();
}

function askIfAnswer(reply, kind) {
  const without = () => changeRun((run) => moved(sent(run, call), call, "skip"));
  const again = () => changeRun((run) => moved(sent(run, call), call, "take"));
  askAbout(reply, say(kind === "repeat" ? "doubt_repeat" : "doubt_ask", call), [
    ["use", say("doubt_use"), () => takeReply(reply)],
    ["back", say("doubt_back"), emptyBox],
    ...(call.machine.get("last_try") ? [] : [["again", say("doubt_again"), again]]),
    ["without", say("doubt_without"), without],
  ]);
}

function askIfAttached(reply) {
  askAbout(wordsOf({ reply }), say("unattached", call), [
    ["attach", say("attach_again"), () => changeRun((run) => moved(run, call, "again", reply))],
    ["without", say("go_on_without", call), () => takeReply(reply)],
  ]);
}

// The other call whose code the text holds: one of this run's, one that an undo has done away with, or another run's.
function otherCall(text) {
  const isOther = (one) => codeOf(one) !== codeOf(call) && hasCodeOf(one, text);
  const elsewhere = () => allRecords().flatMap((run) => (run.messages ?? []).map((one) => ({ ...one, run })));
  return calls.find(isOther) ?? (hasCodeOf(call, text) ? record.messages : elsewhere()).find(isOther);
}

const isTaken = (reply, other) => other.step && wordsOf(other.step) === wordsOf(cleaned(other, reply).variables);

function askIfForOther(reply, other) {
  if (hasCodeOf(call, reply)) return refuse("two_answers");
  if (other.run && other.run.id !== shownId()) {
    return refuse("other_question", { ...other, question: isolated(other.run.question.slice(0, 80)) });
  }
  if (!other.machine) return refuse("outdated", other);
  if (isTaken(reply, other)) return refuse("taken_already", other);
  const replaces = other.step && isAnswer(other.step);
  askAbout(wordsOf({ reply }), say("other_call", other), [
    ["move", say(replaces ? "replace_answer" : "use_there", other), () => takeReply(reply, other)],
    ["back", say("doubt_back"), emptyBox],
  ]);
}

// The person has given this text as the reply.
function considerReply(reply) {
  const kind = kindOfReply(call, reply);
  if (isNoReply(kind)) return refuse(kind);
  const other = otherCall(reply);
  if (other) askIfForOther(reply, other);
  else if (needsNoQuestion(kind)) takeReply(reply);
  else if (kind === "unattached") askIfAttached(reply);
  else askIfAnswer(reply, kind);
}

async function paste() {
  const waiting = call;
  const text = await readClipboard();
  $("allow").hidden = true;
  // Granting gives the page its focus back, so `collect` may have been quicker.
  if (call !== waiting || !isShowing("call")) return;
  if (text !== undefined) return considerReply((lastRead = text));
  $("reply-error").textContent = say("not_pasted");
  $("reply").focus();
}

// Whether a text that was found on the clipboard deserves the person's attention.
function isNews(text) {
  const kind = kindOfReply(call, text);
  if (isNoReply(kind)) return false;
  const other = otherCall(text);
  if (other && (!other.machine || isTaken(text, other))) return false;
  if (record.undone.includes(digest(cleaned(other ?? call, text).variables.reply))) return false;
  if (hasCodeOf(other ?? call, text)) return true;
  return kind !== "repeat" && !record.draft && !calls.some((one) => isTaken(text, one));
}

// On coming back from the app, where an earlier tap on Paste has left the page allowed to read the clipboard.
async function collect() {
  const isWaiting = () => isShowing("call") && wasSent(record, call);
  if (!isWaiting()) return;
  const grant = await clipboardGrant();
  $("allow").hidden = grant !== "prompt";
  const text = grant === "granted" && await readClipboard();
  if (!text || !isWaiting() || text === lastRead || text === record.draft) return;
  lastRead = text;
  if (isNews(text)) considerReply(text);
}

// An answer can also come back through the share sheet.
const runAnsweredBy = (text) => allRecords().find((run) => (
  isUnfinished(run) && isPlayable(run) && course(run).calls.some((one) => hasCodeOf(one, text))
));

// A keyboard's own clipboard inserts text without calling that a paste, so any whole reply that arrives counts as one.
function replyChanged({ inputType }) {
  const [before, draft] = [record.draft.trim(), $("reply").value];
  $("reply-error").textContent = "";
  if (!amend((run) => ({ ...run, draft }))) return;
  const added = draft.includes(before) ? draft.replace(before, "").trim() : draft;
  const joined = before && added !== draft && hasCodeOf(call, added);
  if (joined && !otherCall(draft)) {
    askAbout(before, say("joined", call), [
      ["last", say("use_last"), () => considerReply(added)],
      ["both", say("use_both"), () => considerReply(draft)],
    ]);
  } else if (joined) considerReply(added);
  else if (inputType === "insertFromPaste" && isMarked(draft)) considerReply(draft);
}

// The text says by itself what it is. Any other may be the first half of an answer, and waits in the box.
const isMarked = (text) => !["doubt", "repeat", "blank"].includes(kindOfReply(call, text)) || otherCall(text);

onTap({ paste });
onSubmit($("answer"), () => considerReply($("reply").value));
$("reply").oninput = replyChanged;
$("paste").hidden = !navigator.clipboard?.readText;
addEventListener("focus", collect);
document.addEventListener("visibilitychange", collect);
