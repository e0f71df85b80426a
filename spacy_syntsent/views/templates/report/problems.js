// The table of problems: in the order of the findings, or of their texts once a filter is set.

let problemsShown = 10;

function drawProblems(selection) {
  const texts = selection.without("opinion", "tone"),
    uses = new Int32Array(data.opinions.length),
    lasts = new Int32Array(data.opinions.length).fill(-1);
  const { firstOpinion, opinion_code, opinion_topic, code_vague } = codes,
    { topic } = filters;
  for (const text of texts) {
    for (let i = firstOpinion[text]; i < firstOpinion[text + 1]; i++) {
      const code = opinion_code[i];
      if (lasts[code] !== text && (topic == null || opinion_topic[i] === topic))
        (uses[code]++, (lasts[code] = text));
    }
  }
  const costs = costsOf("opinion", "opinion");
  const rows = Array.from(codes.problem_code, (code, i) => [code, codes.problem_topic[i]]).filter(
    ([code]) => uses[code],
  );
  if (!rows.length) return note(t("none_found"));
  if (!costs) rows.sort(([a], [b]) => code_vague[a] - code_vague[b] || uses[b] - uses[a]);
  const shown = rows.filter(([code], i) => i < problemsShown || code === filters.opinion);
  const row = ([code, ownTopic]) => {
    const pick = { opinion: code, tone: topic == null ? null : NEGATIVE },
      isChosen = code === filters.opinion;
    return el(
      "tr",
      { class: isChosen && "chosen" },
      el("th", { scope: "row" }, opens(pick, data.opinions[code], { "aria-current": isChosen })),
      el("td", { class: "left note" }, data.topics[topic ?? ownTopic]),
      el("td", {}, opensCount(pick, uses[code], { tabindex: -1 })),
      costs && el("td", {}, costText(costs[code])),
    );
  };
  const titles = ["problem", "filter.topic", "column.texts", costs && `column.${data.cost}`];
  const headings = titles.map(
    (key, i) => key && el("th", { scope: "col", class: i === 1 && "left" }, t(key)),
  );
  const more = () => ((problemsShown += 40), draw());
  return [
    note(t("problems.note")),
    el("table", {}, el("thead", {}, el("tr", {}, headings)), el("tbody", {}, shown.map(row))),
    shown.length < rows.length &&
      el("button", { id: "problems-more", class: "solid more", click: more }, t("show_more")),
  ];
}
