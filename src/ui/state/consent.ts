import { create } from "zustand";
import { listed } from "../../trace/format";

// Which code the user has seen and agreed to run. It is kept apart from the document, so that no
// project can claim it.

/** Keys in `localStorage`, with how many hashes each keeps. Every keystroke makes a draft. */
const STORES = { "queuelore-agreed-code": 500, "queuelore-code-drafts": 20 };
type Store = keyof typeof STORES;
const ALL_STORES = Object.keys(STORES) as Store[];

export interface CodeQuestion {
  /** By name, the modules that have not been agreed to. */
  modules: [name: string, text: string][];
  answer(agrees: boolean): void;
}

export const useConsent = create<{ questions: CodeQuestion[]; refused: Map<string, string> }>(
  () => ({
    questions: [],
    /** By its text, the name of each module that the user has refused. */
    refused: new Map(),
  }),
);

const agreed = new Set<string>();

const hashOf = async (text: string) => (await import("../../math/hashes")).sha256([text]);

function storedHashes(store: Store): string[] {
  try {
    return localStorage.getItem(store)?.split(" ") ?? [];
  } catch {
    return [];
  }
}

export async function isAgreed(text: string): Promise<boolean> {
  if (!agreed.has(text) && ALL_STORES.flatMap(storedHashes).includes(await hashOf(text)))
    agreed.add(text);
  return agreed.has(text);
}

/** It holds at once, and after a reload too if the browser can store it. */
export async function agreeTo(text: string, store: Store = "queuelore-agreed-code"): Promise<void> {
  agreed.add(text);
  const refused = new Map(useConsent.getState().refused);
  if (refused.delete(text)) useConsent.setState({ refused });
  const hash = await hashOf(text);
  const others = storedHashes(store).filter((each) => each !== hash);
  try {
    localStorage.setItem(store, [hash, ...others].slice(0, STORES[store]).join(" "));
  } catch {
    // The user is then asked again after a reload.
  }
}

/** What the user makes of code that they trust is theirs too. */
export function inheritConsent(before: string, after: string): void {
  if (agreed.has(before)) void agreeTo(after, "queuelore-code-drafts");
}

export function forgetConsent(): void {
  agreed.clear();
  useConsent.setState({ refused: new Map() });
  for (const store of ALL_STORES)
    if (storedHashes(store).length > 0) localStorage.removeItem(store);
}

/** Shows these modules, and tells whether the user agreed. The answer settles other questions about them. */
export function askAbout(modules: CodeQuestion["modules"]): Promise<boolean> {
  return new Promise((resolve) => {
    const question: CodeQuestion = {
      modules,
      answer(agrees) {
        const { questions, refused } = useConsent.getState();
        const isSame = (other: CodeQuestion) =>
          other.modules.every(([, text]) => modules.some(([, own]) => own === text));
        const settled = questions.filter((other) => other !== question && isSame(other));
        useConsent.setState({
          questions: questions.filter((other) => other !== question),
          refused: agrees
            ? refused
            : new Map([...refused, ...modules.map(([name, text]) => [text, name] as const)]),
        });
        if (agrees) for (const [, text] of modules) void agreeTo(text);
        resolve(agrees);
        for (const other of settled) other.answer(agrees);
      },
    };
    useConsent.setState(({ questions }) => ({ questions: [...questions, question] }));
  });
}

/** The gate before the sandbox. It asks once, and after a refusal only when the user wants it to. */
export async function requireConsent(code: Record<string, unknown>): Promise<void> {
  const unseen: CodeQuestion["modules"] = [];
  for (const [name, text] of Object.entries(code)) {
    if (typeof text !== "string")
      throw new Error(`${name} is a program, which runs only on the command line.`);
    if (await isAgreed(text)) void agreeTo(text);
    else unseen.push([name, text]);
  }
  if (unseen.length === 0) return;
  const isRefused = unseen.some(([, text]) => useConsent.getState().refused.has(text));
  if (!isRefused && (await askAbout(unseen))) return;
  throw new Error(`You have not agreed to run ${listed.format(unseen.map(([name]) => name))}.`);
}
