// The charts that have no controls. Throughout, grey is in sample and blue is out of sample.

/** The colour of the in-sample part (0) or the out-of-sample part (1). */
function partColour(data, part, opacity = 1) {
  return colour(part === 0 && data.family ? "hindsight" : "accent", opacity);
}

function binsOf({ start, width }, counts) {
  const total = counts.reduce((sum, count) => sum + count, 0);
  const edge = (bin) => figure(start + bin * width);
  return {
    type: "bar",
    x: counts.map((_, bin) => start + (bin + 0.5) * width),
    y: counts.map((count) => count / (total || 1)),
    hovertext: counts.map((count, bin) => `${whole(count)} from ${edge(bin)} to ${edge(bin + 1)}`),
    hoverinfo: "text",
  };
}

VIEWS.luck =
  (card, { luck }) =>
  () => {
    const bins = binsOf(luck, luck.counts[0]);
    const top = Math.max(...bins.y) * 1.08;
    const upright = (name, x, line) => ({
      name,
      x: [x, x],
      y: [0, top],
      mode: "lines",
      line,
      hoverinfo: "name",
    });
    const span = [
      Math.min(bins.x[0], luck.statistic) - 0.4,
      Math.max(bins.x.at(-1), luck.statistic) + 0.4,
    ];
    const beaten = luck.critical !== null && luck.statistic > luck.critical;
    const traces = [
      { ...bins, name: "Best by luck", marker: { color: colour("hindsight", 0.7) } },
      upright(`This point, ${luck.statistic.toFixed(2)}`, luck.statistic, {
        color: colour(beaten ? "gain" : "loss"),
        width: 3,
      }),
    ];
    if (luck.critical !== null) {
      const dashed = { color: colour("ink"), width: 1.2, dash: "dash" };
      traces.push(upright("Luck's top 10%", luck.critical, dashed));
    }
    return draw(card, traces, {
      xaxis: axis("Net R over its standard error", {
        range: span,
        showgrid: false,
        zeroline: false,
      }),
      yaxis: axis("Share of draws", { tickformat: ".0%", range: [0, top] }),
      bargap: 0.08,
    });
  };

VIEWS.histogram = (card, data) => () => {
  const traces = data.histogram.counts.map((counts, part) => ({
    ...binsOf(data.histogram, counts),
    name: data.parts[part],
    marker: { color: partColour(data, part) },
  }));
  return draw(card, traces, {
    xaxis: axis(`Result in ${data.unit}`, { showgrid: false }),
    yaxis: axis("Share of trades", { tickformat: ".0%" }),
    bargap: 0.1,
  });
};

VIEWS.fan =
  (card, { fan }) =>
  () => {
    const shade = (opacity) =>
      colour(fan.stage.corrected_for_selection ? "accent" : "hindsight", opacity);
    const quantile = (name, settings) => ({
      x: fan.trades,
      y: fan[name],
      mode: "lines",
      line: { width: 0 },
      hovertemplate: `${Number(name.slice(1))}%: %{y:+,.1f}R<extra></extra>`,
      ...settings,
    });
    const band = (name, low, high, opacity) => [
      quantile(low, { showlegend: false, legendgroup: name }),
      quantile(high, { name, legendgroup: name, fill: "tonexty", fillcolor: shade(opacity) }),
    ];
    const traces = [
      ...band("Middle 90%", "p05", "p95", 0.16),
      ...band("Middle 50%", "p25", "p75", 0.3),
      quantile("p50", { name: "Median", line: { color: shade(1), width: 2 } }),
    ];
    return draw(card, traces, {
      xaxis: axis("Trades"),
      yaxis: axis("Summed net R"),
      hovermode: "x unified",
    });
  };

