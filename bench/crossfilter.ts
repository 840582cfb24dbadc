import { createReadStream } from "node:fs";
import crossfilter from "crossfilter2";
import { median, range, sum } from "d3-array";
import { writeBrush } from "../src/figures/brush";
import { countAtMost } from "../src/math/order";
import { presentView } from "../src/project/presenting";
import { Workspace } from "../src/project/workspace";
import { openTrace } from "../src/testing/traces";
import { largeLog } from "./large-log";
import { against, elapsed, ms } from "./timing";

const FIELDS = ["submit", "runtime", "wait", "processors"];
const MOVES = 20;

const edgesOf = ({ brush: { x } }) => x.values ?? x.stops;

/** Our whole overview, with its medians and its scatter, beside crossfilter2's four histograms. */
export async function crossfiltering() {
  const log = createReadStream(largeLog(1e6), { highWaterMark: 2 ** 20 });
  const workspace = new Workspace(await openTrace({ log }));
  const present = (clauses) => presentView(workspace, "summary", {}, clauses, { sizes: {} });
  const records = range(workspace.jobs.count);
  let [figures, dimensions, groups] = [];
  const ours = await elapsed(async () => ({ figures } = await present([])));
  workspace.expectBrushes(figures);
  const theirs = await elapsed(() => {
    const filter = crossfilter(records);
    dimensions = FIELDS.map((field) => {
      const values = workspace.jobs.numbers(field);
      return filter.dimension((job) => values[job]);
    });
    groups = dimensions.map((each, i) => {
      const edges = edgesOf(figures[i]);
      return each.group((value) => countAtMost(edges, value));
    });
    for (const group of groups) group.all();
  });
  console.log(`Linking a million jobs' charts, without drawing: ${ms(ours)}`);
  console.log(`  crossfilter2: ${against(ours, theirs)}`);

  const clauses = [];
  for (const [i, figure] of figures.slice(0, 2).entries()) {
    const edges = edgesOf(figure);
    const times = { ours: [], theirs: [] };
    for (let move = 1; move <= MOVES; move++) {
      const x = [2, 2 + Math.ceil(((edges.length - 4) * move) / MOVES)];
      clauses[i] = { source: figure.source, expression: writeBrush(figure, { x }) };
      let [bars, peerBars] = [];
      times.ours.push(
        await elapsed(async () => (bars = (await present(clauses)).figures[2].layers.at(-1).marks)),
      );
      times.theirs.push(
        await elapsed(() => {
          dimensions[i].filterRange(x.map((stop) => edges[stop]));
          peerBars = groups.map((group) => group.all())[2];
        }),
      );
      if (sum(bars, ({ value }) => value) !== sum(peerBars, ({ value }) => value))
        throw new Error("crossfilter2 selects other jobs.");
    }
    const [mine, peer] = [median(times.ours), median(times.theirs)];
    console.log(
      `A move of a brush on ${figure.title}: ${ms(mine)}, the first ${ms(times.ours[0])}`,
    );
    console.log(`  crossfilter2: ${against(mine, peer)}, the first ${ms(times.theirs[0])}`);
  }
}
