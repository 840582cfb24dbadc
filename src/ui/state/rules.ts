import { editSource } from "../../project/document";
import { type Computed, type Rule, traces } from "../../workers/client";
import { type Action, change } from "./history";
import { synced } from "./sync";
import type { OpenTrace } from "./traces";

/** Changes nothing, and throws, if a new rule cannot be applied. */
export async function changeRules(
  { id, rules: before }: OpenTrace,
  given: Rule[],
  action: Action | string = "Change the rules",
): Promise<void> {
  const rules: Rule[] = [];
  for (const rule of given) {
    const isNew = !before.some(({ expression }) => expression === rule.expression);
    rules.push(isNew ? { ...rule, expression: await traces.check(id, rule.expression) } : rule);
  }
  change(
    action,
    editSource(id, () => ({ rules })),
  );
  await synced();
}

/** Changes nothing, and throws, if it cannot be computed. */
export async function addColumn(
  id: string,
  { name, expression: typed }: Computed,
  action: Action | string = `Compute the column ${name}`,
): Promise<void> {
  const expression = await traces.check(id, typed, name);
  change(
    action,
    editSource(id, ({ computed = [] }) => ({
      computed: [...computed.filter((column) => column.name !== name), { name, expression }],
    })),
  );
  await synced();
}

export function removeColumn(id: string, name: string): void {
  change(
    `Remove the column ${name}`,
    editSource(id, ({ computed }) => ({
      computed: computed?.filter((each) => each.name !== name),
    })),
  );
}
