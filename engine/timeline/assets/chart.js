// The zoomable chart: a lane for each category. Only what is in view is drawn.

const GUTTER = 104; // Pixels for the lanes' names.
const AXIS = 26;
const ROW = 19;
const LANE_PADDING = 4;
const MOST_ROWS = 18; // In all lanes together. What does not fit is counted in bubbles.
const BUBBLE = 44;
const LONG_LABEL = /^(.{30}).{2,}$/u;
const FEWEST_DAYS = 2;

class Chart {
  #element = byId("chart");
  #ruler = document.createElement("canvas").getContext("2d");
  #entries = [];
  #lanes;
  #selected = null;
  #whole;
  #view;
  #frame = 0;

  constructor(entries, noteDates, onSelect) {
    const drawn = entries.filter(Chart.#isDrawn);
    this.#lanes = Object.keys(CATEGORIES).filter((category) => drawn.some((entry) => entry.category === category));
    this.#ruler.font = `12px ${getComputedStyle(document.body).fontFamily}`;
    this.#whole = Chart.#extent(drawn);
    // An operation decades ago would squeeze the present illness into a few pixels, so the chart opens near the notes.
    const since = noteDates.length ? daysOf(noteDates[0])[0] - 120 : -Infinity;
    const recent = drawn.filter((entry) => entry.from >= since);
    this.#view = Chart.#extent(recent.length ? recent : drawn);
    byId("chart-card").hidden = !drawn.length;
    this.#listen(onSelect);
  }

  static #isDrawn(entry) {
    return Number.isFinite(entry.from) && Number.isFinite(entry.to);
  }

