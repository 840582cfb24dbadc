/**
 * A simulation cannot wait for a promise, so a thread talks to the program while this one blocks.
 * The thread's code is text, so that it needs no file of its own.
 */
const RELAY = `
  const { spawn } = require("node:child_process");
  const { writeSync } = require("node:fs");
  const { createInterface } = require("node:readline");
  const { file, port, signal, patience } = require("node:worker_threads").workerData;
  let errors = "";
  function send(reply) {
    port.postMessage({ ...reply, errors });
    Atomics.add(signal, 0, 1);
    Atomics.notify(signal, 0);
  }
  const child = spawn(file, { stdio: "pipe" });
  createInterface(child.stdout).on("line", (line) => line.trim() && send({ line }));
  child.stderr.on("data", (chunk) => {
    errors = (errors + chunk).slice(-4000);
    try { writeSync(2, chunk); } catch {}
  });
  child.stdin.on("error", () => {});
  child.on("error", ({ code }) => send({ refusal: code }));
  child.on("close", (status, cause) => send({ ended: cause ?? "status " + status }));
  port.on("message", ({ line, interrupt }) => {
    if (line) return child.stdin.write(line);
    if (interrupt) child.kill("SIGINT");
    else child.stdin.end();
    setTimeout(() => {
      child.kill("SIGKILL");
      send({ ended: "SIGKILL" });
    }, patience);
  });
`;

/** How long a program has to end once it is told to. */
const PATIENCE_MS = 2000;

export interface Reply {
  line?: string;
  /** How the program ended. */
  ended?: string;
  /** The system's code, if it could not be started. */
  refusal?: string;
  /** The end of what it has written to standard error. */
  errors: string;
}

/** A running program that answers each line with a line. */
export class ProgramPipe {
  readonly #threads = process.getBuiltinModule("node:worker_threads");
  readonly #signal = new Int32Array(new SharedArrayBuffer(4));
  readonly #port;
  readonly #relay;
  #received = 0;
  #last?: Reply;

  constructor(file: string) {
    const { port1, port2: port } = new this.#threads.MessageChannel();
    const workerData = { file, port, signal: this.#signal, patience: PATIENCE_MS };
    this.#port = port1;
    this.#relay = new this.#threads.Worker(RELAY, {
      eval: true,
      execArgv: [],
      workerData,
      transferList: [port],
    });
  }

  /** Undefined if there is no reply in time. */
  ask(line: string, seconds: number): Reply | undefined {
    this.#port.postMessage({ line: `${line}\n` });
    return this.#next(1000 * seconds);
  }

  /** Ends its input, or interrupts it so that it may say where it was. Returns its last reply. */
  close({ interrupt = false } = {}): Reply | undefined {
    if (!this.#last) this.#port.postMessage({ interrupt });
    while (!this.#last && this.#next(2 * PATIENCE_MS));
    this.#port.close();
    void this.#relay.terminate();
    return this.#last;
  }

  #next(milliseconds: number): Reply | undefined {
    const deadline = performance.now() + milliseconds;
    while (Atomics.load(this.#signal, 0) === this.#received) {
      const left = deadline - performance.now();
      if (left <= 0) return undefined;
      Atomics.wait(this.#signal, 0, this.#received, left);
    }
    this.#received++;
    const reply: Reply = this.#threads.receiveMessageOnPort(this.#port)?.message;
    if (reply.line === undefined) this.#last = reply;
    return reply;
  }
}
