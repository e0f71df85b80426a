// The table of topics, with the things that are most often said of each.

const OPINIONS_OF_EACH = 4,
  OPINIONS_OF_CHOSEN = 12;

function drawTopics(selection) {
  const counts = data.topics.map(() => [0, 0, 0]),
    uses = data.topics.map(() => new Map()); // the texts with each opinion, and the last of them
  const { firstMention, firstOpinion, mention_topic, mention_label } = codes;
  for (const text of selection.without("topic", "tone", "opinion")) {
    for (let i = firstMention[text]; i < firstMention[text + 1]; i++)
      counts[mention_topic[i]][mention_label[i]]++;
    for (let i = firstOpinion[text]; i < firstOpinion[text + 1]; i++) {
      const ofTopic = uses[codes.opinion_topic[i]],
        code = codes.opinion_code[i],
        use = ofTopic?.get(code);
      if (!use) ofTopic?.set(code, { code, texts: 1, last: text });
      else if (use.last !== text) (use.texts++, (use.last = text));
    }
  }
  const chips = (topic, tone, most) => {
    const buttons = [...uses[topic].values()]
      .filter(({ code }) => codes.code_label[code] === tone)
      .sort((a, b) => codes.code_vague[a.code] - codes.code_vague[b.code] || b.texts - a.texts)
      .slice(0, most)
      .map(({ code, texts }) => chip({ topic, tone, opinion: code }, data.opinions[code], texts));
    return buttons.length > 0 && el("p", { class: `chips ${LABELS[tone]}` }, buttons);
  };
  const costs = costsOf("topic", "topic", "tone", "opinion");
  const rows = offered("topic", data.topics).map((topic) => {
    const isChosen = filters.topic === topic;
    const detail = () =>
      isChosen
        ? [chips(topic, NEGATIVE, OPINIONS_OF_CHOSEN), chips(topic, POSITIVE, OPINIONS_OF_CHOSEN)]
        : [chips(topic, NEGATIVE, OPINIONS_OF_EACH)];
    const last = topic === data.overall;
    return {
      name: data.topics[topic],
      counts: counts[topic],
      pick: { topic, tone: null, opinion: null },
      cost: costs?.[topic],
      isChosen,
      detail,
      last,
    };
  });
  const options = {
    title: t("filter.topic"),
    costs,
    side: "tone",
    sort: data.cost ? "cost" : "negative",
    limit: 10,
    printsAll: false,
  };
  const overall = data.overall >= 0 && t("topics.overall", { name: data.topics[data.overall] });
  return [note(t("topics.note"), " ", overall), breakdown("topics", { ...options, rows })];
}
