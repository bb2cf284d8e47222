// Tables that sort, turn pages and save as CSV.

const PAGE_ROWS = 12;
const FORMATS = { whole, figure, exact: String, flag: (value) => String(Boolean(value)) };

function cellText(column, row) {
  const value = column.values[row];
  return column.labels ? column.labels[value] : FORMATS[column.kind](value);
}

/** Text that a spreadsheet will not take for a formula. */
function csvText(text) {
  const inert = /^\s*[=+\-@]|^[\t\r]/.test(text) ? `'${text}` : text;
  return `"${inert.replaceAll('"', '""')}"`;
}

function csvField(column, row) {
  if (column.labels) return csvText(cellText(column, row));
  if (column.kind === "flag") return cellText(column, row);
  return Number.isNaN(column.values[row]) ? "" : String(column.values[row]);
}

function saveCsv(fileName, columns, rows, constants) {
  const lines = [
    [...Object.keys(constants), ...columns.map((column) => column.name)].map(csvText),
    ...rows.map((row) => [
      ...Object.values(constants).map(csvText),
      ...columns.map((column) => csvField(column, row)),
    ]),
  ];
  // The byte order mark tells Excel that the names are UTF-8.
  const file = new Blob(["\ufeff", lines.join("\r\n"), "\r\n"], { type: "text/csv" });
  const link = element("a", { href: URL.createObjectURL(file), download: fileName });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Fill `host` with a table, and return the function that redraws it. */
function sortableTable(host, columns, { fileName, constants = {}, decorate }) {
  const rows = range(columns[0].values.length);
  const pages = Math.ceil(rows.length / PAGE_ROWS);
  let page = 0;

  const aligned = (column) => ({ className: column.labels ? "text" : "" });
  const heads = columns.map((column) => {
    const properties = { ...aligned(column), scope: "col", title: column.about ?? "" };
    const head = element(
      "th",
      properties,
      button(column.name, () => sortBy(column, head)),
    );
    return head;
  });
  const body = element("tbody");
  const position = element("span");
  const back = button("Previous", () => turnTo(page - 1));
  const on = button("Next", () => turnTo(page + 1));
  const save = button("Save as CSV", () => saveCsv(fileName, columns, rows, constants));
  save.className = "last";
  const table = element("table", {}, element("thead", {}, element("tr", {}, ...heads)), body);
  host.append(
    element("div", { className: "scroll" }, table),
    element("div", { className: "controls" }, ...(pages > 1 ? [back, on, position] : []), save),
  );

  function sortBy(column, head) {
    const rising = head.ariaSort ? head.ariaSort === "descending" : column.kind !== "figure";
    heads.forEach((other) => other.removeAttribute("aria-sort"));
    head.ariaSort = rising ? "ascending" : "descending";
    const { values } = column;
    const missing = (row) => Number.isNaN(values[row]);
    const sign = rising ? 1 : -1;
    rows.sort((a, b) => missing(a) - missing(b) || sign * (values[a] - values[b]) || a - b);
    turnTo(0);
  }

  function turnTo(wanted) {
    page = wanted;
    const first = page * PAGE_ROWS;
    const lines = rows.slice(first, first + PAGE_ROWS).map((row) => {
      const cells = columns.map((column) => element("td", aligned(column), cellText(column, row)));
      const line = element("tr", {}, ...cells);
      decorate(line, row);
      return line;
    });
    body.replaceChildren(...lines);
    position.textContent = `${whole(first + 1)} to ${whole(first + lines.length)} of ${whole(rows.length)}`;
    back.disabled = page === 0;
    on.disabled = page === pages - 1;
  }

  return () => turnTo(page);
}

VIEWS.family = (card, { family, strategy, instrument }) => {
  const listed = family.columns[0].values.length;
  const which =
    listed < family.points
      ? `${whole(listed)} of ${whole(family.points)} points: the best ranked, and the highest and lowest of each figure.`
      : "Every point, in sample.";
  card.querySelector(".note").textContent = `${which} Choose a heading to sort by it.`;
  return sortableTable(card.querySelector("[data-table]"), family.columns, {
    fileName: "family.csv",
    constants: { strategy, instrument },
    decorate: (line, row) => line.classList.toggle("marked", row === family.chosen),
  });
};

/** The table of a campaign's cells, in which a row opens its sheet. */
function overviewTable(section) {
  const { columns } = dataOf(section);
  const [numbers, verdicts] = columns;
  return sortableTable(section.querySelector("[data-table]"), columns, {
    fileName: "cells.csv",
    decorate(line, row) {
      const verdict = cellText(verdicts, row);
      line.cells[1].replaceChildren(element("span", { className: `badge ${verdict}` }, verdict));
      const sheet = document.getElementById(`cell-${numbers.values[row]}`);
      if (!sheet) return;
      const link = element("a", { href: `#${sheet.id}` }, cellText(numbers, row));
      line.cells[0].replaceChildren(link);
      line.className = sheet.hidden ? "opens" : "opens marked";
      line.onclick = () => (location.hash = sheet.id);
    },
  });
}
