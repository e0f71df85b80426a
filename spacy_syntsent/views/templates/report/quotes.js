// One text, as a quote that opens onto the whole of it and the account of its score.

const LONGEST_QUOTE = 300; // characters
const LEAST_MARKED = 0.1; // a weaker term is in the account, and is not highlighted

// The part of a text that bears on the filters, and the words to pick out in it.
function focusOf(text) {
  const words = wordsOf(text);
  const matches = matchesIn(
    words,
    filters.words ?? (filters.word == null ? "" : `"${data.words[filters.word][1]}"`),
  );
  const { at = matches[0]?.start, name } = placeOf(text, filters.topic, filters.opinion);
  const [start, stop] = at == null ? [0, words.length] : sentenceAround(text, at);
  return { words, matches, name, at: at ?? 0, start, stop };
}

function shortened({ words, at, start, stop }) {
  if (words.length <= LONGEST_QUOTE / 2) return [0, words.length];
  let from = Math.max(start, Math.min(at - LONGEST_QUOTE / 2, stop - LONGEST_QUOTE));
  let to = Math.min(stop, from + LONGEST_QUOTE);
  if (from > start) from += words.slice(from, at).indexOf(" ") + 1;
  if (to < stop && words.lastIndexOf(" ", to) > at) to = words.lastIndexOf(" ", to);
  return [from, from + words.slice(from, to).trimEnd().length];
}

function quoteCard(text) {
  const focus = focusOf(text),
    marks = marksOf(text),
    label = codes.text_label[text],
    isOpen = list.opened.has(text);
  const [from, to] = isOpen ? [0, focus.words.length] : shortened(focus);
  const isCut = from > 0 || to < focus.words.length;
  const toggle = () => {
    list.opened[isOpen ? "delete" : "add"](text);
    const next = quoteCard(text);
    card.replaceWith(next);
    next.querySelector("button")?.focus();
  };
  const badge = (own, ...words) => el("span", { class: `badge ${LABELS[own]}` }, words.join(" "));
  const tone = filters.topic != null && codes.mention_label[mentionOf(text, filters.topic)];
  const score = label === UNSCORED ? [] : [signed(codes.text_polarity[text] / 100)];
  const card = el(
    "article",
    {},
    el(
      "p",
      { class: "badges" },
      tone !== false && badge(tone, `${data.topics[filters.topic]}:`, labelName(tone)),
      badge(label, ...(tone === false ? [] : [t("whole_text")]), labelName(label), ...score),
      codes.rating?.[text] >= 0 &&
        el(
          "span",
          { class: "badge" },
          `${data.ratings.title}: ${data.ratings.names[codes.rating[text]]}`,
        ),
    ),
    el(
      "blockquote",
      {},
      from > 0 && "… ",
      marked(focus, marks, from, to),
      to < focus.words.length && "\u00a0…",
      !focus.words && t("empty_text"),
    ),
    el("cite", {}, sourceOf(text).join(" · ")),
    (isOpen || isCut || label !== UNSCORED) &&
      el(
        "button",
        { "aria-expanded": String(isOpen), click: toggle },
        t(isOpen ? "close" : isCut ? "open.whole" : "open.why"),
      ),
    isOpen && label !== UNSCORED && account(focus.words, marks),
  );
  return card;
}

function sourceOf(text) {
  const id = held.ids[held.slots[text]];
  return [
    t("row", { row: String(codes.row[text]) }),
    id && `${data.idColumn} ${id}`,
    ...data.groups.map(({ names }, i) => names[codes[`group${i}`][text]]),
    data.periods && codes.period[text] !== data.periods.undated && dateName(codes.day[text]),
  ].filter(Boolean);
}

// The text from one place to another, cut wherever a term, the topic's name or a match has an end.
// A word's own mark shows through that of a clause, which the polarity tagger has read as a whole.
function marked({ words, matches, name }, marks, from, to) {
  const isInside = (span) => span && span.stop > from && span.start < to;
  const [terms, found, names] = [
    marks.filter((mark) => Math.abs(mark.value) >= LEAST_MARKED),
    matches,
    [name],
  ].map((spans) => spans.filter(isInside));
  const ends = [...terms, ...found, ...names]
    .flatMap(({ start, stop }) => [start, stop])
    .filter((at) => at > from && at < to);
  const cuts = [...new Set([from, to, ...ends])].sort((a, b) => a - b);
  return cuts.slice(1).map((stop, i) => {
    const covers = (span) => span.start <= cuts[i] && stop <= span.stop,
      term = terms.find((own) => covers(own) && !own.isClause) ?? terms.find(covers);
    let piece = words.slice(cuts[i], stop);
    if (found.some(covers)) piece = el("u", {}, piece);
    if (names.some(covers)) piece = el("b", {}, piece);
    if (!term) return piece;
    const kind = `${sideOf(term.value)}${term.isClause ? " clause" : ""}`;
    return el("mark", { class: kind, title: signed(term.value) }, piece);
  });
}

const sideOf = (value) => LABELS[1 + Math.sign(value)];

// Every term, the rules that changed it, and its share. The shares add up to the polarity.
function account(words, marks) {
  if (!marks.length) return note(t("no_terms"));
  const step = ([rule, trigger, after]) => {
    const [name, meaning] = held.rules[rule];
    return el(
      "small",
      {},
      `→ ${signed(after / 100)} `,
      el("b", {}, name),
      trigger && ` “${trigger}”`,
      meaning && `: ${meaning}`,
    );
  };
  const share = (value) => el("td", { class: `toned ${sideOf(value)}` }, signed(value / 1000, 3));
  const row = (mark) =>
    el(
      "tr",
      {},
      el(
        "td",
        {},
        mark.isClause
          ? t("account.clause", { words: words.slice(...mark.term) })
          : [el("b", {}, words.slice(...mark.term)), ` ${signed(mark.prior / 100)}`],
        mark.steps.map(step),
      ),
      share(mark.share),
    );
  return el(
    "table",
    { class: "account" },
    el(
      "thead",
      {},
      el(
        "tr",
        {},
        ["account.term", "share"].map((key) => el("th", { scope: "col" }, t(key))),
      ),
    ),
    el("tbody", {}, marks.map(row)),
    el(
      "tfoot",
      {},
      el(
        "tr",
        {},
        el("th", { scope: "row" }, t("account.sum")),
        share(sum(marks.map((mark) => mark.share))),
      ),
    ),
  );
}
