// The texts that the page holds, which may be a sample, with their terms. See quotes.py.

let held = null; // until they are decoded

async function loadTexts() {
  const [values, columns] = await unpack("text-data");
  const places = startsOf(columns.place).subarray(1);
  const slots = new Int32Array(data.size).fill(-1);
  places.forEach((text, slot) => (slots[text] = slot));
  const { firstMention, firstOpinion } = codes;
  held = {
    ...values,
    ...columns,
    places,
    slots,
    starts: startsOf(columns.length, 1),
    firstSentence: startsOf(columns.sentences),
    firstMark: startsOf(columns.marks),
    firstMention: startsOf(places.map((text) => codes.text_mentions[text])),
    firstOpinion: startsOf(
      places.map((i) => firstOpinion[firstMention[i + 1]] - firstOpinion[firstMention[i]]),
    ),
  };
}

function wordsOf(text) {
  const slot = held.slots[text];
  return slot < 0 ? "" : held.all.slice(held.starts[slot], held.starts[slot + 1] - 1);
}

function marksOf(text) {
  const slot = held.slots[text];
  let start = 0;
  return range(held.firstMark[slot], held.firstMark[slot + 1]).map((i) => {
    const [prior, steps] = held.accounts[held.mark_account[i]];
    start += held.mark_step[i];
    const value = (steps.at(-1)?.[2] ?? prior) / 100;
    const stop = start + held.mark_length[i];
    return {
      start: start - held.mark_lead[i],
      term: [start, stop],
      stop,
      prior,
      steps,
      value,
      share: held.mark_share[i],
    };
  });
}

// Where a text speaks of a topic, or says one thing of it, and the words that name the topic.
function placeOfMention(text, topic, said) {
  const slot = held.slots[text],
    first = codes.firstMention[text],
    mention = mentionOf(text, topic);
  const own = held.firstMention[slot] + mention - first;
  const start = held.mention_at[own] + held.name_step[own];
  let at = held.mention_at[own];
  if (said != null) {
    const place = placeIn(codes.opinion_code, codes.firstOpinion, mention, said) - codes.firstOpinion[first];
    at += held.opinion_step[held.firstOpinion[slot] + place];
  }
  return { at, name: { start, stop: start + held.name_length[own] } };
}

function sentenceAround(text, at) {
  const slot = held.slots[text];
  let start = 0;
  for (let i = held.firstSentence[slot]; i < held.firstSentence[slot + 1]; i++) {
    if (start + held.sentence_step[i] > at) return [start, start + held.sentence_step[i]];
    start += held.sentence_step[i];
  }
  return [start, held.length[slot]];
}
