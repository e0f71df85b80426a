// The share of all texts that are negative, or say what the filters ask for, by period.

let showsTrendTable = false;

function drawTrend(selection) {
  const { names, count, undated, stray, unit, partial } = data.periods;
  const isChosen = (code) =>
    code >= (filters.from ?? (filters.to == null ? Infinity : 0)) &&
    code <= (filters.to ?? count - 1);
  const rows = selection.measure(codes.period, names.length, "period").map((row) => ({
    ...row,
    total: sum(row.counts),
    name: names[row.code],
    pick: { from: row.code, to: row.code },
    isChosen: isChosen(row.code),
    isPartial: partial.includes(row.code),
  }));
  const points = rows.slice(0, count),
    label = codes.code_label[filters.opinion] ?? filters.tone ?? NEGATIVE;
  const aside = Object.entries({ undated, strays: stray }).map(
    ([key, code]) =>
      rows[code].total > 0 && [
        opens({ ...rows[code].pick, [selection.side]: null }, t(key, { n: rows[code].total })),
        " ",
      ],
  );
  const title = t("measure.share", { measure: measureName(filters) });
  const legend = [t("trend.note", { unit: t(`unit.${unit}`) })];
  if (partial.length) legend.push(t("trend.partial"));
  const picture = () => {
    const others = describedFilters("from", "to", "topic", "tone", "opinion");
    const source = [data.name, ...others.map((own) => own.join(": "))].join(" · ");
    savePicture(points, label, [title, source, ...legend]);
  };
  const units = data.timelines.map((timeline, i) =>
    opens({ unit: i }, t(`unit.${timeline.unit}`), {
      class: "solid",
      "aria-pressed": String(timeline === data.periods),
    }),
  );
  const table = breakdown("trend", {
    title: t("period"),
    rows: points.map((row) => (row.isPartial ? { ...row, name: `${row.name} (${t("partial")})` } : row)),
    side: selection.side,
    sort: "name",
    limit: 120,
    means: !isAboutSomething(),
  });
  const toggle = ({ target }) => (showsTrendTable = target.open);
  return [
    el("h3", {}, title),
    points.some((row) => row.size) && [
      trendFigure(points, selection.side, label),
      note(legend.join(" "), " ", aside),
      el(
        "p",
        { class: "tools" },
        units.length > 1 && [el("span", { class: "note" }, t("filter.unit")), units],
        el("button", { id: "picture", class: "solid", click: picture }, t("save_picture")),
      ),
    ],
    !points.some((row) => row.size) && note(aside),
    el("details", { open: showsTrendTable && "", toggle }, el("summary", {}, t("figures")), table),
  ];
}

// The chart, under a button for each period that opens the texts which its point counts.
function trendFigure(rows, side, label) {
  const width = Math.max(byId("trend").lastElementChild.clientWidth, 280);
  const counted = { [side]: filters.opinion == null ? label : null };
  const columns = rows.map((row) => {
    if (!row.size) return el("span");
    const title = t("trend.point", { ...row, share: percent(shareOf(row)) });
    return opens({ ...row.pick, ...counted }, [], {
      title,
      "aria-label": title,
      tabindex: -1,
      class: row.isChosen && "chosen",
    });
  });
  const inset = [CHART.right, CHART.left].map((side) => `${(100 * side) / width}%`);
  return el(
    "figure",
    { class: `trend ${LABELS[label]}` },
    chart(rows, width, label),
    el("div", { class: "columns", style: `inset: 0 ${inset[0]} 10% ${inset[1]}` }, columns),
  );
}
