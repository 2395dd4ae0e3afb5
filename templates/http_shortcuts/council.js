// The driver. Who is asked, with what, and what the result says is the business of `build.routines`.

const QUEUED_WITHIN = 3000; // Milliseconds.

class Council extends Phone {
  replies = new Map(); // How many each call has had in this launch.

  get provider() {
    return build.providers.find(({ key }) => key === this.get("provider"));
  }

  // A layout comes in snippets: see layouts.py.
  value(node) {
    if (node[0] !== "snippets") return super.value(node);
    return node.slice(1).map((place) => build.snippets[place]).join("");
  }

  // A reply in doubt, or a question that would be sent along, must be seen first. A list's title cannot promise that.
  chosen(message, items) {
    if (items.some((item) => build.weighty.includes(item))) return firstOrOther("", message, items, build.words.no);
    if (message !== build.words.menu) return pick(message, items);
    const place = pick(message, [...items, build.words.more]);
    if (place < items.length) return place;
    showMoreMenu();
    throw new Ended();
  }

  // A box that starts with a long text can crash the app. Only the question's box starts with any, the shared one.
  input(variable, message, start) {
    if (!start || !this.get("shared_is_long")) return super.input(variable, message, start);
    const tapped = ask(build.name, this.get("unboxed"), build.words.whole, build.words.other);
    if (tapped < 0) throw new Ended();
    if (tapped === 1) return super.input(variable, message, "");
    this.variables[variable] = this.value(start);
  }

  // False if the person backed out. The program never wants more replies to one call than `build.tries`.
  takeReply() {
    const call = this.get("call");
    if (!this.attempt("receive")) return false;
    this.replies.set(call, (this.replies.get(call) ?? 0) + 1);
    return true;
  }

  stopIfStuck() {
    if (this.replies.get(this.get("call")) >= build.tries) this.stop(build.routines.stuck);
  }
}

// `request` is what the icon asks for: a mode's key, one of `build.requests`, or nothing for the menu.
function council(request, shared) {
  const { requests } = build;
  const errand = {
    [requests.result]: showLastResult, [requests.share]: shareLastResult, [requests.more]: showMoreMenu,
  };
  claimRun();
  if (!build.history) { // An import can leave behind what an earlier build kept.
    forgetResults();
    if (takeFrom("history")) hold([]);
  }
  if (settings.files === true && heldResults().length) moveToFolder(heldResults()); // The last launch ended too soon.
  if (Object.keys(errand).includes(request)) return errand[request]();
  if (!shared && isQueuedTap()) return remember("finished", Date.now());
  if (build.history && settings.files === FAILED) askAboutFolder();
  let phone = opened(request, shared);
  until(() => {
    if (!saveAndGoOn(phone)) return true;
    phone.stopIfStuck();
    if (phone.get("paused")) phone.run("pause");
    else if (isAskedByItself(phone.provider)) askEndpoint(phone);
    else relay(phone);
    if (!phone.get("running")) phone = begunAgain(request, "");
    return false;
  });
  finish(phone);
}

// The app queues a tap on the icon while a script waits, and would open each such tap's menu over the result.
function isQueuedTap() {
  const since = Date.now() - settings.finished;
  return since >= 0 && since < QUEUED_WITHIN;
}

// The unfinished run, or a new one if there is none or the person starts again.
function opened(request, shared) {
  const phone = new Council({ saved: takeFrom("state") }).run("restore");
  if (!phone.get("running")) {
    if (build.history && phone.variables.saved && !phone.get("is_memory")) addStrayToHistory(phone);
    return begun(phone, request, shared);
  }
  const meansToGoOn = !shared && ["", phone.get("mode")].includes(request) && phone.provider;
  if (meansToGoOn && takeCopiedAnswer(phone)) return phone.run("load");
  const didNotOpen = meansToGoOn && !phone.provider.api && settings[waySetting(phone.provider)] === FAILED;
  if (didNotOpen) return phone.run("unsent", "load");
  return phone.run("resume").get("running") ? phone.run("load") : begunAgain(request, shared);
}

function begunAgain(request, shared) {
  putOn("state", "");
  return begun(new Council({}), request, shared);
}

function begun(phone, request, shared) {
  if (!ticked()) chooseApps();
  makeRoomInHistory();
  phone.variables.leftout = build.providers.map(({ key }) => (ticked().includes(key) ? "" : `${key} `)).join("");
  phone.variables.ticked = listed(build.providers.filter(({ key }) => ticked().includes(key)).map(described));
  if (shared) {
    phone.variables.shared = shared;
    phone.run("shared");
  }
  if (build.modes.includes(request)) phone.variables.mode = request;
  else phone.run("menu");
  if (request === build.requests.file) phone.run("attach");
  return phone.run("start", "begin", "load");
}

// An unfinished run has a better right to the room than the last result.
function saveAndGoOn(phone) {
  const { saved } = phone.run("next").variables;
  if (!putOn("state", saved)) {
    keepResult("", "");
    if (!putOn("state", saved)) phone.show(build.words.unkept);
  }
  return phone.get("calling");
}

// Android may close the waiting dialog while the person is in the chat app. The code shows that this is the answer.
const takeCopiedAnswer = (phone) => readClipboard(phone).get("coded") && phone.takeReply();

function readClipboard(phone) {
  phone.variables.reply = clipboard();
  return phone.run("clean");
}

// One call. Backing out of a question returns to the waiting dialog, and backing out of that ends the launch.
function relay(phone) {
  const { provider } = phone;
  if (settings[waySetting(provider)] === FAILED && !chooseWay(phone)) return phone.run("unsent", "skip");
  const needsFile = phone.get("needs_file");
  if (needsFile && ask(provider.name, build.words.attach) < 0) throw new Ended();
  const way = handOff(provider, phone.get("prompt"), needsFile);
  until(() => {
    const tapped = ask(phone.get("waiting"), phone.get(way), build.words.next, build.words.options);
    if (tapped < 0) throw new Ended();
    return tapped === 1 ? phone.attempt("resume") : meantAsAnswer(readClipboard(phone)) && phone.takeReply();
  });
}

// After an app or a website did not open. False if the person goes on without it.
function chooseWay(phone) {
  const { provider } = phone;
  const by = (way) => [build.words[`by_${way}`], () => way];
  const ways = [provider.website && by("website"), provider.app && by("app"), by("myself")];
  const way = askAndDo(provider.name, phone.get("unopened"), ...ways, [build.words.without, () => ""]);
  if (way) remember(waySetting(provider), way);
  return Boolean(way);
}

function meantAsAnswer(phone) {
  const { uncopied, none, anyway, not_yet: notYet } = build.words;
  if (!phone.get("reply_given")) return ask(phone.get("blank"), uncopied, none, notYet) === 0;
  if (!(phone.get("in_doubt") && phone.get("reply_is_repeat"))) return true;
  return ask(phone.get("repeat"), phone.get("reply_start"), anyway, notYet) === 0;
}

// The result comes first, since an error of the app's in any later step ends the launch. The run stays saved until its
// result has been shown and kept.
function finish(phone) {
  const [result, short] = ["result", "clipboard"].map(phone.get, phone.run("finish"));
  showResult(result, build.resultType);
  if (build.history) keepResult(result, short);
  const results = build.history ? addToHistory(phone) : [];
  if (!putOn("state", phone.get("memory"))) putOn("state", "");
  remember("finished", Date.now());
  copyToClipboard(short);
  if (settings.files && results.length) moveToFolder(results);
}
