import type { Declaration, Parameters } from "../contracts/analysis";
import { inMebibytes } from "../formats/limits";
import { sha256 } from "../math/hashes";
import { InputError } from "../trace/errors";
import { type Code, isModule, isPath } from "../trace/method-names";
import { disk, reasonOf } from "./disk";

// A run holds the code of the user's own methods in its parameter `code`.

export const MAX_MODULE_BYTES = 2 ** 21;

export function checkModuleSize(name: string, bytes: number): void {
  if (bytes > MAX_MODULE_BYTES)
    throw new InputError(
      `${name} is over the limit of ${inMebibytes(MAX_MODULE_BYTES)} for a module.`,
    );
}

/** The modules and programs that some parameters name. */
export function pathsIn(analysis: Declaration, given: Parameters): string[] {
  const named = (analysis.methodsIn?.(given) ?? []).map((method) => String(method ?? "").trim());
  return [...new Set(named.filter(isPath))].sort();
}

export const codeIn = (parameters: Parameters) => (parameters.code ?? {}) as Code;

/** Drops the code that the parameters do not name, so that it has no part in the run. */
export function withNamedCode(analysis: Declaration, given: Parameters): Parameters {
  if (typeof given.code !== "object") return given;
  const code = codeIn(given);
  const named = pathsIn(analysis, given).filter((path) => Object.hasOwn(code, path));
  const used = named.map((path) => [path, code[path]]);
  return { ...given, code: used.length > 0 ? Object.fromEntries(used) : undefined };
}

/** Reads these modules from disk, and finds these programs there. */
export async function readCode(paths: string[]): Promise<Code> {
  const code: Code = {};
  for (const path of paths) {
    const { fs, resolve } = disk();
    try {
      if (isModule(path)) checkModuleSize(path, fs.statSync(path).size);
      const bytes = fs.readFileSync(path);
      code[path] = isModule(path)
        ? new TextDecoder().decode(bytes)
        : { file: resolve(path), sha256: await sha256([bytes]) };
    } catch (error) {
      throw new InputError(`${path} cannot be read: ${reasonOf(error)}.`);
    }
  }
  return code;
}
