// Words and numbers in the page's language, as phrases.py writes them.

function t(key, values = {}) {
  const forms = data.phrases[key].split("|");
  return forms
    .at(values.n === 1 ? 0 : -1)
    .replace(/\{(\w+)\}/g, (_, name) =>
      typeof values[name] === "number" ? number(values[name]) : values[name],
    );
}

function number(value, decimals = 0) {
  const [thousands, point] = data.phrases.separators;
  const [whole, rest] = value.toFixed(decimals).split(".");
  return whole.replace(/\B(?=(\d{3})+$)/g, thousands) + (rest ? point + rest : "");
}

function signed(value, decimals = 2) {
  const sign = Number(value.toFixed(decimals)) ? (value < 0 ? "−" : "+") : "";
  return sign + number(Math.abs(value), decimals);
}

function percent(share) {
  const isFine = (share > 0 && share < 0.01) || (share > 0.99 && share < 1);
  return t("percent", { value: number(100 * share, isFine ? 1 : 0) });
}

const isoDate = (day) => new Date(day * 864e5).toISOString().slice(0, 10);

function dateName(day) {
  const [year, month, own] = isoDate(day).split("-");
  return `${Number(own)} ${t("months").split(" ")[month - 1]} ${year}`;
}

const labelName = (label) => t(`label.${LABELS[label]}`);
