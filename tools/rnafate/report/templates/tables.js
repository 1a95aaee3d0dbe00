"use strict";
// A column is its distinct values in sorted order and, for each row, a place among them (0: missing).
// So sorting compares no text, and a search reads each distinct text once. Only one page is ever in the DOM.

async function unpack(base64) {
  const text = atob(base64), bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));
}

async function readColumn(script, style) {
  const [values, steps] = await Promise.all(script.textContent.split(" ").map(unpack));
  const Places = { 1: Uint8Array, 2: Uint16Array, 4: Uint32Array }[script.dataset.bytes];
  const places = new Places(await steps.arrayBuffer());
  for (let row = 1; row < places.length; row++) places[row] += places[row - 1];
  return { style, places, values: await values.json() };
}

// A counting sort: stable, with missing cells last in both directions.
function sortedRows({ places, values }, descending) {
  const size = values.length, rank = (place) => (place === 0 ? size : descending ? size - place : place);
  const next = new Uint32Array(size + 2), rows = new Uint32Array(places.length);
  for (let row = 0; row < places.length; row++) next[rank(places[row]) + 1]++;
  for (let at = 1; at < next.length; at++) next[at] += next[at - 1];
  for (let row = 0; row < places.length; row++) rows[next[rank(places[row])]++] = row;
  return rows;
}

// The rows in which every word is found in some text column.
function matchingRows(columns, rows, query) {
  for (const word of query.toLowerCase().split(/\s+/).filter(Boolean)) {
    const found = new Uint8Array(columns[0].places.length);
    for (const column of columns.filter(({ style }) => style === "text" || style === "sequence")) {
      const sought = column.style === "sequence" ? word.replaceAll("t", "u") : word, { places } = column;
      column.lowered ??= column.values.map((value) => value.toLowerCase());
      const holds = new Uint8Array(column.lowered.length);
      column.lowered.forEach((value, at) => (holds[at] = value.includes(sought)));
      for (let row = 0; row < places.length; row++) found[row] |= holds[places[row]];
    }
    rows = rows.filter((row) => found[row]);
  }
  return rows;
}

function shade(box) {
  for (const cell of box.querySelectorAll("td.probability")) {
    cell.style.setProperty("--share", Number(cell.textContent) || 0);
  }
}

function enliven(box) {
  const headings = [...box.querySelectorAll("th")], search = box.querySelector("input");
  const [back, forward] = box.querySelectorAll("[data-move]"), perPage = Number(box.dataset.page);
  let loading, columns, order, shown, first = 0;

  // A table is unpacked only once somebody uses it, so that a large page opens at once.
  const load = () => (loading ??= (async () => {
    const scripts = box.querySelectorAll("script");
    columns = await Promise.all(headings.map((heading, at) => readColumn(scripts[at], heading.className)));
    shown = order = new Uint32Array(Number(box.dataset.rows)).map((_, row) => row);
  })());

  function draw() {
    const body = box.querySelector("tbody"), last = Math.min(first + perPage, shown.length);
    body.replaceChildren();
    for (const row of shown.subarray(first, last)) {
      const line = body.insertRow();
      for (const { style, values, places } of columns) {
        Object.assign(line.insertCell(), { className: style, textContent: values[places[row]] });
      }
    }
    const [from, to, total] = [first + 1, last, shown.length].map((number) => number.toLocaleString("en"));
    box.querySelector("output").value = shown.length ? `${from}–${to} of ${total}` : "No row matches";
    back.disabled = first === 0;
    forward.disabled = last === shown.length;
    shade(box);
  }

  const on = (element, event, change) => element.addEventListener(event, async () => {
    box.setAttribute("aria-busy", "true");
    await load();
    change();
    draw();
    box.removeAttribute("aria-busy");
  });
  const select = () => { shown = matchingRows(columns, order, search.value); first = 0; };

  search.addEventListener("focus", load);
  on(search, "input", select);
  on(back, "click", () => { first = Math.max(first - perPage, 0); });
  on(forward, "click", () => { if (first + perPage < shown.length) first += perPage; });
  headings.forEach((heading, at) => on(heading, "click", () => {
    const now = heading.getAttribute("aria-sort"), numeric = heading.matches(".number, .probability");
    const descending = now ? now === "ascending" : numeric;
    for (const other of headings) other.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", descending ? "descending" : "ascending");
    order = sortedRows(columns[at], descending);
    select();
  }));
  shade(box);
}

document.querySelectorAll(".table").forEach(enliven);
