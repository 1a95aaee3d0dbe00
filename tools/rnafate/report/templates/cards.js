// Look a gene up in all the tables, and draw its card. The address holds the query, so Back works.

const cards = document.getElementById("cards"), lookup = document.querySelector("#lookup input");
const PLACES = { ...JSON.parse(cards.dataset.places), er: "ER", mixed: "no clear preference" };
const IDS = ["id", "transcript_id"], NAMES = [...IDS, "gene_id", "gene_name"];
const MOST_GENES = 5, MOST_SUGGESTIONS = 12, INTRON_WIDTH = 150;

const worded = (name) => (Object.hasOwn(PLACES, name) ? PLACES[name] : name.replaceAll("_", " "));
const idOf = (row) => row.id ?? row.transcript_id;
const geneOf = (row) => row.gene_id ?? row.gene_name ?? idOf(row);
const linkTo = (name) => element("a", { href: `#find=${encodeURIComponent(name)}` }, name);
const fixed = (number, digits = 2) => number?.toFixed(digits) ?? "not known";

async function rowsOf(roles, names, passes) {
  const tables = STORED.filter(({ role }) => roles.includes(role));
  return (await Promise.all(tables.map((table) => table.where(names, passes)))).flat();
}
const transcripts = (names, passes) => rowsOf(["isoforms", "predictions", "causes", "changes", "removed"], names, passes);

// Exons as [first base, last base], and each intron's place as the tables give it.
function structureOf({ place, exon_steps, cds_from, cds_to }) {
  const [, chrom, first, strand] = place.match(/^(.*):(\d+)-\d+:(.)$/), exons = [];
  let at = Number(first);
  exon_steps.split(" ").map(Number).forEach((length, step) => {
    if (step % 2 === 0) exons.push([at, at + length - 1]);
    at += length;
  });
  const introns = exons.slice(1).map(([start], left) => `${chrom}:${exons[left][1] + 1}-${start - 1}`);
  return { exons, introns, strand, cds: cds_from ? [cds_from, cds_to] : null };
}

// From a base to a share of the width. What no isoform has as an exon is shortened.
function scaleOf(structures) {
  const exons = structures.flatMap((one) => one.exons).sort((one, other) => one[0] - other[0]), gaps = [];
  let reach = exons[0][0];
  for (const [start, end] of exons) {
    if (start - reach > INTRON_WIDTH) gaps.push([reach, start - reach - INTRON_WIDTH]);
    reach = Math.max(reach, end + 1);
  }
  const shortened = (base) => gaps.reduce((at, [from, cut]) => (base > from ? at - cut : at), base - exons[0][0]);
  return (base) => (100 * shortened(base)) / shortened(reach);
}

function drawing({ exons, introns, cds }, scale, verdicts, mended) {
  const part = (className, start, end, title) => {
    const bar = element("span", { className, title });
    Object.assign(bar.style, { left: `${scale(start)}%`, width: `${scale(end + 1) - scale(start)}%` });
    return bar;
  };
  const lines = introns.map((place, left) => {
    const verdict = verdicts.get(place), kind = mended.has(place) ? "mended" : verdict?.call === "artifact" ? "doubted" : "";
    const said = mended.has(place) ? "mended" : verdict ? `${verdict.call ?? verdict.status}, score ${fixed(verdict.score, 3)}` : "not scored";
    return part(`intron ${kind}`, exons[left][1] + 1, exons[left + 1][0] - 1, `${place}: ${said}`);
  });
  const boxes = exons.map(([start, end]) => part("exon", start, end, `exon ${start}-${end}`));
  const coding = exons.filter(([start, end]) => cds && end >= cds[0] && start <= cds[1])
    .map(([start, end]) => part("cds", Math.max(start, cds[0]), Math.min(end, cds[1]), "CDS"));
  return element("div", { className: "isoform" }, lines, boxes, coding);
}

function placeInWords(row) {
  if (row.status !== "ok") return `not scored: ${worded(row.status ?? "no status")}`;
  if (row.caution) return `no place given: ${worded(row.caution)}`;
  const names = Object.keys(row), probabilities = names.filter((name) => name.startsWith("p_"));
  const shown = row.location ? probabilities.filter((name) => name === "p_nuclear" || row[name] >= 0.5) : probabilities;
  const numbers = row.location ? [] : names.filter((name) => `${name}_low` in row);
  const figures = [...shown.map((name) => `p(${worded(name.slice(2))}) ${fixed(row[name])}`), ...numbers.map((name) => `${name} ${fixed(row[name])}`)];
  return [row.location ?? row.call].filter(Boolean).map(worded).concat(figures).join(" · ");
}

const changeInWords = (row) => ({
  moved: `Mended: the intron ${row.place} was moved to ${row.new_place}.`,
  flipped: "Mended: it was moved to the other strand.",
  merged: `It then matched ${row.merged_into}, and was merged with it.`,
  cds_removed: "It lost a CDS that no longer held.",
})[row.change] ?? `The intron ${row.place} could not be corrected.`;

function intronTable(scores) {
  const cells = (tag, texts) => element("tr", {}, texts.map((text) => element(tag, {}, text)));
  const rows = scores.map((row) => cells("td", [row.place, fixed(row.score, 3), row.call ?? row.status, row.reason, row.action, row.alternative]));
  const doubted = scores.filter((row) => row.call === "artifact").length;
  return element("details", { open: doubted > 0 },
    element("summary", {}, `Introns scored: ${scores.length}; called artifacts: ${doubted}`),
    element("div", { className: "scroll" }, element("table", {}, cells("th", ["place", "score", "call", "reason", "action", "corrected to"]), rows)));
}

