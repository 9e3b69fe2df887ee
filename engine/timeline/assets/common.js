// Names and helpers that the chart, the list and the reader share.

const DAY = 86400000;
const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");
const CATEGORIES = {
  PROBLEM: "Problem",
  TEST: "Test",
  TREATMENT: "Treatment",
  OCCURRENCE: "Occurrence",
  CLINICAL_DEPT: "Department",
  OTHER: "Event",
};
const STATUSES = { occurred: "Occurred", suspected: "Suspected", planned: "Planned" };

const byId = (id) => document.getElementById(id);
const clamp = (value, low, high) => Math.max(low, Math.min(high, value));
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

// Strings among the children become text nodes, so a note's text is never read as markup.
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children.filter(Boolean));
  return element;
}
const html = (tag, attributes, ...children) => filled(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  filled(document.createElementNS(byId("chart").namespaceURI, tag), attributes, children);

// Days since 1970 at the start of a year, month or day, and at the start of the next.
function daysOf(date) {
  const [year, month, day] = date.slice(0, 10).split("-").map(Number);
  const start = Date.UTC(year, (month ?? 1) - 1, day ?? 1);
  const end = day ? start + DAY : Date.UTC(year, month ?? 12, 1);
  return [start / DAY, end / DAY];
}

function written(date) {
  const [year, month, day] = date.slice(0, 10).split("-").map(Number);
  return [day, MONTHS[month - 1], year].filter(Boolean).join(" ") || date;
}

function boundsInWords({ earliest, latest }) {
  if (earliest && latest) return `between ${written(earliest)} and ${written(latest)}`;
  if (latest) return `on or before ${written(latest)}`;
  return earliest ? `on or after ${written(earliest)}` : "";
}
