// The parameter map: a slice through the grid, with the peak, the plateau and the survivors marked.

const BEST_OF_ALL = -1;
const MOST_DOTS = 1600;

VIEWS.map = (card, { map }) => {
  const lengths = map.axes.map((one) => one.labels.length);
  const swept = range(lengths.length).filter((at) => lengths[at] > 1);
  const [x, y] = swept
    .toSorted((a, b) => lengths[b] - lengths[a])
    .slice(0, 2)
    .sort((a, b) => a - b);
  // `held` has the position on each axis that is not drawn. With one axis, `y` is undefined.
  const view = { x, y, layer: 0, held: [...map.chosen] };
  const controls = card.querySelector(".controls");

  function showControls() {
    const axes = swept.map((at) => [at, map.axes[at].name]);
    const layers = map.layers.map((layer, at) => [at, layer.label]);
    const choose = (change) => (value) => {
      const focused = document.activeElement.name;
      change(value);
      showControls();
      [...controls.querySelectorAll("select")].find((one) => one.name === focused)?.focus();
      redraw();
    };
    const place = (side, other) =>
      choose((at) => {
        if (view[other] === at) view[other] = view[side];
        view[side] = at;
      });
    const menus = [
      menu(
        "Show",
        "layer",
        layers,
        view.layer,
        choose((at) => (view.layer = at)),
      ),
    ];
    if (swept.length > 2) {
      menus.push(menu("Across", "x", axes, view.x, place("x", "y")));
      menus.push(menu("Up", "y", axes, view.y, place("y", "x")));
    }
    for (const at of swept.filter((one) => one !== view.x && one !== view.y)) {
      const options = [[BEST_OF_ALL, "best of all"], ...map.axes[at].labels.entries()];
      const hold = choose((position) => (view.held[at] = position));
      menus.push(menu(map.axes[at].name, `held-${at}`, options, view.held[at], hold));
    }
    controls.replaceChildren(...menus);
  }

  const redraw = () => (view.y === undefined ? drawProfile : drawHeatMap)(card, map, view);
  showControls();
  return redraw;
};

function inSlice(view, place) {
  const free = (at) => at === view.x || at === view.y || view.held[at] === BEST_OF_ALL;
  return place.every((position, at) => free(at) || view.held[at] === position);
}

/** The values in view by row and column, and whether each stands for any survivor. */
function sliceOf(map, view) {
  const { values, better } = map.layers[view.layer];
  const lengths = map.axes.map((one) => one.labels.length);
  const filled = (value) =>
    range(lengths[view.y] ?? 1).map(() => Array(lengths[view.x]).fill(value));
  const [z, alive] = [filled(null), filled(false)];
  const place = lengths.map(() => 0);
  values.forEach((value, point) => {
    if (inSlice(view, place)) {
      const [row, column] = [place[view.y] ?? 0, place[view.x]];
      const improves = z[row][column] === null || better * value > better * z[row][column];
      if (improves && !Number.isNaN(value)) z[row][column] = value;
      if (map.survived && map.survived[point >> 3] & (128 >> (point & 7)))
        alive[row][column] = true;
    }
    for (let at = place.length - 1; at >= 0 && ++place[at] === lengths[at]; at--) place[at] = 0;
  });
  return { z, alive };
}

function gridAxis({ name, labels }) {
  const step = Math.ceil(labels.length / 10);
  const tickvals = range(labels.length).filter((at) => at % step === 0);
  const ticktext = tickvals.map((at) => labels[at].split(" to ")[0]);
  const span = [-0.5, labels.length - 0.5];
  return axis(plain(name), { tickvals, ticktext, range: span, showgrid: false, zeroline: false });
}

/** The chosen point and the peak. `heightOf` gives a place's position up the chart. */
function landmarks(map, view, heightOf) {
  const mark = (name, place, symbol, size, fill) => {
    const here = inSlice(view, place);
    const line = { color: colour(symbol.endsWith("open") ? "ink" : "card"), width: 1.5 };
    return {
      name: here ? name : `${name}, in another slice`,
      x: [place[view.x]],
      y: [heightOf(place)],
      mode: "markers",
      marker: { symbol, size, color: fill, line },
      opacity: here ? 1 : 0.4,
      cliponaxis: false,
      hoverinfo: "skip",
    };
  };
  const marks = [mark(map.chosenLabel, map.chosen, "star", 16, colour("ink"))];
  return map.peak ? [...marks, mark("Peak", map.peak, "circle-open", 22, colour("ink"))] : marks;
}

function survivorDots(x, y) {
  const marker = { size: x.length > 300 ? 3 : 6, color: colour("ink", 0.65) };
  return x.length ? [{ name: "Survived", x, y, mode: "markers", marker, hoverinfo: "skip" }] : [];
}

/** How far the plateau reaches on an axis: one step each way, where the axis has an order. */
function plateauSpan(map, at) {
  const { ordered, labels } = map.axes[at];
  const [middle, step] = [map.chosen[at], ordered ? 1 : 0];
  return [Math.max(middle - step, 0) - 0.5, Math.min(middle + step, labels.length - 1) + 0.5];
}

