// The texts that the page holds, which may be a sample, with their terms. See quotes.py.

let held = null; // until they are decoded

async function loadTexts() {
  const [values, columns] = await unpack("text-data");
  const places = startsOf(columns.place).subarray(1);
  const slots = new Int32Array(data.size).fill(-1);
  places.forEach((text, slot) => (slots[text] = slot));
  held = {
    ...values,
    ...columns,
    places,
    slots,
    starts: startsOf(columns.length, 1),
    firstSentence: startsOf(columns.sentences),
    firstMark: startsOf(columns.marks),
    firstMention: startsOf(places.map((text) => codes.text_mentions[text])),
    firstOpinion: startsOf(places.map((text) => codes.text_opinions[text])),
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
      isClause: !prior && Boolean(steps[0]?.[0].startsWith("context")),
      share: held.mark_share[i],
    };
  });
}

// Where a text speaks of a topic or holds an opinion, and the words that name the topic.
function placeOf(text, topic, opinion) {
  const slot = held.slots[text],
    place = {};
  if (topic != null) {
    const own = held.firstMention[slot] + mentionOf(text, topic) - codes.firstMention[text];
    const start = held.mention_at[own] + held.name_step[own];
    place.at = held.mention_at[own];
    place.name = { start, stop: start + held.name_length[own] };
  }
  if (opinion != null) {
    const own = opinionOf(text, opinion, topic) - codes.firstOpinion[text];
    place.at = held.opinion_at[held.firstOpinion[slot] + own];
  }
  return place;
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
