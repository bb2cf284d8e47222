// What every view shares: reading the data, writing text, and drawing with the page's colours.

const root = document.documentElement;
const ARRAYS = { f4: Float32Array, f8: Float64Array, i4: Int32Array, u1: Uint8Array };

/** The JSON embedded in a section, with its packed arrays restored. */
function dataOf(section) {
  return JSON.parse(section.querySelector(":scope > script").textContent, unpack);
}

function unpack(_key, value) {
  if (!value?.packed) return value;
  if (value.packed === "steps") {
    const values = [];
    let total = 0;
    value.counts.forEach((count, run) => {
      for (let i = 0; i < count; i++) values.push((total += value.steps[run]));
    });
    return values;
  }
  const text = atob(value.bytes);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return new ARRAYS[value.packed](bytes.buffer);
}

/** An element. Strings among its children become text, never markup. */
function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function button(text, onclick) {
  return element("button", { type: "button", onclick }, text);
}

/** A labelled menu of [value, text] pairs, whose values are numbers. */
function menu(label, name, options, chosen, onChoose) {
  const items = options.map(([value, text]) => element("option", { value }, text));
  const select = element("select", { name }, ...items);
  select.value = chosen;
  select.onchange = () => onChoose(Number(select.value));
  return element("label", {}, label, select);
}

/** Text for a plotly label, which would otherwise read tags, entities and %{templates} in it. */
function plain(text, most = 40) {
  const letters = [...text];
  const fitted = letters.length > most ? `${letters.slice(0, most - 1).join("")}…` : text;
  return fitted.replace(/[&<>%$]/g, (sign) => `&#${sign.charCodeAt(0)};`);
}

const WHOLE = new Intl.NumberFormat("en-US", { maximumFractionDigits: 0 });
const whole = (value) => WHOLE.format(value);

function figure(value) {
  if (value === null || Number.isNaN(value)) return "–";
  const size = Math.abs(value);
  const decimals = size >= 100 ? 1 : size >= 0.01 || size === 0 ? 3 : 4;
  return (size >= 10000 ? whole(value) : value.toFixed(decimals)).replace("-", "−");
}

/** As text, since plotly would put a number of milliseconds in the reader's own zone. */
function utc(ms) {
  return new Date(ms)
    .toISOString()
    .replace("T", " ")
    .replace(/(:00)?\.000Z$|Z$/, "");
}

const range = (count) => Array.from({ length: count }, (_, index) => index);

/** One of the style sheet's colours, optionally see-through. */
function colour(name, opacity = 1) {
  const [light, dark] = getComputedStyle(root).getPropertyValue(`--${name}`).match(/#\w+/g);
  const hex = root.style.colorScheme === "dark" ? dark : light;
  const [red, green, blue] = [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16));
  return `rgba(${red},${green},${blue},${opacity})`;
}

function axis(title, settings = {}) {
  return {
    title: { text: title, standoff: 8, font: { size: 12 } },
    gridcolor: colour("line", 0.7),
    zerolinecolor: colour("hindsight", 0.6),
    linecolor: colour("line"),
    automargin: true,
    ...settings,
  };
}

function draw(card, traces, layout) {
  const look = {
    font: { family: getComputedStyle(card).fontFamily, size: 12, color: colour("muted") },
    paper_bgcolor: colour("card"),
    plot_bgcolor: colour("card"),
    margin: { l: 64, r: 8, t: 36, b: 48 }, // enough as a rule: to widen one, plotly draws twice
    showlegend: true,
    legend: { orientation: "h", x: 0, y: 1.01, yanchor: "bottom", traceorder: "normal" },
    hoverlabel: {
      bgcolor: colour("card"),
      bordercolor: colour("line"),
      font: { color: colour("ink") },
    },
    // On a phone, a drag over a chart should scroll the page.
    dragmode: matchMedia("(pointer: coarse)").matches ? false : "zoom",
  };
  const config = { responsive: true, displayModeBar: false, showTips: false };
  return Plotly.react(card.querySelector(".chart"), traces, { ...look, ...layout }, config);
}

/** By the `data-view` of a card: a function that sets the card up, and returns how to draw it. */
const VIEWS = {};
