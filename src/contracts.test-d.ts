// Checked by `npm run typecheck`: each marked line must fail to compile, and the line before it must not.
import { type Dataset, run } from "./index";
import type { Jobs } from "./trace/jobs";
import type { PresentedBy } from "./ui/state/use-presentation";

export function columns(jobs: Jobs, fromTheUser: string) {
  jobs.numbers(fromTheUser);
  jobs.numbers("runtime");
  // @ts-expect-error
  jobs.numbers("runtme");
  jobs.numbersOf("submit", "coreHours");
  // @ts-expect-error
  jobs.numbersOf("submit", "corHours");
  jobs.texts("user");
  // @ts-expect-error
  jobs.texts("usr");
}

export const figures = ({ figures }: PresentedBy<"summary">) => [
  figures.submissions?.title,
  // @ts-expect-error
  figures.submission,
  figures.more?.length,
  // @ts-expect-error
  figures[0],
];

export async function parameters(trace: Dataset) {
  const { values, columns } = await run("simulate", trace, { policy: "deadline", giveUp: 0.1 });
  // @ts-expect-error
  await run("simulate", trace, { policy: "fcfs", giveUp: 0.1 });
  for (const policy of ["fcfs", "easy"] as const) await run("simulate", trace, { policy, load: 2 });
  // @ts-expect-error
  await run("simulate", trace, { policy: "eazy" });
  await run("simulate", trace, { processors: 64 });
  // @ts-expect-error
  await run("simulate", trace, { processors: "many" });
  await run("carbon", trace, { regions: [{ name: "North", pue: 1.2 }], repeats: 2 });
  // @ts-expect-error
  await run("carbon", trace, { region: [] });
  await run("repeats", trace, {
    policies: [{ policy: "easy" }, { policy: "deadline", giveUp: 0 }],
  });
  // @ts-expect-error
  await run("repeat", trace);
  await run("compare", trace, {}, { inputs: { other: trace } });
  // @ts-expect-error
  await run("compare", trace, {}, { inputs: { another: trace } });
  return [
    values.meanWait.toFixed(),
    // @ts-expect-error
    values.meanWaits,
    columns.simulatedWait.length,
    // @ts-expect-error
    columns.simulatedWaits,
  ];
}
