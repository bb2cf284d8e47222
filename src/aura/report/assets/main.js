// Shows one sheet at a time, and draws its cards from the top down.

const sheets = [...document.querySelectorAll(".sheet")];
const overview = document.getElementById("overview");
const redrawOverview = overview && overviewTable(overview);
const drawers = new Map();
let latestShowing = 0;

function drawersOf(sheet) {
  if (!drawers.has(sheet)) {
    const data = dataOf(sheet);
    const cards = [...sheet.querySelectorAll("[data-view]")];
    drawers.set(
      sheet,
      cards.map((card) => VIEWS[card.dataset.view](card, data)),
    );
  }
  return drawers.get(sheet);
}

/** `data-drawn` on the root names the sheet, once all of it is drawn. */
async function show() {
  const showing = ++latestShowing;
  const sheet = sheets.find((one) => `#${one.id}` === location.hash) ?? sheets[0];
  delete root.dataset.drawn;
  sheets.forEach((one) => (one.hidden = one !== sheet));
  redrawOverview?.();
  for (const redraw of drawersOf(sheet)) {
    await new Promise((resume) => setTimeout(resume)); // so that the page can paint and scroll
    if (showing !== latestShowing) return;
    await redraw();
  }
  root.dataset.drawn = sheet.id;
}

function setTheme(dark) {
  root.style.colorScheme = dark ? "dark" : "light";
  show();
}

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
prefersDark.onchange = () => setTheme(prefersDark.matches);
document.getElementById("theme").onclick = () => setTheme(root.style.colorScheme !== "dark");
addEventListener("hashchange", show);
setTheme(prefersDark.matches);
