// Hand a stored table to DataTables, which pages, sorts, filters and exports it.

const AT_ONCE = 5000; // a larger table waits for a click
const CHOICES = 30; // a column with no more distinct texts is filtered by ticking them
let library;

const loadLibrary = () => (library ??= (async () => {
  const code = await unpack(document.getElementById("library").textContent, "text/javascript").blob();
  return (await import(URL.createObjectURL(code))).jQuery;
})());

const inFull = (column, number) => (column.array === "Float32Array" ? Number(number.toPrecision(6)) : number);

// The library's own cleaning would drop parts of an id. This only keeps text from being read as a formula.
const forSpreadsheet = (cell) => (typeof cell === "string" ? cell.replace(/^[=+\-@\t\r]/, "'$&") : cell);

function definition(column, escape) {
  const shown = (number) => (column.style === "probability" ? number.toFixed(3)
    : String(Number.isInteger(number) ? number : Number(number.toPrecision(4))));
  const options = column.texts?.length <= CHOICES && column.texts.slice(1).sort().map((text) => ({ label: escape(text), value: text }));
  const filter = options ? { extend: "searchList", options } : column.texts ? "searchText" : "searchNumber";
  return {
    title: escape(column.heading),
    className: column.style,
    type: column.texts ? "string" : "num",
    orderSequence: column.texts ? ["asc", "desc"] : ["desc", "asc"],
    columnControl: ["order", [filter]],
    data(row, purpose) {
      const cell = column.at(row[0]);
      if (cell === null) return "";
      if (column.texts) return purpose === "export" || purpose === "sort" ? cell : escape(cell);
      return purpose === "display" ? shown(cell) : purpose === "export" ? inFull(column, cell) : cell;
    },
  };
}

// The rows with a cell that is exactly the query or, failing any, with each of its words in some cell.
function matching({ columns, rows }, query) {
  const marked = (sought, fits) => {
    const marks = new Uint8Array(rows);
    const hits = columns.filter((column) => {
      const word = column.style === "sequence" ? sought.replaceAll("t", "u") : sought;
      return column.mark(marks, (text) => fits(plain(text), word));
    });
    return hits.length ? marks : null;
  };
  const exact = marked(query, (text, sought) => text === sought);
  const every = exact ? [exact] : query.split(/\s+/).map((word) => marked(word, (text, part) => text.includes(part)));
  return (_text, _cells, row) => every.every((marks) => marks?.[row]);
}

async function enliven(stored) {
  const { box, columns, rows } = stored, live = box.querySelector(".live");
  box.setAttribute("aria-busy", "true");
  const [jQuery] = await Promise.all([loadLibrary(), ...columns.map((column) => column.load())]);
  const search = element("input", { type: "search", autocomplete: "off", placeholder: "Search this table", ariaLabel: "Search this table" });
  const exportOptions = {
    orthogonal: "export",
    format: { body: forSpreadsheet, header: (_title, at) => forSpreadsheet(columns[at].name) },
  };
  const headings = [...box.querySelectorAll(".excerpt th")].map(({ title }) => element("th", { title }));
  live.append(element("table", { className: "compact" }, element("thead", {}, element("tr", {}, headings))));
  stored.table = jQuery(live.lastChild).DataTable({
    data: Array.from({ length: rows }, (_, row) => [row]),
    columns: columns.map((column) => definition(column, jQuery.fn.dataTable.util.escapeHtml)),
    order: [],
    ordering: { indicators: false },
    autoWidth: false,
    orderClasses: false,
    lengthMenu: [10, 25, 100, 500],
    language: { entries: { _: "rows", 1: "row" }, zeroRecords: "No row matches" },
    layout: {
      topStart: search,
      topEnd: { buttons: [{ extend: "csvHtml5", text: "Download these rows", filename: "rnafate", bom: true, footer: false, exportOptions }] },
      bottomStart: ["info", "pageLength"],
    },
  });
  search.addEventListener("input", () => {
    const query = plain(search.value);
    stored.table.search(query && matching(stored, query)).draw();
  });
  box.classList.add("lively");
  box.removeAttribute("aria-busy");
}

const nearing = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) if (isIntersecting) target.querySelector(".excerpt button").click();
}, { rootMargin: "1000px" });

for (const stored of STORED) {
  const button = stored.box.querySelector(".excerpt button");
  button.hidden = false;
  button.addEventListener("click", () => {
    Object.assign(button, { disabled: true, textContent: "Unpacking…" });
    stored.ready = enliven(stored);
  });
  if (stored.rows <= AT_ONCE) nearing.observe(stored.box);
}

for (const figure of document.querySelectorAll("figure")) {
  figure.addEventListener("click", () => figure.classList.toggle("large"));
  figure.addEventListener("keydown", (event) => event.key === "Enter" && figure.click());
}
