import { cached } from "../../math/cache";
import { seededRandom } from "../../math/random";
import { InputError } from "../../trace/errors";
import { formatDuration, shortened } from "../../trace/format";
import { type CodeOptions, DEFAULT_TIME_LIMIT, fileNameOf } from "../../trace/method-names";
import { asFunction, type Hooks } from "./rewrite";

/** The module's name in a stack trace. */
const SOURCE = "own-module.js";
const STEPS_BETWEEN_CHECKS = 1024;

const compiled = cached((name: string, text: string): ((hooks: Hooks) => unknown) =>
  // biome-ignore lint/security/noGlobalEval: the dashboard's policy allows this only in its sandbox
  globalThis.eval(`${asFunction(name, text)}\n//# sourceURL=${SOURCE}`),
);

export function codeAt(path: string, { code = {} }: CodeOptions) {
  if (Object.hasOwn(code, path)) return code[path];
  throw new InputError(
    `There is no module called ${path}. Drop it on the page, or write it there.`,
  );
}

/** One evaluation of a user's module. Its faults are reported with their line. */
export class OwnModule {
  readonly #name: string;
  readonly #timeLimit: number;
  readonly #evaluate: () => unknown;
  /** Of the latest return, throw or loop. */
  #line = 1;
  #steps = 0;
  /** When the call under way was first checked, or NaN. */
  #busySince = NaN;
  #isOverdue = false;

  constructor(path: string, options: CodeOptions) {
    const { seed, timeLimit = DEFAULT_TIME_LIMIT } = options;
    this.#name = fileNameOf(path);
    this.#timeLimit = timeLimit;
    const text = codeAt(path, options);
    if (typeof text !== "string")
      throw new InputError(`${path} is a program, which can only be a policy. Write a module.`);
    const evaluate = compiled(this.#name, text);
    const url = globalThis.process?.getBuiltinModule?.("node:url").pathToFileURL(path).href;
    this.#evaluate = () =>
      evaluate({
        at: (value, line) => {
          this.#line = line;
          if (++this.#steps > STEPS_BETWEEN_CHECKS) this.#checkTime();
          return value;
        },
        random: seededRandom(seed + 3),
        import: (specifier, line) => {
          this.#line = line;
          return imported(specifier, url);
        },
        meta: { url },
        // Standard output is the result's.
        console: { ...console, log: console.warn, info: console.warn, debug: console.warn },
      });
  }

  /** Evaluates the module, and calls its default export. */
  start(setup: object): unknown {
    return this.call(
      () => {
        const make = this.#evaluate();
        if (typeof make === "function") return make(setup);
        throw "its default export is not a function";
      },
      () => "before the first job",
    );
  }

  /** Runs some of the module's code. `when` says what was happening, for a message. */
  call<T>(work: () => T, when: () => string): T {
    this.#busySince = NaN;
    let answer: T;
    try {
      answer = work();
    } catch (error) {
      if (this.#isOverdue) throw this.#overdue(when());
      const line = (error as Error)?.stack?.match(`${SOURCE}:(\\d+)`)?.[1];
      this.#line = Number(line ?? this.#line);
      throw this.fault(when(), `${shortened(String(error), 300).replace(/\.$/, "")}.`);
    }
    // The module may have caught the error that stopped it.
    if (this.#isOverdue) throw this.#overdue(when());
    return answer;
  }

  /** After a call, its line is that of the answer. */
  fault(when: string, what: string): InputError {
    return new InputError(`${this.#name}, line ${this.#line}, ${when}: ${what}`);
  }

  #overdue(when: string): InputError {
    const limit = formatDuration(this.#timeLimit);
    return this.fault(
      when,
      `it gave no answer in ${limit}, and may be in an endless loop. If it needs longer, raise timeLimit.`,
    );
  }

  #checkTime(): void {
    const now = performance.now();
    this.#busySince ||= now;
    this.#isOverdue ||= now - this.#busySince > 1000 * this.#timeLimit;
    if (this.#isOverdue) throw new Error("The time is up.");
    this.#steps = 0;
  }
}

function imported(specifier: string, from?: string): unknown {
  if (!from) throw `it imports ${specifier}, and in the page a module must be one file`;
  const module = process.getBuiltinModule("node:module").createRequire(from)(specifier);
  return module[Symbol.toStringTag] === "Module" ? module : { ...module, default: module };
}
