// The selected event: the reason for its date, its sources, and its sentence within the note.

const LEFT_OUT = { negated: "Negated", conditional: "Conditional", other_person: "Someone else's" };
const MOST_MARKS = 1500; // In a huge note, only this many mentions around the selected one are marked.

class Reader {
  #notes;
  #mentions; // For each note, in text order.

  constructor(notes, entries, onSelect) {
    this.#notes = notes;
    this.#mentions = notes.map((note) => note.leftOut.map(([begin, end, why]) => ({ span: [begin, end], why })));
    for (const entry of entries) {
      for (const source of entry.sources) this.#mentions[source.note].push(Object.assign(source, { entry }));
    }
    for (const mentions of this.#mentions) mentions.sort((one, other) => one.span[0] - other.span[0]);
    notes.forEach((_, number) => byId("notes").append(html("option", { value: number }, this.#nameOf(number))));
    byId("notes").onchange = ({ target }) => this.#showNote(Number(target.value));
    byId("note").onclick = ({ target }) => {
      if (target.source?.entry && getSelection().isCollapsed) onSelect(target.source.entry, target.source);
    };
    byId("detail").append(html("p", { class: "muted" }, "Choose an event to see its sentence and why it has its date."));
    this.#showNote(0);
  }

  #nameOf(number) {
    const { id, date } = this.#notes[number];
    return date ? `${id}, ${written(date)}` : id;
  }

  select(entry, source) {
    const buttons = entry.sources.map((each) => {
      const copied = each.copiedFrom === null ? "" : ` (copied from ${this.#notes[each.copiedFrom].id})`;
      const status = each.status === entry.status || copied ? "" : ` (${each.status})`;
      const button = html("button", { "aria-pressed": each === source }, this.#nameOf(each.note) + copied + status);
      button.onclick = () => {
        for (const other of buttons) other.setAttribute("aria-pressed", other === button);
        this.#showNote(each.note, each);
      };
      return button;
    });
    const facts = [CATEGORIES[entry.category], entry.status, entry.cui].filter(Boolean).join(" · ");
    const sources = html("div", { id: "sources", role: "group", "aria-label": "Sources" });
    for (const button of buttons) sources.append(button);
    byId("detail").replaceChildren(
      html("h2", { class: entry.category }, entry.text, html("span", { class: "muted" }, facts)),
      html("p", { id: "reason" }, html("b", {}, entry.date ? written(entry.date) : "No date"), reasonFor(entry)),
      sources,
    );
    this.#showNote(source.note, source);
  }

  #showNote(number, source) {
    // Offsets count code points, and a string's own indices do not.
    const characters = (this.#notes[number].characters ??= [...this.#notes[number].text]);
    const all = this.#mentions[number];
    const first = Math.max(all.indexOf(source) - MOST_MARKS / 2, 0);
    const mentions = all.slice(first, first + MOST_MARKS);
    const sentence = source && trimmed(characters, ...source.sentence);
    const spans = [...mentions.map((mention) => mention.span), sentence, source?.time].filter(Boolean);
    const cuts = [...new Set([0, characters.length, ...spans.flat()])].sort((one, other) => one - other);

    const element = byId("note");
    const highlight = html("mark", { id: "sentence" });
    element.replaceChildren();
    let next = 0;
    let open = [];
    cuts.slice(0, -1).forEach((begin, place) => {
      while (next < mentions.length && mentions[next].span[0] <= begin) open.push(mentions[next++]);
      open = open.filter((mention) => mention.span[1] > begin);
      const within = (span) => span && span[0] <= begin && begin < span[1];
      const text = characters.slice(begin, cuts[place + 1]).join("");
      const mention = open.includes(source) ? source : open.at(-1);
      const piece = marked(text, mention, mention === source, within(source?.time));
      if (begin === sentence?.[0]) element.append(highlight);
      (within(sentence) ? highlight : element).append(piece);
    });
    byId("notes").value = number;
    // scrollIntoView would also move the notebook around the page.
    const chosen = element.querySelector(".chosen");
    element.scrollTop = chosen ? chosen.offsetTop - element.clientHeight / 2 + 20 : 0;
  }
}

function marked(text, mention, isChosen, isTime) {
  if (isTime && !isChosen) return html("span", { class: "time", title: "The time that dates it" }, text);
  if (!mention) return text;
  const attributes = mention.entry
    ? { class: `mention ${mention.entry.category}${isChosen ? " chosen" : ""}` }
    : { class: "left-out", title: `${LEFT_OUT[mention.why]}, so not on the timeline` };
  return Object.assign(html("span", attributes, text), { source: mention });
}

function trimmed(characters, begin, end) {
  while (end > begin && !characters[end - 1].trim()) end--;
  return [begin, end];
}

function reasonFor(entry) {
  if (!entry.date) return boundsInWords(entry) ? `: ${boundsInWords(entry)}.` : ": the notes do not settle one.";
  const confidence = entry.date_confidence ? ` Confidence ${entry.date_confidence.toFixed(2)}.` : "";
  return `: ${entry.date_basis ?? "given with the input"}.${confidence}`;
}
