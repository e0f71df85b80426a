// The codes of every text and mention of the file. tally.py describes the columns.

const LABELS = ["negative", "neutral", "positive", "unscored"];
const [NEGATIVE, NEUTRAL, POSITIVE, UNSCORED] = LABELS.keys();
const SHOWN_LABELS = [POSITIVE, NEUTRAL, NEGATIVE];
const BINS = 21; // of polarities, each a tenth wide, with 0 in the middle of one

let data, codes;

async function loadCounts() {
  [data, codes] = await unpack("count-data");
  data.size = codes.text_label.length;
  codes.row = startsOf(codes.text_row_step).subarray(1);
  codes.firstMention = startsOf(codes.text_mentions);
  codes.firstOpinion = startsOf(codes.text_opinions);
  codes.firstWord = startsOf(codes.text_words);
  codes.bin = codes.text_polarity.map((polarity, i) =>
    codes.text_label[i] === UNSCORED
      ? -1
      : 10 + Math.sign(polarity) * Math.round(Math.abs(polarity) / 10),
  );
  if (data.ratings) codes.rated = codes.rating.map((code) => data.ratings.classes[code] ?? -1);
  for (const timeline of data.timelines) {
    const { names } = timeline;
    timeline.count = names.length;
    timeline.undated = names.push(t("no_date")) - 1;
    timeline.stray = names.push(t("stray_date")) - 1;
  }
  useTimeline(0);
}

// Choose the periods that the page counts by, such as weeks or months.
function useTimeline(unit) {
  data.periods = data.timelines[unit];
  codes.period = codes[`period${unit}`];
}

// The place of a text's opinion with some code, under a topic if one is given, or -1.
function opinionOf(text, code, topic) {
  const { firstOpinion, opinion_code, opinion_topic } = codes;
  for (let i = firstOpinion[text]; i < firstOpinion[text + 1]; i++)
    if (opinion_code[i] === code && (topic == null || opinion_topic[i] === topic)) return i;
  return -1;
}

// The place of a text's mention of a topic, or -1.
function mentionOf(text, topic) {
  return placeIn(codes.mention_topic, codes.firstMention, text, topic);
}

function placeIn(items, firsts, owner, value) {
  for (let i = firsts[owner]; i < firsts[owner + 1]; i++) if (items[i] === value) return i;
  return -1;
}

// Wilson's 95% interval for a share.
function interval(hits, total) {
  const z = 1.96,
    share = hits / total,
    spread = (z * z) / total;
  const centre = (share + spread / 2) / (1 + spread);
  const half = (z * Math.sqrt((share * (1 - share)) / total + spread / (4 * total))) / (1 + spread);
  return [Math.max(centre - half, 0), Math.min(centre + half, 1)];
}
