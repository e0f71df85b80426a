// The selection as a CSV file, with a row for each text.

function download() {
  const slot = (text) => held.slots[text],
    hasTopic = filters.topic != null;
  const quote = (text) => {
    const { words, start, stop } = focusOf(text);
    return words.slice(start, stop).trim();
  };
  const isScored = (text) => codes.text_label[text] !== UNSCORED;
  const columns = [
    [t("download.row"), (i) => codes.row[i]],
    data.idColumn && [data.idColumn, (i) => held.ids[slot(i)]],
    ...data.groups.map(({ title, names }, g) => [title, (i) => names[codes[`group${g}`][i]]]),
    data.periods && [
      t("download.date"),
      (i) => (codes.period[i] === data.periods.undated ? "" : isoDate(codes.day[i])),
    ],
    data.ratings && [data.ratings.title, (i) => data.ratings.names[codes.rating[i]]],
    [t("download.polarity"), (i) => (isScored(i) ? codes.text_polarity[i] / 100 : "")],
    [t("download.polarity_label"), (i) => (isScored(i) ? labelName(codes.text_label[i]) : "")],
    hasTopic && [t("download.topic"), () => data.topics[filters.topic]],
    hasTopic && [
      t("download.topic_label"),
      (i) => labelName(codes.mention_label[mentionOf(i, filters.topic)]),
    ],
    filters.opinion != null && [t("download.opinion"), () => data.opinions[filters.opinion]],
    isAboutSomething() && [t("download.quote"), (i) => (slot(i) < 0 ? "" : quote(i))],
    [t("download.text"), wordsOf],
  ].filter(Boolean);
  const line = (cells) => `${cells.map(csvCell).join(",")}\r\n`;
  const lines = Array.from(list.texts, (text) => line(columns.map(([, cell]) => cell(text))));
  // Without the byte order mark, Excel does not read UTF-8.
  const file = new Blob(["\ufeff", line(columns.map(([name]) => name)), lines.join("")], {
    type: "text/csv",
  });
  save(file, "download.name", "csv");
}

// A cell that a spreadsheet would run gets a leading apostrophe, as in the files of `score`.
function csvCell(value) {
  let cell = String(value ?? "");
  if (/^\s*[=+\-@]/.test(cell) && !/^[+-]?\d+([.,]\d+)?$/.test(cell)) cell = `'${cell}`;
  // Where Excel parts cells at semicolons, it would start one inside ours, quoted or not.
  cell = cell.replace(/([;\t\r\n] *)(?==|[+\-@]\S{0,40}[(|])/g, "$1'");
  return /[",;\t\r\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell;
}
