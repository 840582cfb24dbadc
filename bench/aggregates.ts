import { median } from "d3-array";
import { writeBrush } from "../src/figures/brush";
import { workspaceIn } from "../src/project/dataset";
import { open } from "../src/project/open";
import { presentQuickParts } from "../src/project/presenting";
import { HEADER, largeLog } from "./large-log";
import { duckdb } from "./peers";
import { against, elapsed, ms } from "./timing";

const MOVES = 20;

const load = (path) => `
  CREATE TABLE jobs AS
  SELECT column01::INT submit, column02::INT wait, column03::INT runtime, column04::INT processors, column11::INT submitter
  FROM read_csv('${path}', delim = ' ', skip = ${HEADER.length}, header = false)`;

/** The overview's bins and statistics. Its bins are plain steps, which are quicker than our round edges. */
const overview = (where) => `
  CREATE TABLE totals AS
  WITH binned AS (
    SELECT *, submit // 604800 AS week, submit // 3600 % 168 AS hour, submit // 200000 AS across,
      floor(2 * ln(1 + runtime)) AS ran, floor(2 * ln(1 + wait)) AS waited,
      floor(12 * ln(1 + runtime)) AS up, runtime::DOUBLE * processors / 3600 AS hours
    FROM jobs WHERE ${where})
  SELECT count(*) AS count, sum(hours) AS hours, NULL AS statistics FROM binned
  GROUP BY GROUPING SETS (week, hour, ran, waited, processors, submitter, (across, up))
  UNION ALL
  SELECT -count(*), avg(greatest(1, (wait + runtime) / greatest(runtime, 10))),
    quantile_cont(wait, [0.5, 0.95]) || quantile_cont(runtime, [0.5])
  FROM binned`;

/** The numbers behind the overview of ten million jobs, without drawing. */
export async function aggregates() {
  const path = largeLog(1e7);
  const workspace = workspaceIn(await open(path));
  const present = (clauses) =>
    presentQuickParts([workspace, "summary", {}, clauses, { sizes: {} }]);
  function say(task, ours, where, clauses) {
    const count = workspace.select(clauses).selection.count(workspace.jobs.count);
    const theirs = duckdb()?.(
      overview(where),
      `(SELECT -min(count) FROM totals) = ${count}`,
      load(path),
    );
    console.log(`${task}: ${ms(ours)}`);
    console.log(`  DuckDB: ${theirs === undefined ? "not installed" : against(ours, theirs)}`);
  }
  const first = await elapsed(() => present([]));
  say("The overview's aggregates of ten million jobs", first, "true", []);

  const [, figure] = (await present([])).figures;
  const { stops } = figure.brush.x;
  const times = [];
  let [clauses, last] = [];
  for (let move = 1; move <= MOVES; move++) {
    last = 2 + Math.ceil(((stops.length - 4) * move) / MOVES);
    clauses = [{ source: figure.source, expression: writeBrush(figure, { x: [2, last] }) }];
    times.push(await elapsed(() => present(clauses)));
  }
  const where = `runtime >= ${stops[2]} AND runtime < ${stops[last]}`;
  say(
    `A move of a brush on run time, after a first of ${ms(times[0])}`,
    median(times),
    where,
    clauses,
  );
}
