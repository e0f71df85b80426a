// The filters that are set. They are kept in the page's address, so Back undoes a choice.

let filters = {};

// For each filter that takes a code, its title and the name of each code.
function choices() {
  const named = (labels) => labels.map(labelName),
    sides = [NEGATIVE, NEUTRAL, POSITIVE];
  const found = {
    topic: [t("filter.topic"), data.topics],
    tone: [t("filter.tone"), named(sides)],
    opinion: [t("filter.opinion"), data.opinions],
    label: [t("filter.label"), named([...sides, UNSCORED])],
    bin: [t("polarity"), range(0, BINS).map(binName)],
    word: [t("filter.word"), data.words.map(([, form]) => form)],
  };
  data.groups.forEach(({ title, names }, i) => (found[`group${i}`] = [title, names]));
  if (data.periods)
    for (const key of ["from", "to"]) found[key] = [t(`filter.${key}`), data.periods.names];
  if (data.ratings) found.rated = [data.ratings.title, sides.map(ratedName)];
  return found;
}

function binName(bin) {
  const [from, to] = [bin > 10 ? -5 : -4, bin < 10 ? 5 : 4].map((step) => 10 * (bin - 10) + step);
  return t("range", {
    from: signed(Math.max(from, -100) / 100),
    to: signed(Math.min(to, 100) / 100),
  });
}

function ratedName(label) {
  const own = data.ratings.names.filter((_, code) => data.ratings.classes[code] === label);
  const listed = own.length > 2 ? t("range", { from: own[0], to: own.at(-1) }) : own.join(", ");
  return listed && listed !== labelName(label)
    ? `${labelName(label)} (${listed})`
    : labelName(label);
}

// The filters after some changes, without those that no longer make sense.
function changed(before, changes) {
  const next = { ...before, ...changes };
  if (next.topic == null) next.tone = null;
  if (next.tone != null && codes.code_label[next.opinion] !== next.tone) next.opinion = null;
  // The texts that disagree most are one list, and no order for those that follow.
  if (next.order === "disagree" && !("order" in changes)) next.order = null;
  if ("unit" in changes && !("from" in changes || "to" in changes)) next.from = next.to = null;
  next.unit ||= null;
  useTimeline(next.unit ?? 0);
  if (data.periods) {
    const [own, other] = "to" in changes ? ["to", "from"] : ["from", "to"];
    const isAside = (key) => next[key] >= data.periods.count;
    // "No date" lies in no range of periods, and a range cannot end before it starts.
    if (isAside(own)) next[other] = next[own];
    else if (isAside(other)) next[other] = null;
    else if (next.from > (next.to ?? Infinity)) next[other] = next[own];
  }
  return Object.fromEntries(
    Object.entries(next).filter(([, value]) => value != null && value !== ""),
  );
}

function readAddress() {
  const address = new URLSearchParams(location.hash.slice(1)),
    found = { unit: address.get("unit") === "1" && data.timelines[1] ? 1 : 0 };
  useTimeline(found.unit);
  const known = choices();
  for (const [key, value] of address) {
    if (key === "words" || (key === "order" && orders().includes(value))) found[key] = value;
    else if (Object.hasOwn(known, key) && /^\d+$/.test(value) && value < known[key][1].length)
      found[key] = Number(value);
  }
  return changed({}, found);
}

function writeAddress(isNewStep) {
  try {
    history[isNewStep ? "pushState" : "replaceState"](null, "", `#${new URLSearchParams(filters)}`);
  } catch {
    // A preview in a sandbox may not have a history, and works without one.
  }
}
