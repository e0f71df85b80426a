// The list of the selected texts, in the order chosen.

const PAGE_OF_TEXTS = 20;
const list = { texts: [], shown: PAGE_OF_TEXTS, opened: new Set() };

const orders = () => [
  "negative",
  "positive",
  ...(data.periods ? ["newest"] : []),
  "file",
  ...(data.ratings ? ["disagree"] : []),
];

function currentOrder() {
  const side = LABELS[codes.code_label[filters.opinion] ?? filters.tone ?? filters.label];
  return filters.order ?? (orders().includes(side) ? side : data.periods ? "newest" : "file");
}

function inOrder(texts) {
  if (currentOrder() === "file") return texts;
  const polarity = codes.text_polarity,
    isScored = (i) => codes.text_label[i] !== UNSCORED;
  const level = (i) => data.ratings.levels[codes.rating[i]] ?? 0;
  const rank = {
    negative: (i) => polarity[i],
    positive: (i) => -polarity[i],
    newest: (i) => (codes.period[i] < data.periods.count ? -codes.day[i] : 1e6),
    disagree: (i) => Math.round(polarity[i] * level(i) * 10),
  }[currentOrder()];
  // There are few ranks, so dealing the texts into piles is far faster than sorting them.
  const piles = new Map(),
    sorted = new Int32Array(texts.length);
  for (const text of texts) {
    const key = isScored(text) ? rank(text) : 2e6;
    (piles.get(key) ?? piles.set(key, []).get(key)).push(text);
  }
  let done = 0;
  for (const key of Int32Array.from(piles.keys()).sort()) {
    sorted.set(piles.get(key), done);
    done += piles.get(key).length;
  }
  return sorted;
}

function listTexts(selection) {
  Object.assign(list, { texts: inOrder(selection.texts), shown: PAGE_OF_TEXTS, opened: new Set() });
  byId("quotes").scrollTop = 0;
}

function drawQuotes() {
  const n = list.texts.length;
  byId("texts-title").textContent =
    n === data.size ? t("all_texts", { n }) : t("some_texts", { hits: n, n: data.size });
  byId("skip").textContent = t("skip", { n });
  put(
    byId("order"),
    orders().map((key) => el("option", { value: key }, t(`order.${key}`))),
  ).value = currentOrder();
  byId("download").disabled = !held || !n;
  if (!held) return put(byId("quotes"), note(t("loading")));
  const texts = [];
  for (const text of list.texts) if (held.slots[text] >= 0) texts.push(text);
  const shown = texts.slice(0, list.shown);
  const more = () => {
    list.shown += 5 * PAGE_OF_TEXTS;
    drawQuotes();
    byId("quotes").querySelectorAll("article > button")[shown.length]?.focus();
  };
  put(
    byId("quotes"),
    filters.words && byId("sample")
      ? el("p", { class: "notice" }, t("sample.search"))
      : texts.length < n && note(t("sample.held", { n: texts.length })),
    n === 0 && note(t("no_texts")),
    shown.map(quoteCard),
    shown.length < texts.length && [
      note(t("shown_of", { n: shown.length, total: texts.length })),
      el("button", { id: "more-texts", class: "solid", click: more }, t("show_more")),
    ],
  );
}
