// The trade inspector. Across the chart run the bars' numbers, so closed markets leave no gaps.

const FEW_TRADES = 20; // with more in view, the markers shrink and only one stop is drawn
const price = (value) => String(Number(value.toPrecision(Math.abs(value) < 1e5 ? 7 : 8)));

/** The candles between two bar numbers, merged so that few enough are in view. */
function candlesIn(candles, [from, to]) {
  const size = Math.ceil((to - from) / candles.inView);
  const merged = [];
  candles.row.forEach((row, at) => {
    const end = candles.row[at + 1] ?? candles.bars;
    if (end <= from || row >= to) return;
    const group = Math.floor((row - from) / size);
    const [open, high, low, close] = ["open", "high", "low", "close"].map(
      (part) => candles.base + candles[part][at],
    );
    if (merged.at(-1)?.group !== group)
      merged.push({ group, row, time: candles.time[at], open, high, low });
    const last = merged.at(-1);
    Object.assign(last, {
      end,
      close,
      high: Math.max(last.high, high),
      low: Math.min(last.low, low),
    });
  });
  return merged;
}

const middleOf = (candle) => (candle.row + candle.end - 1) / 2;

function candleTrace(merged) {
  const parts = ["open", "high", "low", "close"];
  const look = (name) => ({
    line: { color: colour(name, 0.75), width: 1 },
    fillcolor: colour(name, 0.45),
  });
  const describe = (candle) => {
    const bars = candle.end - candle.row;
    const prices = parts.map((part) => `${part} ${price(candle[part])}`);
    return [utc(candle.time) + (bars > 1 ? `, ${whole(bars)} bars` : ""), ...prices].join("<br>");
  };
  return {
    type: "candlestick",
    x: merged.map(middleOf),
    ...Object.fromEntries(parts.map((part) => [part, merged.map((candle) => candle[part])])),
    increasing: look("gain"),
    decreasing: look("loss"),
    text: merged.map(describe),
    hoverinfo: "text",
    showlegend: false,
  };
}

function tradeTraces(trades, shown, current) {
  const few = shown.length <= FEW_TRADES;
  const marks = (name, which, end, symbol, fill) => ({
    name,
    x: which.map((at) => trades[`${end}Row`][at]),
    y: which.map((at) => trades[end][at]),
    customdata: which,
    text: which.map(
      (at) => `Trade ${whole(trades.number[at])}: ${end} at ${price(trades[end][at])}`,
    ),
    hoverinfo: "text",
    mode: "markers",
    marker: {
      symbol,
      color: colour(fill),
      size: which.map((at) => (at === current ? 18 : few ? 13 : 8)),
      opacity: which.map((at) => (at === current ? 1 : 0.6)),
      line: { color: colour("card"), width: 1 },
    },
  });
  const segments = (name, which, from, to, reach, line) => ({
    name,
    x: which.flatMap((at) => [trades.entryRow[at] - reach, trades.exitRow[at] + reach, null]),
    y: which.flatMap((at) => [trades[from][at], trades[to][at], null]),
    mode: "lines",
    line,
    hoverinfo: "skip",
  });
  const held = shown.filter((at) => at === current);
  return [
    {
      ...segments("", held, "entry", "exit", 0, {
        color: colour("accent"),
        width: 1.5,
        dash: "dot",
      }),
      showlegend: false,
    },
    marks("Exit", shown, "exit", "x", "ink"),
    marks(
      "Long",
      shown.filter((at) => trades.long[at]),
      "entry",
      "triangle-up",
      "accent",
    ),
    marks(
      "Short",
      shown.filter((at) => !trades.long[at]),
      "entry",
      "triangle-down",
      "accent",
    ),
    segments("First stop", few ? shown : held, "stop", "stop", 0.5, {
      color: colour("caution"),
      width: 2,
    }),
  ];
}

function tradeSentence(data, trades, at) {
  const result = trades.result[at];
  const outcome = `${result > 0 ? "+" : ""}${figure(result)} ${data.unit}`;
  return [
    element("span", { className: `badge ${result > 0 ? "passed" : "rejected"}` }, outcome),
    ` ${trades.long[at] ? "Long" : "Short"} from ${price(trades.entry[at])} on ${utc(trades.entry_ms[at])},`,
    ` first stop ${price(trades.stop[at])}. Out at ${price(trades.exit[at])} on ${utc(trades.exit_ms[at])},`,
    ` by ${data.candles.reasons[trades.reason[at]]}.`,
    trades.ambiguous[at] ? " The stop and the target lay in one bar, so the stop was taken." : "",
  ];
}

