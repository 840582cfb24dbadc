import { spawnSync } from "node:child_process";

const ONE_THREAD = {
  OMP_NUM_THREADS: "1",
  OPENBLAS_NUM_THREADS: "1",
  MKL_NUM_THREADS: "1",
  R_DATATABLE_NUM_THREADS: "1",
};

/** Runs scripts on one thread and reads what they print as JSON; undefined if no command passes the trial. */
function interpreter(commands, flag, trial) {
  const found = commands.find((command) => spawnSync(command, [flag, trial]).status === 0);
  if (!found) return undefined;
  return (script, ...args) => {
    const env = { ...process.env, ...ONE_THREAD };
    const { stdout, stderr, status } = spawnSync(found, [flag, script, ...args], { env });
    if (status !== 0) throw new Error(String(stderr));
    return JSON.parse(stdout);
  };
}

export const pythonWith = (module) =>
  interpreter(["python3", "/usr/bin/python3"], "-c", `import ${module}`);

export const rWith = (library) => interpreter(["Rscript"], "-e", `library(${library})`);

/** Runs a statement in the `duckdb` command on all cores, and gives its milliseconds; undefined without it. */
export function duckdb() {
  if (spawnSync("duckdb", ["-version"]).status !== 0) return undefined;
  return (statement, check, setUp = "") => {
    const input = `${setUp};\n.timer on\n${statement};\n.timer off\nSELECT CASE WHEN NOT (${check}) THEN error('wrong result') END;\n`;
    const { stdout, stderr, status } = spawnSync("duckdb", ["-bail"], { input, encoding: "utf8" });
    if (status !== 0) throw new Error(stderr);
    return 1000 * Number(/real ([\d.]+)/.exec(stdout)[1]);
  };
}
