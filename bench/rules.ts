import { range } from "d3-array";
import { nextTurn } from "../src/math/turns";
import { workspaceIn } from "../src/project/dataset";
import { LiveWorkspace } from "../src/project/live-workspace";
import { open } from "../src/project/open";
import { largeLog } from "./large-log";
import { elapsed, ms } from "./timing";

/** How long a rule takes, and the longest that a brush would wait for the thread meanwhile. */
export async function rules() {
  const live = new LiveWorkspace(workspaceIn(await open(largeLog(1e7))));
  await live.apply({ rules: [], runs: [] });
  const term = (i) => `(user == "${i}" && runtime < ${i + 1}min)`;
  for (const terms of [1, 100]) {
    const rule = {
      name: "",
      expression: `!(${range(terms).map(term).join(" || ")})`,
      enabled: true,
    };
    let [isApplied, longest] = [false, 0];
    const applying = elapsed(() => live.apply({ rules: [rule], runs: [] })).finally(() => {
      isApplied = true;
    });
    while (!isApplied) longest = Math.max(longest, await elapsed(nextTurn));
    console.log(
      `A rule of ${2 * terms} comparisons on ten million jobs: ${ms(await applying)}; longest turn ${ms(longest)}`,
    );
  }
}
