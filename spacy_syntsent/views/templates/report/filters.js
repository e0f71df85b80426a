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
    const options = offered(name, names).map((code) => el("option", { value: code }, names[code]));
    return field(title, el("select", { name }, el("option", { value: "" }, t("any")), options));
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

function offered(name, names) {
  const all = [...names.keys()];
  if (name === "topic") return all.sort((a, b) => names[a].localeCompare(names[b]));
  if (name === "from" || name === "to")
    return all.filter((code) => code < data.periods.count || codes.period.includes(code));
  return name === "label"
    ? all.filter((code) => code !== UNSCORED || codes.text_label.includes(code))
    : all;
}

function drawFilters() {
  for (const control of document.forms.filters.elements) {
    const value = String(filters[control.name] ?? "");
    if (control.value.trim() !== value) control.value = value;
    control.classList.toggle("set", value !== "");
  }
  document.forms.filters.tone.disabled = filters.topic == null;
  const known = choices(),
    isOnePeriod = filters.from === filters.to;
  const keys = [...Object.keys(known), "words"].filter(
    (key) => key in filters && !(key === "to" && isOnePeriod),
  );
  const chips = keys.map((key) => {
    const isPeriod = key === "from" && isOnePeriod;
    const title = isPeriod ? t("period") : key === "words" ? t("filter.words") : known[key][0];
    const name = key === "words" ? filters.words : known[key][1][filters[key]];
    const cleared = isPeriod ? { from: null, to: null } : { [key]: null };
    return opens(cleared, [`${title}: `, el("b", {}, name)], {
      class: "clears",
      title: t("remove"),
    });
  });
  put(
    byId("chosen"),
    chips,
    chips.length > 1 && opens({}, t("clear"), { "data-afresh": "", class: "plain" }),
  );
  put(byId("printed-filters"), chips.map((own) => own.textContent).join(" · "));
}
