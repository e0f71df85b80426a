// Build elements. A string always becomes a text node, so users' text is never read as markup.

const byId = (id) => document.getElementById(id);

function el(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value != null && value !== false) element.setAttribute(name, value);
  }
  return put(element, children);
}

function put(element, ...children) {
  element.replaceChildren();
  for (const child of children.flat(Infinity)) if (child) element.append(child);
  return element;
}

const note = (...children) => el("p", { class: "note" }, children);

// A button that sets these filters. One that is null is cleared.
function opens(filters, content, attributes = {}) {
  return el("button", { "data-pick": JSON.stringify(filters), ...attributes }, content);
}

const opensCount = (filters, n, attributes) =>
  n ? opens(filters, number(n), attributes) : el("span", { class: "nought" }, "0");

function save(blob, name, extension) {
  const file = `${data.name.replace(/\.\w+$/, "")}-${t(name)}.${extension}`;
  const link = el("a", { href: URL.createObjectURL(blob), download: file });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

const chip = (filters, words, n) => opens(filters, [`${words} `, el("b", {}, number(n))]);
