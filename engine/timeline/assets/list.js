// The events in date order. Only the rows in view exist, so that thousands scroll smoothly.

const LIST_ROW = 30; // Pixels, as in page.css.

class EventList {
  #element = byId("list");
  #rows = html("div", { role: "presentation" });
  #entries = [];
  #selected = null;

  constructor(onSelect) {
    const element = this.#element;
    element.append(this.#rows);
    element.onscroll = () => this.#draw();
    element.onclick = ({ target }) => {
      const entry = target.closest(".row")?.entry;
      if (entry) onSelect(entry);
    };
    element.onkeydown = (event) => {
      const page = Math.floor(element.clientHeight / LIST_ROW);
      const step = { ArrowDown: 1, ArrowUp: -1, PageDown: page, PageUp: -page, Home: -Infinity, End: Infinity }[event.key];
      if (!step || !this.#entries.length) return;
      event.preventDefault();
      onSelect(this.#entries[clamp(this.#entries.indexOf(this.#selected) + step, 0, this.#entries.length - 1)]);
    };
    new ResizeObserver(() => this.#draw()).observe(element);
  }

  show(entries) {
    this.#entries = entries;
    this.#rows.style.height = `${entries.length * LIST_ROW}px`;
    this.select(this.#selected);
  }

  select(entry) {
    this.#selected = entry;
    const element = this.#element;
    const top = Math.max(this.#entries.indexOf(entry), 0) * LIST_ROW;
    element.scrollTop = clamp(element.scrollTop, top + LIST_ROW - element.clientHeight, top);
    this.#draw();
  }

  #draw() {
    const element = this.#element;
    const first = Math.floor(element.scrollTop / LIST_ROW);
    const shown = this.#entries.slice(first, first + Math.ceil(element.clientHeight / LIST_ROW) + 1);
    const rows = shown.map((entry, offset) => this.#row(entry, first + offset, offset === 0));
    this.#rows.replaceChildren(...(this.#entries.length ? rows : [html("p", { class: "empty" }, "No events to show.")]));
    element.setAttribute("aria-activedescendant", shown.includes(this.#selected) ? `event-${this.#selected.number}` : "");
  }

  #row(entry, place, isTop) {
    const newDate = isTop || this.#entries[place - 1].date !== entry.date;
    const row = html(
      "div",
      {
        id: `event-${entry.number}`,
        class: `row ${entry.category} ${entry.status}${newDate ? " new-date" : ""}`,
        role: "option",
        "aria-selected": entry === this.#selected,
        "aria-posinset": place + 1,
        "aria-setsize": this.#entries.length,
      },
      html("span", { class: "date" }, entry.date ? written(entry.date) : "No date"),
      html("span", { class: "dot", role: "img", "aria-label": CATEGORIES[entry.category] }),
      html("span", { class: "text" }, entry.text),
      entry.status !== "occurred" && html("span", { class: "tag" }, entry.status),
      entry.sources.length > 1 && html("span", { class: "muted" }, counted(entry.sources.length, "mention")),
    );
    row.style.top = `${place * LIST_ROW}px`;
    return Object.assign(row, { entry });
  }
}
