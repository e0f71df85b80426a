// The selection as a whole: its labels, its polarities, its ratings and its words.

function drawSummary(selection) {
  const [{ counts }] = selection.tally(null, 1),
    total = sum(counts),
    { side } = selection;
  const tiles = SHOWN_LABELS.map((label) =>
    opens(
      { [side]: label },
      [
        el("b", { class: "toned" }, total ? percent(counts[label] / total) : "–"),
        t(`tile.${LABELS[label]}`, { n: counts[label] }),
      ],
      { class: LABELS[label], "aria-current": filters[side] === label, disabled: !counts[label] },
    ),
  );
  let scored = 0,
    polarities = 0;
  for (const text of selection.texts) {
    scored += codes.text_label[text] !== UNSCORED;
    polarities += codes.text_polarity[text];
  }
  return [
    note(countedNote(selection)),
    el("div", { class: "tiles" }, tiles),
    histogram(selection),
    scored > 0 && note(t("histogram.note", { mean: signed(polarities / scored / 100) })),
  ];
}

function histogram(selection) {
  const bins = range(0, BINS).map(() => [0, 0, 0]);
  for (const text of selection.without("bin"))
    if (codes.bin[text] >= 0) bins[codes.bin[text]][codes.text_label[text]]++;
  const most = Math.max(...bins.map(sum));
  const columns = bins.map((counts, bin) => {
    if (!sum(counts)) return el("span");
    const title = `${binName(bin)}: ${t("texts", { n: sum(counts) })}`;
    const parts = counts.map(
      (n, label) =>
        n > 0 && el("i", { class: LABELS[label], style: `height: ${(100 * n) / most}%` }),
    );
    return opens({ bin }, parts, {
      title,
      "aria-label": title,
      class: filters.bin === bin && "chosen",
    });
  });
  const ticks = [0, 5, 10, 15, 20].map((bin) => [(bin + 0.5) / BINS, signed(bin / 10 - 1, 1)]);
  return el(
    "figure",
    { class: "histogram" },
    el("div", { class: "columns" }, columns),
    axis(ticks),
  );
}

function drawAgreement(selection) {
  const matrix = range(0, 3).map(() => [0, 0, 0]);
  for (const text of selection.without("rated", "label")) {
    const rated = codes.rated[text],
      label = codes.text_label[text];
    if (rated >= 0 && label !== UNSCORED) matrix[rated][label]++;
  }
  const total = sum(matrix.flat()),
    agreed = sum(matrix.map((row, i) => row[i]));
  if (!total) return note(t("none_found"));
  const [from, to] = interval(agreed, total).map(percent);
  const row = (rated) =>
    el(
      "tr",
      {},
      el("th", { scope: "row" }, ratedName(rated)),
      SHOWN_LABELS.map((label) =>
        el(
          "td",
          { class: label === rated && "agrees" },
          opensCount({ rated, label }, matrix[rated][label]),
        ),
      ),
    );
  const headings = [t("rated"), ...SHOWN_LABELS.map((label) => t(`scored.${LABELS[label]}`))];
  return [
    note(
      t("agreement.note", { share: percent(agreed / total), n: total, from, to }),
      " ",
      data.hasColumns && t("agreement.columns"),
    ),
    el(
      "table",
      {},
      el(
        "thead",
        {},
        el(
          "tr",
          {},
          headings.map((name) => el("th", { scope: "col" }, name)),
        ),
      ),
      el("tbody", {}, SHOWN_LABELS.map(row)),
    ),
    opens({ order: "disagree", rated: null, label: null }, t("disagreements"), {
      class: "solid more",
    }),
  ];
}

function drawWords(selection) {
  const uses = new Int32Array(data.words.length),
    { firstWord, word_code } = codes;
  for (const text of selection.without("word")) {
    for (let i = firstWord[text]; i < firstWord[text + 1]; i++) uses[word_code[i]]++;
  }
  const lists = [
    ["raising", POSITIVE],
    ["lowering", NEGATIVE],
    ["unscored", NEUTRAL],
  ].map(([key, label], kind) => {
    const own = [...data.words.keys()].filter((word) => data.words[word][0] === kind && uses[word]);
    return (
      own.length > 0 && [
        el("h3", {}, t(`words.${key}`)),
        key === "unscored" && note(t("words.unscored.note"), " ", el("code", {}, "--lexicon"), "."),
        el(
          "p",
          { class: `chips ${LABELS[label]}`, id: `words-${key}` },
          own.map((word) => chip({ word }, data.words[word][1], uses[word])),
        ),
      ]
    );
  });
  return [note(t(lists.some(Boolean) ? "words.note" : "none_found")), lists];
}

const axis = (ticks) =>
  el(
    "div",
    { class: "axis" },
    ticks.map(([place, name]) => el("small", { style: `left: ${100 * place}%` }, name)),
  );
