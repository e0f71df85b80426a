// The chart of a share over time, as SVG that can stand alone, and so be saved as a picture.

const CHART = { left: 46, right: 14, top: 26, plot: 150, bars: 34, axis: 24, letter: 7 };
const CHART_HEIGHT = CHART.top + CHART.plot + CHART.bars + CHART.axis;
// The page's colours, and those of a picture, which has no style sheet.
const PAINTS = { soft: "#566070", line: "#e2e5ea", edge: "#c5cad3", card: "#fff", ink: "#1c2430" };
const TONES = ["#b84700", "#566070", "#006aa6"];

// Each row has a name, `hits` and a `size`. The line stops at a period with no text.
function chart(rows, width, label) {
  const { left, right, top, plot, bars, letter } = CHART,
    paint = (name) => `var(--${name}, ${PAINTS[name] ?? TONES[label]})`;
  const filled = rows.filter((row) => row.size),
    limits = (row) => interval(row.hits, row.size);
  // The interval of a period with few texts may run off the top, and does not flatten the rest.
  const sure = filled.filter((row) => row.size >= FEW_TEXTS || row.isChosen);
  const reach = (row) => Math.min(limits(row)[1], 1.2 * shareOf(row) + 0.01);
  const highest = Math.max(...(sure.length ? sure : filled).map(reach));
  const most = [0.02, 0.04, 0.06, 0.1, 0.2, 0.3, 0.4, 0.6, 0.8].find((own) => highest <= own) ?? 1;
  const step = (width - left - right) / rows.length,
    x = (code) => left + (code + 0.5) * step,
    y = (share) => top + plot * (1 - Math.min(share / most, 1));
  const text = (words, x, y, anchor, style = `fill: ${paint("soft")}`) =>
    svg("text", { x, y, "text-anchor": anchor, style }, words);
  const centred = (words, at) => {
    const half = (words.length * letter) / 2;
    return [Math.max(half, Math.min(at, width - half)), half];
  };
  const grid = [0, most / 2, most].map((share) => [
    svg("path", { d: `M${left} ${y(share)}H${width - right}`, style: `stroke: ${paint("line")}` }),
    text(percent(share), left - 6, y(share) + 4, "end"),
  ]);
  const runs = [];
  for (const row of filled) rows[row.code - 1]?.size ? runs.at(-1).push(row) : runs.push([row]);
  const lines = runs.map((run) => {
    const points = (own, share) => own.map((row) => `${x(row.code)},${y(share(row))}`);
    const wide =
      run.length > 1 ? run : [-0.15, 0.15].map((by) => ({ ...run[0], code: run[0].code + by }));
    const [lower, upper] = [0, 1].map((end) => points(wide, (row) => limits(row)[end]));
    const band = [...upper, ...lower.reverse()].join(" ");
    return [
      svg("polygon", { points: band, style: `fill: ${paint("tone")}; opacity: 0.14` }),
      svg("polyline", {
        points: points(run, shareOf).join(" "),
        style: `fill: none; stroke: ${paint("tone")}; stroke-width: 2; stroke-linejoin: round`,
      }),
    ];
  });
  const largest = Math.max(...filled.map((row) => row.size)),
    floor = top + plot + bars;
  const points = filled.map((row) => {
    const height = Math.max(1, ((bars - 10) * row.size) / largest),
      bar = { x: x(row.code) - 0.35 * step, y: floor - height, width: 0.7 * step, height };
    const style = `fill: ${paint(row.isPartial ? "card" : "tone")}; stroke: ${paint("tone")}`,
      r = row.isPartial ? 3.5 : Math.min(3, step / 3);
    return [
      svg("rect", { ...bar, style: `fill: ${paint("edge")}` }),
      svg("circle", { cx: x(row.code), cy: y(shareOf(row)), r, style }),
    ];
  });
  // Labels are placed in the order of their worth, each only where there is room left.
  const placed = (items, wordsOf, draw) => {
    const taken = [];
    return items.map((row) => {
      const [at, half] = centred(wordsOf(row), x(row.code));
      if (taken.some(([other, its]) => Math.abs(other - at) < half + its + 16)) return null;
      taken.push([at, half]);
      return draw(wordsOf(row), at, row);
    });
  };
  const chosen = filled.filter((row) => row.isChosen),
    first = [...(chosen.length === 1 ? chosen : []), filled.at(-1)];
  const halo = `stroke: ${paint("card")}; stroke-width: 3; stroke-linejoin: round; paint-order: stroke`;
  const values = placed(
    first,
    (row) => `${row.name}: ${percent(shareOf(row))}`,
    (words, at, row) =>
      text(words, at, y(shareOf(row)) - 10, "middle", `fill: ${paint("ink")}; ${halo}`),
  );
  const ticks = placed(
    [rows.at(-1), ...rows],
    (row) => row.name,
    (words, at) => text(words, at, floor + 16, "middle"),
  );
  return svg(
    "svg",
    {
      viewBox: `0 0 ${width} ${CHART_HEIGHT}`,
      style: "font: 12px system-ui, sans-serif",
      "aria-hidden": "true",
    },
    [grid, lines, points, values, ticks, text(t("column.texts"), left - 6, floor - 3, "end")],
  );
}

// Save a chart as a PNG file, under some lines of text.
async function savePicture(rows, label, titles) {
  const [width, scale, margin, line] = [760, 2, 16, 22],
    drawing = chart(rows, width, label);
  filled(drawing, { width, height: CHART_HEIGHT }, [...drawing.childNodes]);
  const image = el("img", {
    src: `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(drawing))}`,
  });
  await image.decode();
  const above = margin + line * titles.length;
  const canvas = el("canvas", {
    width: scale * (width + 2 * margin),
    height: scale * (above + CHART_HEIGHT + margin),
  });
  const pen = canvas.getContext("2d");
  pen.scale(scale, scale);
  pen.fillStyle = PAINTS.card;
  pen.fillRect(0, 0, canvas.width, canvas.height);
  titles.forEach((title, i) => {
    pen.font = `${i ? "12px" : "600 16px"} system-ui, sans-serif`;
    pen.fillStyle = i ? PAINTS.soft : PAINTS.ink;
    pen.fillText(title, margin, margin + 14 + line * i, width);
  });
  pen.drawImage(image, margin, above);
  canvas.toBlob((blob) => save(blob, "picture.name", "png"));
}
