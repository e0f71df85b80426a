// A sortable table of labels by topic, group or period.

const FEW_TEXTS = 5; // a share of fewer says little, and is ranked after the others
const MORE_ROWS = 500;
const tableViews = {}; // by table: how it is sorted, and how many rows it shows

const shareOf = (row) => row.hits / row.size;

// Each row has a name, counts, the filters that select it, and perhaps a detail and a polarity.
// Its share is of `hits` in `size` texts, or else of the negative ones among its counts.
function breakdown(
  id,
  { title, rows, side, sort, limit, printsAll = true, totalTitle, means, costs },
) {
  const isOfAll = rows[0]?.size != null && isAboutSomething();
  totalTitle ??= t(side === "tone" ? "column.mentions" : "column.texts");
  const view = (tableViews[id] ??= { sort, descending: sort !== "name", limit });
  rows = rows
    .map((row, place) => ({ ...row, place, total: sum(row.counts) }))
    .map((row) => ({ hits: row.counts[NEGATIVE], size: row.total, ...row }))
    .filter((row) => row.size);
  if (!rows.length) return note(t("none_found"));
  const columns = [
    { key: "name", title, value: (row) => row.place },
    { key: "total", title: totalTitle, value: (row) => row.total },
    ...SHOWN_LABELS.map((label) => ({
      key: LABELS[label],
      title: t(`column.${LABELS[label]}`),
      value: (row) => row.counts[label],
    })),
    means && {
      key: "mean",
      title: t("column.mean"),
      value: (row) => row.polarity / row.total,
      isRate: true,
    },
    costs && { key: "cost", title: t(`column.${data.cost}`), value: (row) => row.cost ?? 0 },
    {
      key: "share",
      title: t(isOfAll ? "column.of_all" : "column.share"),
      short: isOfAll && "of_all",
      value: shareOf,
      isRate: true,
    },
  ].filter(Boolean);
  const by = columns.find((column) => column.key === view.sort) ?? columns[4];
  const tier = (row) => (row.last ? 3 : by.isRate ? (row.size < FEW_TEXTS) + (row.size < 2) : 0);
  rows.sort(
    (a, b) =>
      tier(a) - tier(b) ||
      (by.value(a) - by.value(b)) * (view.descending ? -1 : 1) ||
      b.total - a.total,
  );
  const shown =
    isPrinting && printsAll
      ? rows
      : rows.filter((row, i) => i < view.limit || row.isChosen || row.last);
  const redraw = (changes) => () => (Object.assign(view, changes), draw());
  const heading = ({ key, title, short: shortKey }) => {
    const isSorted = key === by.key,
      descending = isSorted ? !view.descending : key !== "name";
    const order = isSorted && (view.descending ? "descending" : "ascending");
    const short = data.phrases[`short.${shortKey || key}`];
    const words = short
      ? [el("span", { class: "long" }, title), el("abbr", { title }, short)]
      : title;
    const button = el(
      "button",
      { id: `${id}-by-${key}`, click: redraw({ sort: key, descending }) },
      words,
    );
    return el("th", { scope: "col", class: key, "aria-sort": order }, isPrinting ? title : button);
  };
  const rest = rows.length - shown.length;
  return [
    el(
      "table",
      { class: "breakdown" },
      el("thead", {}, el("tr", {}, columns.map(heading))),
      el(
        "tbody",
        {},
        shown.map((row) => breakdownRow(row, side, means, costs, isOfAll)),
      ),
    ),
    rest > 0 && isPrinting && note(t("shown_of", { n: shown.length, total: rows.length })),
    rest > 0 &&
      el(
        "button",
        { id: `${id}-more`, class: "solid more", click: redraw({ limit: view.limit + MORE_ROWS }) },
        rest > MORE_ROWS
          ? t("show_more_of", { n: MORE_ROWS, rest })
          : t("show_all", { n: rows.length }),
      ),
  ];
}

function breakdownRow(row, side, means, costs, isOfAll) {
  const cell = (label) => {
    const isOther = filters[side] != null && filters[side] !== label;
    return el(
      "td",
      { class: `${LABELS[label]}${isOther ? " other" : ""}` },
      opensCount({ ...row.pick, [side]: label }, row.counts[label]),
    );
  };
  const [from, to] = interval(row.hits, row.size).map(percent);
  const all = { [side]: null, ...row.pick },
    isFew = row.size < FEW_TEXTS;
  const detail = row.detail?.().filter(Boolean),
    chosen = row.isChosen ? "chosen" : "";
  const main = el(
    "tr",
    { class: `${chosen} ${isFew ? "few" : ""} ${detail?.length ? "detailed" : ""}` },
    el("th", { scope: "row" }, opens(all, row.name, { "aria-current": row.isChosen })),
    el("td", { class: "total" }, opensCount(all, row.total, { tabindex: -1 })),
    SHOWN_LABELS.map(cell),
    means && el("td", { class: "mean" }, signed(row.polarity / row.total)),
    costs && el("td", { class: "cost" }, costText(row.cost)),
    el(
      "td",
      { class: "share", title: t("interval", { from, to }) },
      el("span", {}, percent(shareOf(row)), !isOfAll && stackedBar(row.counts)),
      el(
        "small",
        {},
        isOfAll ? t("of_texts", row) : isFew ? t("few_texts") : t("range", { from, to }),
      ),
    ),
  );
  return [
    main,
    detail?.length > 0 &&
      el("tr", { class: `detail ${chosen}` }, el("td", { colspan: main.cells.length }, detail)),
  ];
}

function stackedBar(counts) {
  const parts = counts.map((count, label) =>
    el("i", { class: LABELS[label], style: `flex: ${count}` }),
  );
  return el("span", { class: "bar", "aria-hidden": "true" }, parts);
}

const countedNote = (selection) =>
  selection.mentions ? t("counts.topic", { topic: data.topics[filters.topic] }) : t("counts.texts");

function drawGroups(selection, { title, names }, key) {
  const rows = selection.measure(codes[key], names.length, key).map((row) => ({
    ...row,
    name: names[row.code],
    pick: { [key]: row.code },
    isChosen: filters[key] === row.code,
  }));
  const table = breakdown(key, {
    title,
    rows,
    side: selection.side,
    sort: "share",
    limit: 100,
    means: !isAboutSomething(),
  });
  const about = isAboutSomething()
    ? `${t("measure.share", { measure: measureName(filters) })}.`
    : t("groups.note", { n: FEW_TEXTS });
  return [note(countedNote(selection), " ", about), table];
}
