// Which texts pass the filters. A table leaves out the filter that its own rows set, so that a
// number in it is always the count that choosing it gives.

class Selection {
  constructor(filters) {
    this.filters = filters;
    this.mentions =
      filters.topic == null ? null : codes.text_label.map((_, i) => mentionOf(i, filters.topic));
    // The filter that tables are split by: the label of the topic's mention, or else the text's.
    this.side = this.mentions ? "tone" : "label";
    this.labels =
      this.mentions?.map((mention) => codes.mention_label[mention] ?? UNSCORED) ?? codes.text_label;
    this.passes = this.#flags();
    this.texts = this.without();
  }

  // The texts that pass every filter but these.
  without(...names) {
    const flags = Object.keys(this.passes).filter((name) => !names.includes(name));
    let texts = new Int32Array(data.size),
      count = data.size;
    for (let i = 0; i < count; i++) texts[i] = i;
    for (const passes of flags.map((name) => this.passes[name])) {
      let kept = 0;
      for (let i = 0; i < count; i++) if (passes[texts[i]]) texts[kept++] = texts[i];
      count = kept;
    }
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

  #flags() {
    const { filters, mentions } = this,
      passes = {};
    const add = (name, test) => {
      const flags = (passes[name] = new Uint8Array(data.size));
      for (let text = 0; text < data.size; text++) flags[text] = test(text);
    };
    const { topic, said, word, words, from, to } = filters;
    const columns = { ...codes, label: codes.text_label, tone: this.labels };
    for (const name of ["label", "tone", "rated", "bin", ...groupKeys()]) {
      const column = columns[name],
        value = filters[name];
      if (value != null) add(name, (i) => column[i] === value);
    }
    if (topic != null) add("topic", (i) => mentions[i] >= 0);
    if (said != null)
      add("said", (i) => placeIn(codes.said_code, codes.firstSaid, mentions[i], said) >= 0);
    if (word != null) add("word", (i) => placeIn(codes.word_code, codes.firstWord, i, word) >= 0);
    if (from != null || to != null) {
      const first = from ?? 0,
        last = to ?? data.periods.count - 1;
      add("period", (i) => codes.period[i] >= first && codes.period[i] <= last);
    }
    if (words) passes.words = search(words);
    return passes;
  }
}

const groupKeys = () => data.groups.map((_, i) => `group${i}`);
