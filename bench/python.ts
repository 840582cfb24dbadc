import { spawnSync } from "node:child_process";

const ONE_THREAD = { OMP_NUM_THREADS: "1", OPENBLAS_NUM_THREADS: "1", MKL_NUM_THREADS: "1" };

/** Runs scripts on one thread and reads what they print as JSON; undefined if no Python has the module. */
export function pythonWith(module) {
  const python = ["python3", "/usr/bin/python3"].find(
    (command) => spawnSync(command, ["-c", `import ${module}`]).status === 0,
  );
  if (!python) return undefined;
  return (script, ...args) => {
    const env = { ...process.env, ...ONE_THREAD };
    const { stdout, stderr, status } = spawnSync(python, ["-c", script, ...args], { env });
    if (status !== 0) throw new Error(String(stderr));
    return JSON.parse(stdout);
  };
}
