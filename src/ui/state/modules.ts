import { create } from "zustand";
import { putModule } from "../../project/document";
import type { GivenFile } from "../../project/loader";
import { checkModuleSize } from "../../project/own-code";
import type { SavedModule } from "../../project/saved";
import { fileNameOf } from "../../trace/method-names";
import { agreeTo, inheritConsent } from "./consent";
import { type Action, change, currentDocument } from "./history";
import { announce, notify } from "./notices";

export type Kind = SavedModule["kind"];

/** The module in the editor. */
export const useEditing = create<{ name?: string }>(() => ({}));

export const editModule = (name?: string) => useEditing.setState({ name });

const modules = () => currentDocument().modules ?? [];

/** Without what would end a name in a list of policies, and as a module's name ends. */
export function moduleName(typed: string): string {
  const plain = fileNameOf(typed)
    .trim()
    .replace(/[^\p{L}\p{N}._-]+/gu, "-");
  return /.\.m?js$/i.test(plain) ? plain : `${plain || "mine"}.js`;
}

export const isFreeName = (name: string) => !modules().some((each) => each.name === name);

const EXAMPLES = {
  policy: () => import("../../../examples/easy.js?raw"),
  predictor: () => import("../../../examples/predictor.js?raw"),
};

/** Adds a working example, and opens it. */
export async function newModule(kind: Kind): Promise<void> {
  const { default: text } = await EXAMPLES[kind]();
  const stem = kind === "policy" ? "mine" : "predictor";
  let name = `${stem}.js`;
  for (let n = 2; !isFreeName(name); n++) name = `${stem}${n}.js`;
  void agreeTo(text);
  change(`Write a ${kind}`, putModule(name, { name, kind, text }));
  editModule(name);
}

/** Opens the latest module of this kind, or a new one. */
export async function openEditor(kind: Kind): Promise<void> {
  const latest = modules().findLast((each) => each.kind === kind);
  return latest ? editModule(latest.name) : newModule(kind);
}

export function changeModule(
  module: SavedModule,
  changes: Partial<SavedModule>,
  action: Action,
): void {
  const changed = { ...module, ...changes };
  inheritConsent(module.text, changed.text);
  change(action, putModule(module.name, changed));
  editModule(changed.name);
}

/** Adds dropped modules, each in place of any with its name, and shows the last. None is run yet. */
export async function addModules(files: GivenFile[], action: Action): Promise<void> {
  for (const { name: path, content } of files) {
    try {
      checkModuleSize(path, content.size);
    } catch (error) {
      notify(error);
      continue;
    }
    const [name, text] = [moduleName(path), await content.text()];
    const kind = /\bpredict\b/.test(text) && !/\bwaiting\b/.test(text) ? "predictor" : "policy";
    if (modules().some((each) => each.name === name && each.text !== text))
      announce(`${name} has replaced the module of that name. Undo brings that one back.`);
    void agreeTo(text);
    change(action, putModule(name, { name, kind, text }));
    editModule(name);
  }
}