function drawByInstrument(card, { rows, series, unit }) {
  const traces = series.map((name, at) => ({
    type: "bar",
    orientation: "h",
    name,
    x: rows.map((row) => row[at + 1]),
    y: range(rows.length),
    text: rows.map((row) => (row[at + 1] === null ? "" : figure(row[at + 1]))),
    textposition: rows.length > 8 ? "none" : "auto",
    textangle: 0,
    hovertext: rows.map((row) => `${plain(row[0], 80)}: ${figure(row[at + 1])}`),
    hoverinfo: "text",
    marker: { color: colour(at === series.length - 1 ? "accent" : "hindsight") },
  }));
  const letters = card.clientWidth < 450 ? 16 : 28;
  const names = {
    tickvals: range(rows.length),
    ticktext: rows.map((row) => plain(row[0], letters)),
  };
  return draw(
    card,
    traces.filter((trace) => trace.x.some((value) => value !== null)),
    {
      xaxis: axis(unit),
      yaxis: axis("", {
        ...names,
        range: [rows.length - 0.5, -0.5],
        showgrid: false,
        zeroline: false,
        ticklabelstandoff: 6,
      }),
      bargap: rows.length < 5 ? 0.55 : 0.2,
    },
  );
}

VIEWS.instruments = (card, data) => () => drawByInstrument(card, data.instruments);
VIEWS.frozen = (card, data) => () => drawByInstrument(card, data.frozen);

/** A row for each fold: the bars that it chose on, then those that it traded. */
function foldStrips(data) {
  return ["seen", "unseen"].map((side, part) => ({
    x: data.folds.flatMap((fold) => [utc(fold[side].from_ms), utc(fold[side].to_ms), null]),
    y: data.folds.flatMap((_, at) => [at + 1, at + 1, null]),
    yaxis: "y4",
    mode: "lines",
    line: {
      color: partColour(data, part),
      width: Math.max(1, Math.min(7, 28 / data.folds.length)),
    },
    showlegend: false,
    hoverinfo: "skip",
  }));
}

/** Two shapes for any number of folds, which take the two shades in turn. */
function foldShades({ folds }) {
  const when = (ms) => utc(ms).replace(" ", "_");
  const band = ({ unseen }) => `M${when(unseen.from_ms)},0V1H${when(unseen.to_ms)}V0Z`;
  return [0.12, 0.06].slice(0, folds.length).map((opacity, turn) => ({
    type: "path",
    layer: "below",
    path: folds
      .filter((_, at) => at % 2 === turn)
      .map(band)
      .join(""),
    yref: "paper",
    fillcolor: colour("accent", opacity),
    line: { width: 0 },
  }));
}

VIEWS.equity = (card, data) => () => {
  const curves = data.equity.flatMap((curve, part) => {
    const name = data.parts[part];
    const shared = { x: Array.from(curve.time, utc), name, legendgroup: name, mode: "lines" };
    const line = (width) => ({ color: partColour(data, part), width, shape: "hv" });
    return [
      { ...shared, y: curve.equity, line: line(part ? 2.5 : 1.8), hovertemplate: "%{y:+,.1f}R" },
      {
        ...shared,
        y: curve.drawdown,
        yaxis: "y2",
        line: line(1),
        fill: "tozeroy",
        fillcolor: partColour(data, part, 0.3),
        showlegend: false,
        hovertemplate: "%{y:,.1f}R",
      },
    ];
  });
  const { time, change, unit } = data.holding;
  const holding = {
    name: "Buy and hold",
    x: Array.from(time, utc),
    y: change,
    yaxis: "y3",
    mode: "lines",
    line: { color: colour("caution"), width: 1.2 },
    hovertemplate: `%{y:+,.1f}${unit}`,
  };
  const walked = data.folds.length > 0;
  const floor = walked ? 0.13 : 0;
  const folds = { domain: [0, 0.09], range: [data.folds.length + 0.7, 0.3], visible: walked };
  return draw(card, [...curves, holding, ...(walked ? foldStrips(data) : [])], {
    xaxis: axis("", { type: "date", anchor: walked ? "y4" : "y3", showgrid: false }),
    yaxis: axis(`Summed ${data.unit}`, { domain: [floor + 0.44, 1] }),
    yaxis2: axis("Drawdown", {
      domain: [floor + 0.22, floor + 0.39],
      nticks: 4,
      rangemode: "nonpositive",
    }),
    yaxis3: axis("Holding", { domain: [floor, floor + 0.17], nticks: 4, ticksuffix: unit }),
    yaxis4: axis("Folds", {
      ...folds,
      showticklabels: false,
      showgrid: false,
      zeroline: false,
      fixedrange: true,
    }),
    shapes: foldShades(data),
    hovermode: "x",
  });
};
