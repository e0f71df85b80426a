// The bar of filters, and the list of those that are set.

const TYPING_PAUSE = 250; // milliseconds

function buildFilters() {
  const form = document.forms.filters,
    known = choices();
  const keys = ["topic", "tone", "label", ...groupKeys(), ...(data.periods ? ["from", "to"] : [])];
  const field = (title, control) =>
    el("label", { class: control.name }, el("span", {}, title), control);
  const selects = keys.map((name) => {
    const [title, names] = known[name];
    return field(title, el("select", { name }, optionsOf(name, names)));
  });
  const words = el("input", { name: "words", type: "search", autocomplete: "off" });
  const isSample = Boolean(byId("sample"));
  put(form, selects, field(t(isSample ? "filter.words.sample" : "filter.words"), words));

  let timer;
  const read = ({ target: { name, value } }) => {
    clearTimeout(timer);
    if (name !== "words") pick({ [name]: value === "" ? null : Number(value) });
    else if (value.trim() !== (filters.words ?? "")) pick({ words: value.trim() }, !filters.words);
  };
  form.addEventListener("change", read);
  form.addEventListener("submit", (event) => event.preventDefault());
  words.addEventListener("input", (event) => {
    clearTimeout(timer);
    timer = setTimeout(read, TYPING_PAUSE, event);
  });
}

function optionsOf(name, names) {
  const options = offered(name, names).map((code) => el("option", { value: code }, names[code]));
  return [el("option", { value: "" }, t("any")), options];
}

function offered(name, names) {
  const all = [...names.keys()];
  if (name === "topic") return all.sort((a, b) => names[a].localeCompare(names[b]));
  if (name === "from" || name === "to")
    return all.filter((code) => code < data.periods.count || codes.period.includes(code));
  return name === "label"
    ? all.filter((code) => code !== UNSCORED || codes.text_label.includes(code))
    : all;
}

let offeredPeriods = null;

function drawFilters() {
  if (data.periods && offeredPeriods !== data.periods) {
    offeredPeriods = data.periods;
    for (const name of ["from", "to"])
      put(document.forms.filters[name], optionsOf(name, data.periods.names));
  }
  for (const control of document.forms.filters.elements) {
    const value = String(filters[control.name] ?? "");
    if (control.value.trim() !== value) control.value = value;
    control.classList.toggle("set", value !== "");
  }
  document.forms.filters.tone.disabled = filters.topic == null;
  const described = describedFilters();
  const chips = described.map(([title, name], i) => {
    const key = setFilters()[i],
      isPeriod = key === "from" && filters.from === filters.to;
    return opens(isPeriod ? { from: null, to: null } : { [key]: null }, [`${title}: `, el("b", {}, name)], {
      class: "clears",
      title: t("remove"),
    });
  });
  const clear = opens({}, t("clear"), { "data-afresh": "", class: "plain" });
  put(byId("chosen"), chips.length > 1 && clear, chips);
  put(byId("printed-filters"), described.map((own) => own.join(": ")).join(" · "));
}

// The keys of the filters that are set. One period is one filter.
const setFilters = () =>
  [...Object.keys(choices()), "words"].filter(
    (key) => key in filters && !(key === "to" && filters.from === filters.to),
  );

// The title and the value of each, but for some.
function describedFilters(...ignored) {
  const known = choices();
  return setFilters()
    .filter((key) => !ignored.includes(key))
    .map((key) => {
      if (key === "words") return [t("filter.words"), filters.words];
      const isPeriod = key === "from" && filters.from === filters.to;
      return [isPeriod ? t("period") : known[key][0], known[key][1][filters[key]]];
    });
}

function goToFilters() {
  if (!isBeside()) document.forms.filters.scrollIntoView();
  document.forms.filters.topic.focus();
}
