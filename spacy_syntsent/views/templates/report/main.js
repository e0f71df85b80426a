// Start the page, and draw it again whenever the filters change.

let selection,
  isPrinting = false,
  cameFrom = null;

function pick(changes, isNewStep = true) {
  filters = changed(filters, changes);
  writeAddress(isNewStep);
  select();
}

function select() {
  selection = new TextSelection(filters);
  listTexts(selection);
  drawFilters();
  draw();
}

function draw() {
  const panels = {
    summary: drawSummary,
    problems: drawProblems,
    topics: drawTopics,
    trend: drawTrend,
    agreement: drawAgreement,
    words: drawWords,
  };
  groupKeys().forEach((key, i) => (panels[key] = (own) => drawGroups(own, data.groups[i], key)));
  keepingPlace(document.activeElement, () => {
    for (const [id, drawPanel] of Object.entries(panels))
      if (byId(id)) put(byId(id).lastElementChild, drawPanel(selection));
  });
  drawQuotes();
}

// The control in use keeps the focus, and its place on the screen, though it is made anew.
function keepingPlace(control, redraw) {
  const panel = control?.closest("#panels section"),
    top = control?.getBoundingClientRect().top;
  redraw();
  const twin = panel && twinOf(control, panel);
  twin?.focus({ preventScroll: true });
  if (twin) scrollBy(0, twin.getBoundingClientRect().top - top);
}

function twinOf(control, panel) {
  const buttons = [...panel.querySelectorAll("button")];
  const isTwin = (own) =>
    control.id ? own.id === control.id : own.dataset.pick === control.dataset.pick;
  return control.matches("button") ? (buttons.find(isTwin) ?? buttons[0]) : null;
}

const isBeside = () => getComputedStyle(byId("texts")).position === "sticky";

function goToTexts(from) {
  cameFrom = [from, from.closest("section") ?? document.body];
  // A finding about a group or a period opens onto its own measure, with its texts beside that.
  const picked = from.closest("#standouts") && groupKeys().find((key) => key in filters);
  const isCharted = from.closest("#changes") && byId("trend");
  byId(isBeside() ? picked || "explore" : isCharted ? "trend" : "texts").scrollIntoView();
  byId("texts-title").focus({ preventScroll: true });
}

function goBack() {
  const [control, panel] = cameFrom ?? [document.forms.filters.topic];
  const target = control.isConnected ? control : twinOf(control, panel);
  target?.scrollIntoView({ block: "center" });
  target?.focus({ preventScroll: true });
}

function onClick({ target }) {
  const button = target.closest("[data-pick]");
  if (!button) return;
  const section = button.closest("section") ?? document.body,
    isAfresh = "afresh" in button.dataset;
  button.focus({ preventScroll: true }); // Safari does not
  if (isAfresh) filters = {};
  pick(JSON.parse(button.dataset.pick));
  if (section.id === "texts") byId("texts-title").focus({ preventScroll: true });
  else if (isAfresh || !(isBeside() || button.hasAttribute("aria-pressed")))
    goToTexts(button.isConnected ? button : (twinOf(button, section) ?? section));
}

// A finding is copied as plain text, so that it does not reach an email as buttons and boxes.
function onCopy(event) {
  const chosen = getSelection();
  if (!byId("findings").contains(chosen.anchorNode)) return;
  event.clipboardData.setData("text/plain", chosen.toString().trim().replace(/\n{2,}/g, "\n"));
  event.preventDefault();
}

function copyCard({ target }) {
  getSelection().selectAllChildren(target.closest(".card"));
  if (document.execCommand("copy")) target.textContent = t("copied");
  getSelection().removeAllRanges();
  setTimeout(() => (target.textContent = t("copy")), 2000);
}

// Paper cannot be clicked, so it gets every group and every finding.
function setPrinting(value) {
  if (value === isPrinting) return;
  isPrinting = value;
  for (const details of byId("findings").querySelectorAll("details")) details.open = value;
  draw();
}

async function start() {
  const isRead = new Promise((done) => addEventListener("DOMContentLoaded", done));
  await loadCounts();
  buildFilters();
  byId("explore").hidden = false;
  const follow = () => ((filters = readAddress()), select());
  follow();
  addEventListener("popstate", follow);
  addEventListener("click", onClick);
  addEventListener("beforeprint", () => setPrinting(true));
  addEventListener("afterprint", () => setPrinting(false));
  byId("order").addEventListener("change", ({ target }) => pick({ order: target.value }));
  byId("download").addEventListener("click", download);
  byId("skip").addEventListener("click", ({ target }) => goToTexts(target));
  byId("back").addEventListener("click", goBack);
  byId("to-filters").addEventListener("click", goToFilters);
  addEventListener("keydown", ({ key, target }) => {
    if (key === "Escape" && !target.closest("form")) goToFilters();
  });
  addEventListener("copy", onCopy);
  for (const button of document.querySelectorAll(".copy")) button.addEventListener("click", copyCard);
  let width = innerWidth; // a phone's height changes as it scrolls
  addEventListener("resize", () => width !== innerWidth && ((width = innerWidth), draw()));
  performance.mark("counts");
  await isRead;
  await loadTexts();
  filters.words ? select() : drawQuotes();
  performance.mark("texts");
}

start().catch((error) => {
  byId("no-script").hidden = false;
  throw error;
});
