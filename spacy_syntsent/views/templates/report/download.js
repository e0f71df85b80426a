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
    ["row", (i) => codes.row[i]],
    data.idColumn && [data.idColumn, (i) => held.ids[slot(i)]],
    ...data.groups.map(({ title, names }, g) => [title, (i) => names[codes[`group${g}`][i]]]),
    data.periods && [
      "date",
      (i) => (codes.period[i] === data.periods.undated ? "" : isoDate(codes.day[i])),
    ],
    data.ratings && [data.ratings.title, (i) => data.ratings.names[codes.rating[i]]],
    ["polarity", (i) => (isScored(i) ? codes.text_polarity[i] / 100 : "")],
    ["polarity_label", (i) => (isScored(i) ? LABELS[codes.text_label[i]] : "")],
    hasTopic && ["topic", () => data.topics[filters.topic]],
    hasTopic && ["topic_label", (i) => LABELS[codes.mention_label[mentionOf(i, filters.topic)]]],
    hasTopic && ["quote", (i) => (slot(i) < 0 ? "" : quote(i))],
    ["text", wordsOf],
  ].filter(Boolean);
  const line = (cells) => `${cells.map(csvCell).join(",")}\r\n`;
  const lines = Array.from(list.texts, (text) => line(columns.map(([, cell]) => cell(text))));
  // Without the byte order mark, Excel does not read UTF-8.
  const file = new Blob(["\ufeff", line(columns.map(([name]) => name)), lines.join("")], {
    type: "text/csv",
  });
  const link = el("a", {
    href: URL.createObjectURL(file),
    download: `${data.name.replace(/\.\w+$/, "")}-${t("download.name")}.csv`,
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

// A cell that a spreadsheet would run gets a leading apostrophe, as in the files of `score`.
function csvCell(value) {
  let cell = String(value ?? "");
  if (/^\s*[=+\-@]/.test(cell) && !/^[+-]?\d+([.,]\d+)?$/.test(cell)) cell = `'${cell}`;
  // Where Excel parts cells at semicolons, it would start one inside ours, quoted or not.
  cell = cell.replace(/([;\t\r\n] *)(?==|[+\-@]\S{0,40}[(|])/g, "$1'");
  return /[",;\t\r\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell;
}
