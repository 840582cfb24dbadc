import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { afterAll } from "vitest";
import { pythonWithMatplotlib } from "./pins";

/** Reads an order from each line, and answers on a line. No script sees what another has set. */
const SERVER = `
import json, runpy, sys, traceback, matplotlib.pyplot as plt
savefig = plt.Figure.savefig
for line in sys.stdin:
    script, question, paints = json.loads(line)
    plt.Figure.savefig = savefig if paints else lambda *args, **more: None
    try:
        with plt.rc_context():
            answer = {"value": eval(question, runpy.run_path(script))}
    except Exception:
        answer = {"error": traceback.format_exc()}
    plt.close("all")
    print(json.dumps(answer), flush=True)
`;

/**
 * One Python for a whole test file, since matplotlib takes longer to load than most scripts to run.
 * The function runs the script in a folder, and gives the value of a Python expression on its
 * variables. It is undefined if matplotlib is missing.
 */
export function scriptRunner() {
  const python = pythonWithMatplotlib();
  if (!python) return undefined;
  const child = spawn(python, ["-c", SERVER], { stdio: ["pipe", "pipe", "inherit"] });
  const closed = once(child, "close");
  const answers = createInterface(child.stdout)[Symbol.asyncIterator]();
  afterAll(() => {
    child.stdin.end();
    return closed;
  });
  return async (folder, question, { paints = false } = {}) => {
    child.stdin.write(`${JSON.stringify([join(folder, "figure-redraw.py"), question, paints])}\n`);
    const { value, error } = JSON.parse((await answers.next()).value);
    if (error) throw new Error(error);
    return value;
  };
}
