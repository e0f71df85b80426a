// The table of topics, with the things that are most often said of each.

const SAID_OF_EACH = 4,
  SAID_OF_CHOSEN = 12;

function drawTopics(selection) {
  const counts = data.topics.map(() => [0, 0, 0]),
    uses = new Int32Array(data.opinions.length);
  const { firstMention, firstOpinion, mention_topic, mention_label, opinion_code } = codes;
  for (const text of selection.without("topic", "tone", "said")) {
    const first = firstMention[text],
      stop = firstMention[text + 1];
    for (let i = first; i < stop; i++) counts[mention_topic[i]][mention_label[i]]++;
    for (let i = firstOpinion[first]; i < firstOpinion[stop]; i++) uses[opinion_code[i]]++;
  }
  const said = data.topics.map(() => [[], [], []]);
  uses.forEach(
    (count, code) => count && said[codes.code_topic[code]][codes.code_label[code]].push(code),
  );
  const chips = (topic, tone, most) => {
    const commonest = said[topic][tone].sort((a, b) => uses[b] - uses[a]).slice(0, most);
    const buttons = commonest.map((code) =>
      chip({ topic, tone, said: code }, data.opinions[code], uses[code]),
    );
    return buttons.length > 0 && el("p", { class: `chips ${LABELS[tone]}` }, buttons);
  };
  const rows = offered("topic", data.topics).map((topic) => {
    const isChosen = filters.topic === topic;
    const detail = () =>
      isChosen
        ? [chips(topic, NEGATIVE, SAID_OF_CHOSEN), chips(topic, POSITIVE, SAID_OF_CHOSEN)]
        : [chips(topic, NEGATIVE, SAID_OF_EACH)];
    const last = topic === data.overall;
    return {
      name: data.topics[topic],
      counts: counts[topic],
      pick: { topic, tone: null, said: null },
      isChosen,
      detail,
      last,
    };
  });
  const options = {
    title: t("filter.topic"),
    totalTitle: t("column.mentions"),
    side: "tone",
    sort: "negative",
    limit: 10,
    printsAll: false,
  };
  const overall = data.overall >= 0 && t("topics.overall", { name: data.topics[data.overall] });
  return [note(t("topics.note"), " ", overall), breakdown("topics", { ...options, rows })];
}
