import { h } from "../../js/dom/build.js";
import { download } from "../../js/dom/download.js";
import { type Axes, drawPlot, drawSwatch, type PlotData } from "./drawing.js";
import { rounded, table } from "./widgets.js";

export interface PlotOptions extends Axes {
  title: string;
  /** The CSV file's name, without its ending. */
  file: string;
}

/** What a CSV file says of the run behind its data. */
export interface Provenance {
  /** Each becomes a column. */
  settings: Record<string, string | number>;
  fileSuffix: string;
}

export interface Plot {
  element: HTMLElement;
  /** With no data, the axes stand empty. */
  show(data?: PlotData, provenance?: Provenance): void;
}

const NO_DATA: PlotData = { xs: [], series: [] };

/** A titled line plot of up to four series, with its data as a table and as a CSV file. */
export function createPlot(options: PlotOptions): Plot {
  let data = NO_DATA;
  let provenance: Provenance | undefined;
  let width = 0;
  const heads = () => [options.x.label, ...data.series.map(({ name }) => name)];
  const rows = () => data.xs.map((x, at) => [x, ...data.series.map(({ values }) => values[at]!)]);

  function save(): void {
    const { settings = {}, fileSuffix = "" } = provenance ?? {};
    const lines = [
      [...heads(), ...Object.keys(settings)].map((head) => `"${head}"`),
      ...rows().map((row) => [...row, ...Object.values(settings)]),
    ].map((cells) => `${cells.join()}\r\n`);
    // Without the byte-order mark, Excel misreads "Δ".
    download(`${options.file}${fileSuffix}.csv`, `\uFEFF${lines.join("")}`, "text/csv");
  }

  function describe(): string {
    const ends = (values: number[]) => `from ${rounded(values[0]!)} to ${rounded(values.at(-1)!)}`;
    if (data === NO_DATA) return `${options.title}: no data yet.`;
    const lines = data.series.map(({ name, values }) => `${name} goes ${ends(values)}`);
    return `${options.title}. As ${options.x.label} goes ${ends(data.xs)}: ${lines.join("; ")}.`;
  }

  function draw(): void {
    if (width > 0) canvas.replaceChildren(drawPlot(options, data, width, describe()));
  }

  function tabulate(): void {
    const cells = () => rows().map((row) => row.map(rounded));
    figures.replaceChildren(details.open ? table(options.y.label, heads(), cells()) : "");
  }

  const canvas = h("div", { class: "lab-canvas" });
  const legend = h("ul", { class: "lab-legend" });
  const figures = h("div");
  const details = h("details", { ontoggle: tabulate }, h("summary", {}, "Show as a table"), figures);
  const button = h(
    "button",
    { type: "button", "aria-label": `Download CSV: ${options.title}`, onclick: save },
    "Download CSV",
  );
  const footer = h("div", { class: "lab-data", hidden: true }, details, button);

  new ResizeObserver(() => {
    if (canvas.clientWidth === width) return;
    width = canvas.clientWidth;
    // Drawing changes the height, which an observer's own callback must not do.
    requestAnimationFrame(draw);
  }).observe(canvas);

  return {
    element: h("figure", { class: "lab-plot" }, h("figcaption", {}, options.title), canvas, legend, footer),
    show(shown = NO_DATA, source = undefined) {
      [data, provenance] = [shown, source];
      footer.hidden = data === NO_DATA;
      legend.replaceChildren(...data.series.map(({ name }, index) => h("li", {}, drawSwatch(index), name)));
      draw();
      tabulate();
    },
  };
}
