// The share of negative texts by period. The line stops at a period with no text.

const MOST_TICKS = 5;
let showsTrendTable = false;

function drawTrend(selection) {
  const { names, count, undated, stray, unit } = data.periods;
  const isChosen = (code) =>
    code >= (filters.from ?? (filters.to == null ? Infinity : 0)) &&
    code <= (filters.to ?? count - 1);
  const rows = selection.tally(codes.period, names.length, "period").map((row) => ({
    ...row,
    total: sum(row.counts),
    name: names[row.code],
    pick: { from: row.code, to: row.code },
    isChosen: isChosen(row.code),
  }));
  // All who say one thing take one side, so the line is then their share of the topic's texts.
  const bases =
    filters.said == null ? null : selection.tally(codes.period, names.length, "period", "said");
  const points = rows.slice(0, count).map((row) => ({
    ...row,
    hits: bases ? row.total : row.counts[NEGATIVE],
    size: bases ? sum(bases[row.code].counts) : row.total,
  }));
  const about = {
    unit: t(`unit.${unit}`),
    topic: data.topics[filters.topic],
    said: data.opinions[filters.said],
  };
  const aside = [
    [undated, "undated"],
    [stray, "strays"],
  ].map(
    ([code, key]) =>
      rows[code].total > 0 && [
        opens({ ...rows[code].pick, ...anyLabel(selection.side) }, t(key, { n: rows[code].total })),
        " ",
      ],
  );
  const options = {
    title: t("period"),
    rows: points,
    side: selection.side,
    sort: "name",
    limit: 120,
    means: !selection.mentions,
  };
  const toggle = ({ target }) => (showsTrendTable = target.open);
  return [
    bases
      ? note(t("trend.said", about))
      : note(countedNote(selection), " ", t("trend.note", about)),
    points.some((row) => row.total) &&
      trendChart(points, anyLabel(selection.side), bases ? filters.tone : NEGATIVE),
    note(aside),
    el(
      "details",
      { open: showsTrendTable && "", toggle },
      el("summary", {}, t("figures")),
      breakdown("trend", options),
    ),
  ];
}

function trendChart(rows, cleared, label) {
  const filled = rows.filter((row) => row.size);
  const rate = (row) => row.hits / row.size,
    limits = (row) => interval(row.hits, row.size);
  // The interval of a period with few texts may run off the top, and does not flatten the rest.
  const highest = Math.max(...filled.map((row) => Math.min(limits(row)[1], rate(row) + 0.05)));
  const top = [0.1, 0.2, 0.3, 0.4, 0.6, 0.8].find((own) => highest <= own) ?? 1;
  const y = (share) => 100 * (1 - Math.min(share / top, 1));
  const runs = [];
  for (const row of filled) rows[row.code - 1]?.size ? runs.at(-1).push(row) : runs.push([row]);
  const shapes = runs.map((run) => {
    const points = (share, own = run) =>
      own.map((row) => `${row.code + 0.5},${y(share(row))}`).join(" ");
    const wide =
      run.length > 1 ? run : [-0.15, 0.15].map((step) => ({ ...run[0], code: run[0].code + step }));
    const band = `${points((row) => limits(row)[1], wide)} ${points((row) => limits(row)[0], [...wide].reverse())}`;
    return [svg("polygon", { points: band }), svg("polyline", { points: points(rate) })];
  });
  const most = Math.max(...filled.map((row) => row.total));
  const columns = rows.map((row) => {
    if (!row.size) return el("span");
    const title = t("trend.point", {
      name: row.name,
      hits: row.hits,
      size: row.size,
      share: percent(rate(row)),
    });
    const parts = [
      el("i", { class: "dot", style: `--y: ${y(rate(row)) / 100}` }),
      el("i", { class: "volume", style: `--size: ${row.total / most}` }),
    ];
    return opens({ ...row.pick, ...cleared }, parts, {
      title,
      "aria-label": title,
      tabindex: -1,
      class: row.isChosen && "chosen",
    });
  });
  const step = Math.ceil(rows.length / MOST_TICKS);
  const ticks = rows.filter(
    (row) => row.code % step === Math.floor(((rows.length - 1) % step) / 2),
  );
  return el(
    "figure",
    { class: `trend ${LABELS[label]}` },
    [0, top / 2, top].map((share) =>
      el(
        "span",
        { class: "grid", style: `--y: ${y(share) / 100}` },
        el("small", {}, percent(share)),
      ),
    ),
    el("small", { class: "volume-title" }, t("column.texts")),
    svg(
      "svg",
      { viewBox: `0 0 ${rows.length} 100`, preserveAspectRatio: "none", "aria-hidden": "true" },
      shapes,
    ),
    el("div", { class: "columns" }, columns),
    axis(ticks.map((row) => [(row.code + 0.5) / rows.length, row.name])),
  );
}

const axis = (ticks) =>
  el(
    "div",
    { class: "axis" },
    ticks.map(([place, name]) => el("small", { style: `left: ${100 * place}%` }, name)),
  );
