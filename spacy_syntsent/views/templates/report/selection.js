// Which texts pass the filters. A table leaves out the filter that its own rows set, so that a
// number in it is always the count that choosing it gives.

class TextSelection {
  #found = new Map();

  constructor(filters) {
    this.filters = filters;
    const { topic } = filters;
    this.mentions = topic == null ? null : forEachText((i) => mentionOf(i, topic));
    // The filter that tables are split by: the label of the topic's mention, or else the text's.
    this.side = this.mentions ? "tone" : "label";
    const toneOf = (i) => (this.mentions[i] < 0 ? UNSCORED : codes.mention_label[this.mentions[i]]);
    this.labels = this.mentions ? forEachText(toneOf) : codes.text_label;
    this.passes = this.#flags();
    this.texts = this.without();
  }

  // The texts that pass every filter but these.
  without(...names) {
    const flags = Object.keys(this.passes).filter((name) => !names.includes(name));
    if (this.#found.has(flags.join())) return this.#found.get(flags.join());
    let texts = new Int32Array(data.size),
      count = data.size;
    for (let i = 0; i < count; i++) texts[i] = i;
    for (const passes of flags.map((name) => this.passes[name])) {
      let kept = 0;
      for (let i = 0; i < count; i++) if (passes[texts[i]]) texts[kept++] = texts[i];
      count = kept;
    }
    this.#found.set(flags.join(), texts.subarray(0, count));
    return texts.subarray(0, count);
  }

  // For each code of a column, the count of each label, and the sum of the polarities.
  tally(column, size, ...names) {
    const rows = range(0, size).map((code) => ({ code, counts: [0, 0, 0], polarity: 0 }));
    for (const text of this.without(this.side, ...names)) {
      const row = rows[column ? column[text] : 0],
        label = this.labels[text];
      if (!row || label === UNSCORED) continue;
      row.counts[label]++;
      row.polarity += codes.text_polarity[text] / 100;
    }
    return rows;
  }

  // The same, with the `hits` of the measure that findings use, among all of a code's texts (`size`).
  measure(column, size, ...names) {
    const { opinion, tone } = this.filters,
      rows = this.tally(column, size, ...names),
      sizes = new Int32Array(size);
    for (const text of this.without(this.side, "topic", "opinion", ...names))
      if (codes.text_label[text] !== UNSCORED) sizes[column[text]]++;
    const hits = (counts) => (opinion == null ? counts[tone ?? NEGATIVE] : sum(counts));
    return rows.map((row) => ({ ...row, hits: hits(row.counts), size: sizes[row.code] }));
  }

  #flags() {
    const { filters, mentions } = this,
      passes = {};
    const add = (name, test) => (passes[name] = forEachText(test));
    const { topic, opinion, word, words, from, to } = filters;
    const columns = { ...codes, label: codes.text_label, tone: this.labels };
    for (const name of ["label", "tone", "rated", "bin", ...groupKeys()]) {
      const column = columns[name],
        value = filters[name];
      if (value != null) add(name, (i) => column[i] === value);
    }
    if (topic != null) add("topic", (i) => mentions[i] >= 0);
    if (opinion != null) add("opinion", (i) => opinionOf(i, opinion, topic) >= 0);
    if (word != null) add("word", (i) => placeIn(codes.word_code, codes.firstWord, i, word) >= 0);
    if (from != null || to != null) {
      const first = from ?? 0,
        last = to ?? data.periods.count - 1;
      add("period", (i) => codes.period[i] >= first && codes.period[i] <= last);
    }
    // No count has a text with no score, so the texts behind one have none either.
    if (Object.keys(passes).length && filters.label !== UNSCORED)
      add("scored", (i) => codes.text_label[i] !== UNSCORED);
    if (words) passes.words = search(words);
    return passes;
  }
}

// A plain loop, which is several times faster than a typed array's own `map`.
function forEachText(value) {
  const values = new Int32Array(data.size);
  for (let text = 0; text < values.length; text++) values[text] = value(text);
  return values;
}

function measureName({ topic, tone, opinion }) {
  if (opinion != null) return t("measure.opinion", { opinion: data.opinions[opinion] });
  if (topic == null) return t("measure.texts");
  return t(`measure.${LABELS[tone ?? NEGATIVE]}`, { topic: data.topics[topic] });
}

const isAboutSomething = () => filters.topic != null || filters.opinion != null;

// Costs are of the whole file, so a table shows them only while it counts all of that.
function costsOf(kind, ...ignored) {
  const isWhole = Object.keys(filters).every((key) => ["order", "unit", ...ignored].includes(key));
  return (isWhole && data.costs?.[kind]) || null;
}

const costText = (value) =>
  value == null ? "" : signed(value, data.cost === "nps_lost" ? 1 : 2).replace("+", "");

const groupKeys = () => data.groups.map((_, i) => `group${i}`);