VIEWS.candles = (card, data) => {
  const { candles } = data;
  const lists = candles.lists.filter((list) => list.total > 0);
  const everything = [0, candles.bars];
  let [trades, current, span, listening] = [lists.at(-1), 0, everything, false];

  const number = element("input", { type: "number", name: "trade", min: 1 });
  const total = element("span");
  const back = button("Previous", () => open(current - 1));
  const on = button("Next", () => open(current + 1));
  /** The listed trade for which `measure` is least. */
  const least = (measure) =>
    range(trades.number.length).reduce((a, b) => (measure(b) < measure(a) ? b : a));
  number.onchange = () => open(least((at) => Math.abs(trades.number[at] - number.value)));

  function select(at) {
    current = at;
    span = [trades.firstRow[at], trades.stopRow[at]];
    Object.assign(number, { value: trades.number[at], max: trades.total });
    total.textContent = `of ${whole(trades.total)}`;
    back.disabled = at === 0;
    on.disabled = at === trades.number.length - 1;
    card.querySelector(".trade").replaceChildren(...tradeSentence(data, trades, at));
    const listed = trades.number.length;
    const some = `This page holds ${whole(listed)} of these trades: the best, the worst and a spread of the rest. `;
    card.querySelector(".note").textContent =
      `${listed < trades.total ? some : ""}Prices are before costs. Drag to zoom, or choose a marker to open its trade.`;
  }

  function open(at) {
    select(at);
    redraw();
  }

  function zoom([from, to]) {
    const first = Math.min(Math.max(Math.floor(from), 0), candles.bars - 1);
    span = [first, Math.min(Math.max(Math.ceil(to), first + 1), candles.bars)];
    redraw();
  }

  function listen(chart) {
    listening = true;
    chart.on(
      "plotly_click",
      ({ points: [point] }) => point.customdata === undefined || open(point.customdata),
    );
    chart.on("plotly_doubleclick", () => setTimeout(zoom, 0, everything));
    chart.on("plotly_relayout", (change) => {
      if ("xaxis.range[0]" in change) zoom([change["xaxis.range[0]"], change["xaxis.range[1]"]]);
    });
  }

  async function redraw() {
    const merged = candlesIn(candles, span);
    const inView = (at) => trades.exitRow[at] >= span[0] && trades.entryRow[at] < span[1];
    const marks = trades
      ? tradeTraces(trades, range(trades.number.length).filter(inView), current)
      : [];
    const every = Math.ceil(merged.length / Math.max(2, Math.floor(card.clientWidth / 160)));
    const ticks = merged.filter((_, at) => at % every === Math.floor(every / 2));
    const chart = await draw(card, [candleTrace(merged), ...marks], {
      xaxis: axis("", {
        range: [merged[0].row - 1, merged.at(-1).end],
        tickvals: ticks.map(middleOf),
        ticktext: ticks.map((candle) => utc(candle.time)),
        rangeslider: { visible: false },
        zeroline: false,
      }),
      yaxis: axis("", { fixedrange: true, zeroline: false, exponentformat: "none" }),
      hovermode: "closest",
    });
    if (!listening) listen(chart);
  }

  if (!trades) {
    card.querySelector(".note").textContent =
      "There were no trades. These are the bars of the window.";
    return redraw;
  }
  const chooseList = (at) => {
    trades = lists[at];
    open(0);
  };
  const labels = lists.map((list, at) => [at, list.label]);
  card.querySelector(".controls").append(
    ...(lists.length > 1 ? [menu("", "list", labels, lists.length - 1, chooseList)] : []),
    element("label", {}, "Trade", number, total),
    back,
    on,
    button("Best", () => open(least((at) => -trades.result[at]))),
    button("Worst", () => open(least((at) => trades.result[at]))),
    button("Whole window", () => zoom(everything)),
  );
  select(0);
  return redraw;
};
