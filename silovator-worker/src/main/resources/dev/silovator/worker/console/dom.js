// Builds the page from nodes, never from markup, so that text stays text.
export const $ = selector => document.querySelector(selector);

export function fill(element, attributes, children) {
  Object.entries(attributes).forEach(([name, value]) => element.setAttribute(name, value));
  element.append(...children.flat().filter(child => child));
  return element;
}

export const h = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);

/** Replaces only the cells that changed, so that a refresh takes away neither focus nor a click. */
export function syncRows(body, rows) {
  const old = new Map([...body.children].map(row => [row.dataset.id, row]));
  rows.forEach((row, index) => {
    const kept = old.get(row.dataset.id) ?? row;
    [...row.children].forEach((cell, column) => {
      const signature = cell.outerHTML;
      if (kept !== row && kept.children[column].signature !== signature) kept.children[column].replaceWith(cell);
      cell.signature = signature;
    });
    if (body.children[index] !== kept) body.insertBefore(kept, body.children[index] ?? null);
  });
  [...body.children].slice(rows.length).forEach(row => row.remove());
}

export const number = value => value.toLocaleString('en', { maximumFractionDigits: value < 10 ? 1 : 0 });

export const count = (value, noun) => `${number(value)} ${noun}${value === 1 ? '' : 's'}`;

export const bytes = value => (value < 1e6 ? `${Math.ceil(value / 1e3)} kB` : `${number(value / 1e6)} MB`);

export function time(millis) {
  if (millis < 1000) return `${Math.round(millis)} ms`;
  return millis < 120_000 ? `${number(millis / 1000)} s` : `${number(millis / 60_000)} min`;
}

export const clock = instant => new Date(instant).toLocaleTimeString('en-GB');
