import { range } from "d3-array";
import type { RunView } from "../../contracts/analysis";
import { bandAxis, timeAxis } from "../../figures/charts/axes";
import { exportRequestFor, gridSize } from "../../figures/charts/scatter";
import type { Figure, Grid, Layer } from "../../figures/figure";
import type { Viewport } from "../../figures/presentation";
import { spreadOf } from "../../math/bins";
import { cached } from "../../math/cache";
import { Coverage } from "../../math/coverage";
import { quantile } from "../../math/statistics";
import { hullOf } from "../../math/stretches";
import { inClasses, type RowSet, unsliced, within } from "../../query/row-set";
import { picksOf } from "../../trace/expression/compose";
import { parseExpression } from "../../trace/expression/parse";
import { counted, formatNumber } from "../../trace/format";
import { compactHosts, expandHosts } from "../../trace/hosts";
import { jobIntervals } from "../../trace/job-intervals";
import { coveredTime, type Jobs } from "../../trace/jobs";
import { resourceOf } from "../../trace/resources";
import type { NodesParameters } from "./declaration";
import { endsInCells, heldSteps, itemsOf, unitsOf } from "./grids";
import { ENDINGS, endingsOf } from "./outcomes";
import { indexOf, jobsByNode, onHosts, SOURCE, suspectsOf } from "./run";

const ID = "node-map";
const MAX_LABELLED_SUSPECTS = 20;
const CELL_PIXELS = 2;
/** This quantile of the busy cells is drawn darkest, so that a few do not make the rest pale. */
const FULL_SHADE = 0.95;

/** Among many nodes, a click picks a block of this many, and the map then shows that block. */
const blockSize = (nodes: number) => (nodes <= 120 ? 1 : Math.max(20, Math.ceil(nodes / 80)));

const placesOf = cached((names: string[]) => new Map(names.map((name, place) => [name, place])));

/** All nodes, or the span of the picked ones. One node is shown in its block. */
function nodesShown(names: string[], picks: string[]): [first: number, end: number] {
  const picked = picks
    .map(parseExpression)
    .flatMap((pick) =>
      pick.kind === "binary" && pick.left.kind === "literal"
        ? expandHosts(String(pick.left.value))
        : [],
    )
    .flatMap((name) => placesOf(names).get(name) ?? [])
    .sort((a, b) => a - b);
  let [first, end] = [0, names.length];
  while (picked.length > 0 && blockSize(end - first) > 1 && end - first > picked.length) {
    const size = blockSize(end - first);
    const startOf = (node: number) => first + size * Math.floor((node - first) / size);
    const [from, to] = [
      startOf(picked[0]),
      Math.min(end, startOf(picked[picked.length - 1]) + size),
    ];
    if (to - from === end - first) break;
    [first, end] = [from, to];
  }
  return [first, end];
}

/** The covered time and a little more, since a job or two may run on for long after a log. */
function timesOf(jobs: Jobs): Record<"bounds" | "usual", [number, number]> {
  const { from, to } = hullOf(coveredTime(jobs));
  const last = Math.max(to, spreadOf(jobIntervals(jobs).end).highest);
  const isBatch = last - to > to - from;
  return {
    bounds: [from, last],
    usual: [from, isBatch ? last : Math.min(last, to + 0.1 * (to - from))],
  };
}

