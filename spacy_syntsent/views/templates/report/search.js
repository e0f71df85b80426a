// Find words in the texts, in any letter case and with or without accents.

const VARIANTS = {
  a: "aáàâäã",
  e: "eéèêë",
  i: "iíìîï",
  o: "oóòôöõ",
  u: "uúùûü",
  c: "cç",
  "'": "'’",
};
const LETTER = /[\p{L}\p{N}]/u;

// A pattern for each word, or each phrase in quotes.
function patternsOf(query) {
  const parts =
    query
      .normalize("NFC")
      .toLowerCase()
      .match(/["“][^"“”]+["”]|[^\s"“”]+/g) ?? [];
  const phrases = parts.map((part) => part.replace(/["“”]/g, "").trim().replace(/\s+/g, " "));
  return phrases
    .filter(Boolean)
    .map((phrase) => new RegExp([...phrase].map(classOf).join(""), "gi"));
}

function classOf(char) {
  const variants = Object.values(VARIANTS).find((own) => own.includes(char));
  if (variants) return `[${variants}]`;
  return char === " " ? "[ \\t]+" : char.replace(/[\\^$.*+?()[\]{}|]/, "\\$&");
}

// The next match that starts a word: "bed" finds "beds", and not "robbed".
function nextMatch(pattern, words, from) {
  pattern.lastIndex = from;
  for (let match; (match = pattern.exec(words)); pattern.lastIndex = match.index + 1) {
    const isInside = match.index && LETTER.test(words[match.index - 1]) && LETTER.test(match[0][0]);
    if (!isInside) return { start: match.index, stop: pattern.lastIndex };
  }
  return null;
}

function matchesIn(words, query) {
  const found = [];
  for (const pattern of patternsOf(query)) {
    for (let at = 0, match; (match = nextMatch(pattern, words, at)); at = match.stop)
      found.push(match);
  }
  return found;
}

let lastSearch = {};

// A flag for each text that has every word, or the whole query as its id.
// One that the page does not hold has none.
function search(query) {
  const flags = new Uint8Array(data.size);
  if (!held) return flags;
  if (lastSearch.query === query) return lastSearch.flags;
  const patterns = patternsOf(query),
    hits = new Int32Array(held.places.length);
  for (const pattern of patterns) {
    let slot = 0;
    for (let match; (match = nextMatch(pattern, held.all, held.starts[slot])); hits[slot++]++) {
      while (held.starts[slot + 1] <= match.start) slot++;
    }
  }
  hits.forEach((count, slot) => (flags[held.places[slot]] = count === patterns.length));
  const id = query.toLowerCase();
  held.ids.forEach((own, slot) => own.toLowerCase() === id && (flags[held.places[slot]] = 1));
  lastSearch = { query, flags };
  return flags;
}
