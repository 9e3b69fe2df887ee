// Joins the filters, the chart, the list and the reader.

const { notes, entries } = JSON.parse(byId("data").textContent);
entries.forEach((entry, number) => {
  const [first, last] = entry.date ? [entry.date, entry.date] : [entry.earliest, entry.latest];
  entry.number = number;
  entry.from = first ? daysOf(first)[0] : -Infinity;
  entry.to = last ? daysOf(last)[1] : Infinity;
  if (!Object.hasOwn(CATEGORIES, entry.category)) entry.category = "OTHER";
});

const chart = new Chart(entries, notes.map((note) => note.date).filter(Boolean), select);
const list = new EventList(select);
const reader = new Reader(notes, entries, select);

function select(entry, source = entry.sources[0]) {
  chart.select(entry);
  reader.select(entry, source);
  list.select(entry);
}

function addFilters(id, field, names) {
  for (const [value, name] of Object.entries(names)) {
    const count = entries.filter((entry) => entry[field] === value).length;
    if (!count) continue;
    const box = html("input", { type: "checkbox", checked: "", value });
    const dot = html("span", { class: "dot" });
    byId(id).append(html("label", { class: `chip ${value}` }, box, dot, name, html("small", {}, `${count}`)));
  }
}

function applyFilters() {
  const ticked = new Set([...byId("filters").querySelectorAll(":checked")].map((box) => box.value));
  const sought = byId("search").value.trim().toLowerCase();
  const shown = entries.filter(
    (entry) => ticked.has(entry.category) && ticked.has(entry.status) && entry.text.toLowerCase().includes(sought),
  );
  const part = shown.length < entries.length ? `${shown.length.toLocaleString("en")} of ` : "";
  const undated = shown.filter((entry) => !entry.date).length;
  byId("summary").textContent =
    `${part}${counted(entries.length, "event")} from ${counted(notes.length, "note")}` +
    (undated ? `, ${undated.toLocaleString("en")} with no date` : "");
  chart.show(shown);
  list.show(shown);
}

addFilters("categories", "category", CATEGORIES);
addFilters("statuses", "status", STATUSES);
byId("filters").oninput = applyFilters;
applyFilters();