function plateauOutline(map, view) {
  const [[left, right], [bottom, top]] = [plateauSpan(map, view.x), plateauSpan(map, view.y)];
  const [x0, y0] = [map.chosen[view.x] - 0.5, map.chosen[view.y] - 0.5];
  const [x1, y1] = [x0 + 1, y0 + 1];
  return {
    name: "Plateau",
    x: [left, x0, x0, x1, x1, right, right, x1, x1, x0, x0, left, left],
    y: [y1, y1, top, top, y1, y1, y0, y0, bottom, bottom, y0, y0, y1],
    mode: "lines",
    line: { color: colour("ink"), width: 2 },
    hoverinfo: "skip",
  };
}

/** Blue is better. Where a figure can be a gain or a loss, the colours part at 0. */
function colouring({ name, better }, z) {
  const [bad, middle, good] = ["map-bad", "map-middle", "map-good"].map((one) => colour(one));
  const scale = (...stops) => stops.map((stop, at) => [at / (stops.length - 1), stop]);
  if (name === "overfit_probability") {
    return {
      zmin: 0,
      zmax: 1,
      colorscale: [
        [0, good],
        [0.1, middle],
        [1, bad],
      ],
    };
  }
  if (better < 0) return { colorscale: scale(middle, bad) };
  const any = (test) => z.some((row) => row.some(test));
  if (!any((value) => value < 0)) return { colorscale: scale(middle, good) };
  if (!any((value) => value > 0)) return { colorscale: scale(bad, middle) };
  return { zmid: 0, colorscale: scale(bad, middle, good) };
}

function drawHeatMap(card, map, view) {
  const { z, alive } = sliceOf(map, view);
  const [across, up, layer] = [map.axes[view.x], map.axes[view.y], map.layers[view.layer]];
  const [acrossName, upName] = [plain(across.name), plain(up.name)];
  const columns = across.labels.map((label) => `${acrossName} ${label}<br>`);
  const rows = up.labels.map((label) => `${upName} ${label}`);
  const small = rows.length * columns.length <= MOST_DOTS;
  const traces = [
    {
      type: "heatmap",
      z,
      ...colouring(layer, z),
      text: rows.map((row) => columns.map((column) => column + row)),
      hovertemplate: `%{text}<br><b>%{z:,.4~r}</b> ${layer.name}<extra></extra>`,
      hoverongaps: false,
      xgap: small ? 1 : 0,
      ygap: small ? 1 : 0,
      colorbar: { thickness: 10, outlinewidth: 0, xpad: 4, ypad: 0 },
    },
  ];
  if (small) {
    const dots = alive.flatMap((row, y) => row.flatMap((kept, x) => (kept ? [[x, y]] : [])));
    traces.push(
      ...survivorDots(
        dots.map(([x]) => x),
        dots.map(([, y]) => y),
      ),
    );
  } else if (alive.some((row) => row.includes(true))) {
    traces.push(...survivorOutline(alive));
  }
  if (map.plateau && !map.tiled && inSlice(view, map.chosen))
    traces.push(plateauOutline(map, view));
  traces.push(...landmarks(map, view, (place) => place[view.y]));
  return draw(card, traces, { xaxis: gridAxis(across), yaxis: gridAxis(up) });
}

/** Where dots would hide the colours, a line runs round the survivors. */
function survivorOutline(alive) {
  const [x, y] = [[], []];
  const side = (x0, y0, x1, y1) => {
    x.push(x0 - 0.5, x1 - 0.5, null);
    y.push(y0 - 0.5, y1 - 0.5, null);
  };
  alive.forEach((row, j) =>
    row.forEach((kept, i) => {
      if (!kept) return;
      if (!row[i - 1]) side(i, j, i, j + 1);
      if (!row[i + 1]) side(i + 1, j, i + 1, j + 1);
      if (!alive[j - 1]?.[i]) side(i, j, i + 1, j);
      if (!alive[j + 1]?.[i]) side(i, j + 1, i + 1, j + 1);
    }),
  );
  const line = { color: colour("gain"), width: 1.2 };
  return [{ name: "Survived", x, y, mode: "lines", line, hoverinfo: "skip" }];
}

/** With one axis, heights say more than colours. */
function drawProfile(card, map, view) {
  const {
    z: [values],
    alive: [alive],
  } = sliceOf(map, view);
  const [across, layer] = [map.axes[view.x], map.layers[view.layer]];
  const [from, to] = plateauSpan(map, view.x);
  const onPlateau = (at) => map.plateau && !map.tiled && from < at && at < to;
  const bars = (name, x, opacity) => ({
    type: "bar",
    name,
    x,
    y: x.map((at) => values[at]),
    marker: { color: x.map((at) => colour(values[at] < 0 ? "map-bad" : "map-good", opacity)) },
    hovertext: x.map(
      (at) => `${plain(across.name)} ${across.labels[at]}<br><b>${figure(values[at])}</b>`,
    ),
    hoverinfo: "text",
    width: values.length > 100 ? 1 : 0.8,
    showlegend: Boolean(name),
  });
  const all = range(values.length);
  const kept = all.filter((at) => alive[at]);
  const traces = [
    bars(
      "",
      all.filter((at) => !onPlateau(at)),
      0.55,
    ),
    bars("Plateau", all.filter(onPlateau), 1),
    ...survivorDots(
      kept,
      kept.map((at) => values[at]),
    ),
    ...landmarks(map, view, (place) => values[place[view.x]]),
  ];
  return draw(card, traces, {
    xaxis: gridAxis(across),
    yaxis: axis(layer.name),
    barmode: "overlay",
  });
}