export function nodeMap(
  { jobs, selection, parameters }: RunView<NodesParameters>,
  viewport: Viewport,
): Figure {
  const resource = resourceOf(jobs, parameters.resource);
  const all = indexOf(jobs).names;
  const [first, end] = nodesShown(all, picksOf(selection.expressionOf(SOURCE)));
  const names = all.slice(first, end);
  const { bounds: zoomBounds, usual } = timesOf(jobs);
  const asked = exportRequestFor(viewport, ID);
  const x = timeAxis("Time", ...(viewport.zoom ?? usual));
  const grid = asked.dense ?? { ...gridSize(viewport, ID, CELL_PIXELS), x };
  const { columns } = grid;
  // Few nodes get a whole number of rows each, so that their bands are sharp.
  const rows =
    grid.rows > names.length ? names.length * Math.floor(grid.rows / names.length) : grid.rows;
  const window = { from: grid.x.from, to: grid.x.to, first, end, columns, rows };

  const held = (among?: RowSet) =>
    new Coverage(columns, rows, heldSteps(unsliced(among), jobs, resource, window)).cells();
  const most = quantile(held().filter(Boolean), FULL_SHADE) || 1;
  const byOutcome = parameters.colour === "outcome" && jobs.has("status");
  const selected = selection.rows();
  const heldLayer = (name: string, colour: Layer["colour"], among?: RowSet): Layer => ({
    kind: "grid",
    holds: "shares",
    name,
    colour,
    columns,
    rows,
    values: held(among).map((amount) => Math.min(1, amount / most)),
    items: asked.items ? itemsOf(jobs, among, window, resource) : undefined,
    targets: among ? undefined : targetsOf(jobs, names, first),
  });
  const endings = ENDINGS.flatMap((ending, code): Layer[] => {
    if (!byOutcome || !("colour" in ending)) return [];
    const ofAll = unsliced(inClasses(endingsOf(jobs), ENDINGS.length, [code]));
    if (ofAll.count === 0) return [];
    const among = within(unsliced(selection.rows(SOURCE)), ofAll);
    const items = asked.items ? itemsOf(jobs, among, window) : undefined;
    const { name, colour } = ending;
    return [
      {
        kind: "grid",
        holds: "counts",
        name,
        colour,
        columns,
        rows,
        values: endsInCells(among, jobs, window),
        items,
      },
    ];
  });
  const { isSuspect } = suspectsOf(jobs);
  const suspects = range(first, end).filter((node) => isSuspect[node]);
  const marks = suspects.map((node) => ({
    x: x.from + 0.01 * (x.to - x.from),
    y: node - first + 0.5,
    text: suspects.length <= MAX_LABELLED_SUSPECTS ? all[node] : undefined,
    note: [all[node], "It fails more jobs than its users explain"],
    values: [],
    select: onHosts(all[node]),
  }));
  const scope =
    names.length < all.length
      ? `${names.length} of ${counted(all.length, "node")}`
      : counted(all.length, "node");
  return {
    id: ID,
    source: SOURCE,
    title: "Nodes over time",
    hint: `${scope}; the darkest shade is a node with ${formatNumber(most)} or more ${unitsOf(jobs, resource)} held${byOutcome ? ", and a mark is the end of a job that ended badly" : ""}`,
    tip: `Click to select a ${blockSize(names.length) > 1 ? "block of nodes" : "node"}; drag to zoom`,
    clock: jobs.clock,
    x,
    y: bandAxis("Node", names, "down"),
    layers: [
      heldLayer("In use", byOutcome || selected ? "all" : "selected"),
      ...(selected ? [heldLayer("Selected", byOutcome ? "unbrushed" : "selected", selected)] : []),
      ...endings,
      ...(marks.length > 0
        ? [
            {
              kind: "points",
              name: "Suspect node",
              colour: "alert",
              radius: 4,
              marks,
            } as const,
          ]
        : []),
    ],
    zoomBounds,
    legend: true,
  };
}

const targetsOf = cached((jobs: Jobs, names: string[], first: number): Grid["targets"] => {
  const size = blockSize(names.length);
  return range(0, names.length, size).map((from) => {
    const block = names.slice(from, from + size);
    const note =
      block.length === 1
        ? [block[0], counted(jobsByNode(undefined, jobs)[first + from], "job")]
        : [`${block[0]} to ${block.at(-1)}`, counted(block.length, "node")];
    return { from, to: from + block.length, note, select: onHosts(compactHosts(block)) };
  });
});
