"use strict";
// The page's tables are stored column by column, and a column is unpacked only once it is wanted.

function unpack(base64, type = "") {
  const text = atob(base64), bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream, { headers: { "Content-Type": type } });
}

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.flat().filter(Boolean));
  return made;
}

// For comparing what is typed with a cell: "ER membrane" is er_membrane.
const plain = (text) => text.toLowerCase().replaceAll("_", " ").trim();

class Column {
  constructor(script) {
    Object.assign(this, script.dataset, { script });
  }

  load() {
    return (this.loading ??= (async () => {
      const [cells, texts] = this.script.textContent.split(" ");
      this.cells = new window[this.array](await unpack(cells).arrayBuffer());
      if (texts) {
        this.texts = await unpack(texts).json();
        for (let row = 1; row < this.cells.length; row++) this.cells[row] += this.cells[row - 1];
      }
      return this;
    })());
  }

  // Text, a number, or null.
  at(row) {
    const cell = this.cells[row];
    return this.texts ? this.texts[cell] : Number.isNaN(cell) ? null : cell;
  }

  // Sets `marks` for the rows whose text passes the test, and says whether there is any.
  mark(marks, passes) {
    const passing = Uint8Array.from(this.texts ?? [], (text) => text !== null && passes(text));
    if (!passing.includes(1)) return false;
    for (let row = 0; row < marks.length; row++) marks[row] |= passing[this.cells[row]];
    return true;
  }
}

class Stored {
  constructor(box) {
    Object.assign(this, box.dataset, { box, rows: Number(box.dataset.rows) });
    this.columns = [...box.querySelectorAll("script")].map((script) => new Column(script));
  }

  // As objects, the rows in which the text of any of the named columns passes the test.
  async where(names, passes) {
    const marks = new Uint8Array(this.rows), found = [];
    for (const column of this.columns) if (names.includes(column.name)) (await column.load()).mark(marks, passes);
    for (let row = marks.indexOf(1); row >= 0; row = marks.indexOf(1, row + 1)) found.push(row);
    if (found.length) await Promise.all(this.columns.map((column) => column.load()));
    return found.map((row) => ({
      source: this.source,
      ...Object.fromEntries(this.columns.map((column) => [column.name, column.at(row)])),
    }));
  }
}

const STORED = [...document.querySelectorAll(".table")].map((box) => new Stored(box));