  // With room on the right for the last labels.
  static #extent(entries) {
    if (!entries.length) return [0, FEWEST_DAYS];
    const from = entries.reduce((least, entry) => Math.min(least, entry.from), Infinity);
    const to = entries.reduce((most, entry) => Math.max(most, entry.to), -Infinity);
    return [from - (to - from) * 0.03 - 0.5, to + (to - from) * 0.14 + 0.5];
  }

  show(entries) {
    this.#entries = entries.filter(Chart.#isDrawn).sort((one, other) => one.from - other.from);
    this.#draw();
  }

  select(entry) {
    this.#selected = entry;
    if (entry && Chart.#isDrawn(entry) && (entry.to < this.#view[0] || entry.from > this.#view[1])) this.#goTo(entry);
    this.#draw();
  }

  #goTo(entry) {
    const half = Math.max((this.#view[1] - this.#view[0]) / 2, entry.to - entry.from);
    const middle = (entry.from + entry.to) / 2;
    this.#setView(middle - half, middle + half);
  }

  #setView(from, to) {
    const shift = clamp((from + to) / 2, ...this.#whole) - (from + to) / 2;
    this.#view = [from + shift, to + shift];
    this.#frame ||= requestAnimationFrame(() => {
      this.#frame = 0;
      this.#draw();
    });
  }

  #zoom(factor, pivot) {
    const [from, to] = this.#view;
    const selected = this.#selected && (this.#selected.from + this.#selected.to) / 2;
    pivot ??= selected > from && selected < to ? selected : (from + to) / 2;
    const scale = clamp((to - from) * factor, FEWEST_DAYS, (this.#whole[1] - this.#whole[0]) * 4) / (to - from);
    this.#setView(pivot - (pivot - from) * scale, pivot + (to - pivot) * scale);
  }

  #pan(pixels) {
    const days = pixels / this.#pixelsPerDay;
    this.#setView(this.#view[0] + days, this.#view[1] + days);
  }

  get #pixelsPerDay() {
    return Math.max(this.#element.clientWidth - GUTTER, 1) / (this.#view[1] - this.#view[0]);
  }

  #listen(onSelect) {
    const element = this.#element;
    const keys = {
      "+": () => this.#zoom(0.5),
      "=": () => this.#zoom(0.5),
      "-": () => this.#zoom(2),
      0: () => this.#setView(...this.#whole),
      ArrowLeft: () => this.#pan(-120),
      ArrowRight: () => this.#pan(120),
    };
    element.onkeydown = (event) => {
      if (!keys[event.key] || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      keys[event.key]();
    };
    byId("zoom-in").onclick = keys["+"];
    byId("zoom-out").onclick = keys["-"];
    byId("zoom-all").onclick = keys[0];
    byId("earlier").onclick = () => this.#goTo(this.#entries.findLast((entry) => entry.to <= this.#view[0]));
    byId("later").onclick = () => this.#goTo(this.#entries.find((entry) => entry.from >= this.#view[1]));

    // A plain wheel is left to scroll the page or the notebook. A pinch arrives as Ctrl and the wheel.
    element.onwheel = (event) => {
      const zooms = event.ctrlKey || event.metaKey;
      if (!zooms && Math.abs(event.deltaX) <= Math.abs(event.deltaY)) return;
      event.preventDefault();
      const day = this.#view[0] + (event.clientX - element.getBoundingClientRect().left - GUTTER) / this.#pixelsPerDay;
      if (zooms) this.#zoom(Math.exp(clamp(event.deltaY, -50, 50) / 120), day);
      else this.#pan(event.deltaX);
    };

    let press = null;
    element.onpointerdown = (event) => {
      press = { x: event.clientX, held: event.target.closest(".mark, .bubble")?.entries, dragged: false };
      element.setPointerCapture(event.pointerId);
    };
    element.onpointermove = (event) => {
      if (!press || (!press.dragged && Math.abs(event.clientX - press.x) < 4)) return;
      this.#pan(press.x - event.clientX);
      press = { x: event.clientX, dragged: true };
    };
    element.onpointercancel = () => (press = null);
    element.onpointerup = () => {
      const held = press?.held;
      press = null;
      if (!held) return;
      // Zooming cannot part the events of one day, so the list takes over from the first of them.
      if (held[0].from === held.at(-1).from) onSelect(held[0]);
      else this.#setView(...Chart.#extent(held));
    };
    new ResizeObserver(() => this.#setView(...this.#view)).observe(document.documentElement);
  }

  #draw() {
    const [from, to] = this.#view;
    const width = this.#element.clientWidth;
    const scale = this.#pixelsPerDay;
    const x = (day) => clamp(GUTTER + (day - from) * scale, GUTTER - 10, width + 10);
    const inView = this.#entries.filter((entry) => entry.to > from && entry.from < to);
    const marks = [];
    const names = [];
    let top = AXIS;
    for (const { category, rows } of this.#sharedRows()) {
      const own = inView.filter((entry) => entry.category === category);
      marks.push(svg("g", { class: category }, ...this.#lane(own, rows, top + LANE_PADDING + ROW / 2, x)));
      names.push(
        svg("line", { class: "rule", x1: 0, x2: width, y1: top, y2: top }),
        svg("text", { class: `lane ${category}`, x: 14, y: top + LANE_PADDING + ROW / 2 }, CATEGORIES[category]),
      );
      top += rows * ROW + 2 * LANE_PADDING;
    }
    const gutter = svg("rect", { class: "gutter", width: GUTTER, height: top });
    this.#element.setAttribute("height", top);
    this.#element.replaceChildren(this.#band(x, top), ...this.#axis(x, top), ...marks, gutter, ...names);
    this.#offerMore("earlier", (count) => `‹ ${count} earlier`, (entry) => entry.to <= from);
    this.#offerMore("later", (count) => `${count} later ›`, (entry) => entry.from >= to);
  }

  // Spare rows go to the most crowded lanes. The view plays no part, so that lanes keep still when it moves.
  #sharedRows() {
    const lanes = this.#lanes
      .map((category) => ({ category, size: this.#entries.filter((entry) => entry.category === category).length }))
      .filter((lane) => lane.size)
      .map((lane) => ({ ...lane, rows: Math.min(lane.size, 2) }));
    const taken = lanes.reduce((sum, lane) => sum + lane.rows, 0);
    for (let spare = Math.min(MOST_ROWS, innerHeight / 52) - taken; spare >= 1; spare--) {
      const [crowded] = lanes.toSorted((one, other) => other.size / other.rows - one.size / one.rows);
      if (crowded && crowded.rows < crowded.size) crowded.rows++;
    }
    return lanes;
  }

  #offerMore(id, label, isBeyond) {
    const count = this.#entries.filter(isBeyond).length;
    Object.assign(byId(id), { hidden: !count, textContent: label(count) });
  }

  // The days on which the selected event can lie, even when they are open at one end.
  #band(x, height) {
    const entry = this.#selected;
    if (!entry || !(entry.from > -Infinity || entry.to < Infinity)) return "";
    const width = Math.max(x(entry.to) - x(entry.from), 2);
    return svg("rect", { class: "band", x: x(entry.from), width, y: AXIS, height: Math.max(height - AXIS, 0) });
  }

  // Each mark takes the first row with room. If some are left over, the last row counts them instead.
  #lane(entries, rows, top, x) {
    let { placed, spare } = this.#pack(entries, rows, x);
    if (spare.length) ({ placed, spare } = this.#pack(entries, rows - 1, x));
    const bubbles = [...Map.groupBy(spare, (entry) => Math.floor(this.#shape(entry, x).left / BUBBLE))]
      .sort(([one], [other]) => one - other)
      .map(([, held]) => ({ held, ...this.#shape(held[0], x) }));
    const y = top + (rows - 1) * ROW;
    let free = GUTTER;
    return [
      ...placed.map(({ entry, row }) => this.#mark(entry, top + row * ROW, x)),
      ...bubbles.map(({ held, left, end }, number) => {
        const hasRoom = held.length === 1 && left >= free && end <= (bubbles[number + 1]?.left ?? Infinity) - 12;
        const middle = Math.max(left + 5, free + 17);
        free = hasRoom ? end : middle + 21;
        return hasRoom ? this.#mark(held[0], y, x) : this.#bubble(held, middle, y);
      }),
    ];
  }

  #pack(entries, rows, x) {
    const taken = Array.from({ length: rows }, () => []);
    const placed = [];
    const spare = [];
    const first = entries.includes(this.#selected) ? [this.#selected] : [];
    for (const entry of [...first, ...entries.filter((entry) => entry !== this.#selected)]) {
      const { left, end } = this.#shape(entry, x);
      const row = taken.findIndex((spans) => spans.every((span) => end <= span.left || left >= span.end));
      if (row < 0) spare.push(entry);
      else {
        taken[row].push({ left, end });
        placed.push({ entry, row });
      }
    }
    return { placed, spare };
  }

  // A day is a dot, and anything vaguer is a bar. A bar that is long enough holds its own label.
  #shape(entry, x) {
    entry.label ??= entry.text.replace(LONG_LABEL, "$1…");
    entry.labelWidth ??= this.#ruler.measureText(entry.label).width;
    const isRange = !entry.date || entry.to - entry.from > 1;
    const left = Math.max(isRange ? x(entry.from) : x(entry.from + 0.5) - 5, GUTTER);
    const right = Math.max(isRange ? x(entry.to) : 0, left + (isRange ? 14 : 10));
    const label = right - left > entry.labelWidth + 14 ? left + 7 : right + 4;
    return { isRange, left, right, label, end: Math.max(right, label + entry.labelWidth) + 8 };
  }

  #mark(entry, y, x) {
    const { isRange, left, right, label, end } = this.#shape(entry, x);
    const shape = isRange
      ? svg("rect", { class: "range", x: left, width: right - left, y: y - 7.5, height: 15, rx: 3 })
      : svg("circle", { cx: left + 5, cy: y, r: 4.5 });
    const mark = svg(
      "g",
      { class: `mark ${entry.status}${entry === this.#selected ? " selected" : ""}` },
      svg("title", {}, `${entry.text}: ${entry.status}, ${entry.date ? written(entry.date) : boundsInWords(entry)}`),
      svg("rect", { class: "target", x: left - 3, width: end - left, y: y - ROW / 2, height: ROW, rx: 4 }),
      shape,
      svg("text", { x: label, y }, entry.label),
    );
    return Object.assign(mark, { entries: [entry] });
  }

  #bubble(entries, x, y) {
    const bubble = svg(
      "g",
      { class: "bubble" },
      svg("title", {}, entries.slice(0, 12).map((entry) => entry.text).join("\n")),
      svg("rect", { x: x - 17, width: 34, y: y - 7.5, height: 15, rx: 7.5 }),
      svg("text", { x, y }, `+${entries.length}`),
    );
    return Object.assign(bubble, { entries });
  }

  #axis(x, height) {
    return ticks(...this.#view, 84 / this.#pixelsPerDay).flatMap(([day, label]) => [
      svg("line", { class: "grid", x1: x(day), x2: x(day), y1: 6, y2: height }),
      x(day) + this.#ruler.measureText(label).width < this.#element.clientWidth
        ? svg("text", { class: "tick", x: x(day) + 5, y: AXIS / 2 }, label)
        : "",
    ]);
  }
}

// Round dates between two days, each with its label, at least `gap` days apart.
function ticks(from, to, gap) {
  const days = [1, 2, 7, 14].find((step) => step >= gap);
  const months = [1, 2, 3, 6, 12, 24, 60, 120, 240, 600, 1200].find((step) => step * 30 >= gap) ?? 12000;
  const found = [];
  if (days) {
    for (let day = Math.ceil(from / days) * days; day < to; day += days) found.push(day);
  } else {
    const year = new Date(from * DAY).getUTCFullYear();
    for (let month = Math.floor((year * 12) / months) * months; ; month += months) {
      const day = Date.UTC(year, month - year * 12, 1) / DAY;
      if (!(day < to)) break;
      if (day >= from) found.push(day);
    }
  }
  const length = days ? 10 : months < 12 ? 7 : 4;
  return found.map((day) => [day, written(new Date(day * DAY).toISOString().slice(0, length))]);
}
