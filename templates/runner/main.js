// Opening the page.

ignoreDoubleTaps(() => shownAt);
onpopstate = show;
onhashchange = fillForm;
onstorage = ({ key }) => {
  if (key && !key.startsWith(`${PREFIX}q`)) return;
  if (!record) screens[screenFor(record)]();
  else if (isShowing("call") && isCurrent()) showProgress();
  else if (isShowing("asking") && isCurrent()) screens.asking();
};

adoptRecords();
await findVersions();
fillForm();
const arrived = sharedText();
const answered = arrived && runAnsweredBy(arrived);
if (arrived && !answered) addShared(arrived);
if (!history.state) {
  // A fresh tab goes back to the latest unfinished question, unless it was opened to ask a new one.
  const resumed = arrived || linkedMode() ? answered : allRecords().find(isUnfinished);
  history.replaceState({}, "");
  if (resumed) history.pushState({ id: resumed.id }, "");
}
show();
if (answered && isShowing("call")) considerReply(arrived);
collect();
renewFromServer();
if (INSTALLABLE) install().catch(() => {}); // A browser that blocks storage refuses, and the page says so already.
