import { InputError } from "../../trace/errors";
import { formatDuration, shortened } from "../../trace/format";
import {
  type CodeOptions,
  DEFAULT_TIME_LIMIT,
  fileNameOf,
  type Program,
} from "../../trace/method-names";
import { type Decider, idIn, type Setup, type State } from "./decider";
import type { JobObject } from "./job-objects";
import { hashOfFile } from "./program-file";
import { ProgramPipe, type Reply } from "./program-pipe";

const REFUSALS: Record<string, string> = {
  EACCES: "it is not executable. Run chmod +x on it.",
  ENOENT:
    "the interpreter on its #! line cannot be found. Check that line, and that it has no Windows line ending.",
};

const idOf = ({ id }: JobObject) => id;

/** A policy that runs as a process, and keeps its own queue from the changes that it is sent. */
export class ProgramDecider implements Decider {
  readonly #name: string;
  readonly #timeLimit: number;
  readonly #pipe: ProgramPipe;
  /** What it has chosen, and may not have started for want of the right nodes. */
  #chosen: unknown[] = [];
  readonly #withdrawn = new Set<string>();
  #lastLine = "";

  constructor({ file, sha256 }: Program, setup: Setup, options: CodeOptions) {
    this.#name = fileNameOf(file);
    this.#timeLimit = options.timeLimit ?? DEFAULT_TIME_LIMIT;
    if (!globalThis.process?.getBuiltinModule)
      throw new InputError(`${this.#name} is a program, which runs only on the command line.`);
    if (hashOfFile(file) !== sha256)
      throw new InputError(`${file} is missing, or has changed since this run was planned.`);
    this.#pipe = new ProgramPipe(file);
    this.#ask(setup, () => "before the first job");
  }

  decide(state: State, when: () => string): unknown {
    const { now, waiting, submitted, ended, extended, withdrawn, nodes } = state;
    for (const { id } of withdrawn) this.#withdrawn.add(id);
    // The program takes a job that it chose to be running, so it is tried again for it.
    const chosenIds = nodes ? this.#chosen.map(idIn) : [];
    const unplaced = chosenIds.length > 0 ? waiting.filter(({ id }) => chosenIds.includes(id)) : [];
    const less = (free: number, field: string) =>
      unplaced.reduce((left, job) => left - Number(job[field] ?? 0), free);
    const lost = chosenIds.filter((id) => this.#withdrawn.delete(id));
    const message = {
      now,
      free: less(state.free, "processors"),
      submitted,
      ended: [...ended.map(idOf), ...lost],
      ...(extended.length > 0 && {
        extended: extended.map(({ id, estimate }) => ({ id, estimate })),
      }),
      ...(withdrawn.length > 0 && { withdrawn: withdrawn.map(idOf) }),
      ...(nodes && { freeGpus: less(state.freeGpus ?? 0, "gpus"), nodes }),
    };
    const answer = this.#ask(message, when);
    if (!Array.isArray(answer)) return answer;
    this.#chosen = [...unplaced, ...answer];
    // A program that ignores cancellations hears that such a job ended as soon as it started.
    if (!answer.some((choice) => this.#withdrawn.has(idIn(choice)))) return this.#chosen;
    const none = { submitted: [], ended: [], extended: [], withdrawn: [] };
    return this.decide({ ...state, ...none }, when);
  }

  fault(when: string, what: string): InputError {
    return new InputError(`${this.#name}, in its answer ${this.#lastLine}, ${when}: ${what}`);
  }

  close(): void {
    this.#pipe.close();
  }

  #ask(message: object, when: () => string): unknown {
    const reply = this.#pipe.ask(JSON.stringify(message), this.#timeLimit);
    if (reply?.line === undefined) throw this.#stopped(reply, when());
    this.#lastLine = shortened(reply.line.trim(), 80);
    try {
      return JSON.parse(reply.line);
    } catch {
      this.close();
      throw this.fault(when(), "that is not JSON. Print anything else to standard error.");
    }
  }

  #stopped(reply: Reply | undefined, when: string): InputError {
    const { errors = "" } = this.#pipe.close({ interrupt: true }) ?? {};
    // As in a traceback of Python's, or a message of a shell's.
    const line = errors
      .split("\n")
      .findLast((each) => each.includes(this.#name) && /line \d+/.test(each))
      ?.match(/line \d+/)?.[0];
    const said = errors.trim().split("\n").at(-1);
    const what = !reply
      ? `it gave no answer in ${formatDuration(this.#timeLimit)}. It may be in an endless loop, or not flush its output. If it needs longer, raise timeLimit.`
      : reply.refusal
        ? (REFUSALS[reply.refusal] ?? `the system could not start it (${reply.refusal}).`)
        : `it ended with ${reply.ended}${said ? `, after writing ${shortened(said, 300)}` : ""}.`;
    return new InputError(`${[this.#name, line, when].filter(Boolean).join(", ")}: ${what}`);
  }
}
