// The selftest's driver. Its steps are the program's statements, and these.

class Probe extends Phone {
  chosen(message, items) {
    return firstOrOther("", message, items, build.words.options);
  }

  copy(text) {
    copyToClipboard(this.value(text));
  }

  read(variable) {
    this.variables[variable] = clipboard();
  }

  page(text) {
    showResult(this.value(text), build.resultType);
  }

  keep(text) {
    putOn("result", this.value(text));
  }

  fetch(variable) {
    this.variables[variable] = takeFrom("result");
    putOn("result", "");
  }

  // The app cuts a value only as it stores it, so only another launch can tell.
  relaunch() {
    enqueueShortcut(shortcut.id, { [build.request]: "relaunch" });
    throw new Ended();
  }

  file(name, text) {
    getDirectory(build.folder).writeFile(this.value(name), this.value(text));
  }

  visit(key, text) {
    const way = handOff(build.providers.find((provider) => provider.key === key), this.value(text), false);
    if (ask(this.get("waiting"), this.get(way), build.words.next) < 0) throw new Ended();
  }

  journal(routine) {
    putOn("state", this.run(routine).variables.journal);
  }
}

function probe(request, shared) {
  const phone = new Probe({ journal: takeFrom("state"), shared });
  for (const provider of build.providers) {
    if (settings[waySetting(provider)] === FAILED) phone.journal(`unopened ${provider.key}`);
  }
  if (Object.keys(settings).length) forgetSettings();
  phone.journal(request ? "relaunched" : "start");
  until(() => {
    if (!phone.run("next").variables.step) return true;
    phone.journal("begin");
    phone.journal(`step ${phone.variables.step}`);
    return false;
  });
  phone.run("report");
}
