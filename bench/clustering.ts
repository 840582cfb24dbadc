import { readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { max, median } from "d3-array";
import { run } from "../src/analyses/clusters/bursts";
import { scaled } from "../src/engines/clustering/features";
import { pointsOf } from "../src/engines/clustering/points";
import { planRun } from "../src/project/planning";
import { Workspace } from "../src/project/workspace";
import { read, rule } from "../src/testing/traces";
import { logFile, scratch } from "./logs";
import { pythonWith } from "./peers";
import { against, elapsed, ms } from "./timing";

const [LAST_K, TURNS] = [100, 3];
/** Times the fits alone, without Python's start, the import or the reading. */
const SCIKIT_LEARN = `
import json, sys, time, numpy
from sklearn.cluster import KMeans
points = numpy.fromfile(sys.argv[1]).reshape(-1, 3)
began = time.perf_counter()
errors = [KMeans(k, n_init=1, random_state=1).fit(points).inertia_ for k in range(1, ${LAST_K + 1})]
print(json.dumps({"took": 1000 * (time.perf_counter() - began), "errors": errors}))
`;

/** Our time is the whole analysis: the windows, the sweep, the proposed k and the descriptions. */
export async function clustering() {
  const path = logFile("CTC-SP2-1996-3.1-cln.swf.gz", 77_222);
  const workspace = new Workspace(await read(readFileSync(path)));
  workspace.setRules([rule('status == "completed"')]);
  const python = pythonWith("sklearn");
  const pointsFile = join(scratch, "windows.f64");
  for (const scale of ["none", "log"]) {
    const { parameters } = planRun(workspace, "bursts", { scale, maxK: LAST_K });
    const [ours, theirs] = [[], []];
    let result = null;
    for (let turn = 0; turn < TURNS; turn++) {
      ours.push(await elapsed(() => (result = run(workspace.jobs, parameters, {}))));
      const features = result.model.items.features.map((feature) => scaled(feature, scale));
      writeFileSync(pointsFile, pointsOf(features).coordinates);
      if (python) theirs.push(python(SCIKIT_LEARN, pointsFile));
    }
    console.log(
      `Sweep to k = ${LAST_K} on ${result.values.windows.toLocaleString("en-US")} windows of ${basename(path)}, scale ${scale}: ${ms(median(ours))}`,
    );
    if (!python) {
      console.log("  scikit-learn: not installed");
      continue;
    }
    const took = median(theirs, (turn) => turn.took);
    const ratios = result.model.solutions.map(({ wss }, i) => wss / theirs[0].errors[i]);
    console.log(`  scikit-learn, one start on one thread: ${against(median(ours), took)}`);
    console.log(
      `  Our error over its error: median ${median(ratios).toFixed(3)}, at worst ${max(ratios).toFixed(3)}`,
    );
  }
}