async function card(gene, sought) {
  const members = await transcripts(NAMES, (name) => name === gene);
  const ids = new Set(members.filter((row) => geneOf(row) === gene || idOf(row) === gene).map(idOf));
  const [isoforms, predictions, causes, changes, removed] = await Promise.all(
    ["isoforms", "predictions", "causes", "changes", "removed"].map((role) => rowsOf([role], IDS, (id) => ids.has(id))));
  const contrasts = await rowsOf(["contrasts"], ["gene_id"], (name) => name === gene);
  const structures = new Map(isoforms.map((row) => [row.id, structureOf(row)]));
  const unstranded = (place) => place?.replace(/:[-+.]$/, "");
  const places = new Set([...structures.values()].flatMap((one) => one.introns).concat([...changes, ...removed].map((row) => unstranded(row.place))));
  const scores = places.size ? await rowsOf(["scores"], ["place"], (place) => places.has(place.slice(0, -2))) : [];
  const verdicts = new Map(scores.map((row) => [unstranded(row.place), row]));
  const scale = structures.size && scaleOf([...structures.values()]), several = new Set(predictions.map((row) => row.source)).size > 1;

  const items = [...ids].sort((one, other) => sought.has(other) - sought.has(one)).map((id) => {
    const own = (rows) => rows.filter((row) => idOf(row) === id), structure = structures.get(id);
    const mended = new Set(own(changes).filter((row) => row.change === "moved").map((row) => unstranded(row.new_place)));
    const reasons = own(causes).map((row) => [
      row.toward && `Toward the ${worded(row.label)}: ${row.toward}.`, row.away && `Away from ${row.toward ? "it" : `the ${worded(row.label)}`}: ${row.away}.`,
    ].filter(Boolean).join(" "));
    const fates = own(removed).map((row) => `Removed for the intron ${row.place}${row.reason ? ` (${row.reason})` : ""}.`);
    const answers = own(predictions).map((row) => element("span", { className: "answer" }, (several ? `${row.source}: ` : "") + placeInWords(row)));
    return element("li", { className: sought.has(id) ? "sought" : "" },
      element("p", {}, element("strong", {}, id), answers),
      structure && drawing(structure, scale, verdicts, mended),
      [...own(changes).map(changeInWords), ...fates, ...reasons].map((text) => element("p", { className: "about" }, text)));
  });
  const symbol = members.find((row) => row.gene_name)?.gene_name, strands = new Set([...structures.values()].map((one) => one.strand));
  const differences = contrasts.filter((row) => row.label === "nuclear" || row.higher_probability >= 0.5).map((row) => element("p", {},
    `For the ${worded(row.label)}, ${row.higher} (${fixed(row.higher_probability)}) is above ${row.lower} (${fixed(row.lower_probability)})`,
    row.differs_by ? `. What differs: ${row.differs_by}.` : "."));
  return element("article", { className: "card" },
    element("h3", {}, symbol ?? gene, symbol && symbol !== gene && element("span", { className: "source" }, gene)),
    structures.size && element("p", { className: "about" },
      `Strand ${[...strands].join(" and ")}, with the genome running left to right. Long introns are shortened, and a tall box is CDS. A red intron is called an artifact, and a green one was mended.`),
    differences, element("ul", {}, items), scores.length && intronTable(scores));
}

async function answer(query) {
  const sought = plain(query), unversioned = (name) => name.replace(/^(transcript:|gene:|rna-|gene-)/, "")
    .replace(/^((?:ens[a-z]*|[nx][mr] )\d+)\.\d+$/, "$1");
  const bare = unversioned(sought), found = await transcripts(NAMES, (name) => unversioned(plain(name)) === bare);
  if (found.length) {
    const genes = [...new Set(found.map(geneOf))], ids = new Set(found.map(idOf).filter((id) => unversioned(plain(id)) === bare));
    const named = genes.filter((gene) => !ids.has(gene)), shown = named.length ? named : genes;
    const more = shown.length > MOST_GENES && element("article", {}, "Also: ", shown.slice(MOST_GENES).flatMap((gene) => [linkTo(gene), " "]));
    return [...await Promise.all(shown.slice(0, MOST_GENES).map((gene) => card(gene, ids))), more];
  }
  const near = new Set();
  await transcripts(NAMES, (name) => void (near.size < MOST_SUGGESTIONS && plain(name).includes(sought) && near.add(name)));
  return [element("article", {}, `No gene or transcript is named “${query}”. `,
    near.size ? ["Some that hold those letters: ", ...[...near].flatMap((name) => [linkTo(name), " "])] : "Symbols are known only if the annotation has them.")];
}

const asked = () => new URLSearchParams(location.hash.slice(1)).get("find")?.trim() ?? "";

async function show() {
  const query = (lookup.value = asked());
  cards.setAttribute("aria-busy", "true");
  const shown = query ? await answer(query) : [];
  if (query !== asked()) return;
  cards.replaceChildren(...shown.filter(Boolean));
  cards.removeAttribute("aria-busy");
}

if (lookup) {
  lookup.form.addEventListener("submit", (event) => {
    event.preventDefault();
    location.hash = `find=${encodeURIComponent(lookup.value.trim())}`;
  });
  addEventListener("hashchange", show);
  addEventListener("pageshow", show);
}
