import { editSource } from "../../project/document";
import type { Computed, Rule } from "../../project/saved";
import { traces } from "../../workers/client";
import { type Action, change } from "./history";
import { synced } from "./sync";
import type { OpenTrace } from "./traces";

export function editRules(
  id: string,
  action: Action | string,
  edit: (rules: Rule[]) => Rule[],
): void {
  change(
    action,
    editSource(id, ({ rules }) => ({ rules: edit(rules) })),
  );
}

/** One that is there already is switched on. Changes nothing, and throws, if one cannot be applied. */
export async function addRules(
  { id }: OpenTrace,
  given: (Omit<Rule, "enabled"> & Partial<Rule>)[],
  action: Action | string,
): Promise<void> {
  const added: Rule[] = [];
  for (const { name, expression, enabled = true } of given)
    added.push({ name, expression: await traces.check(id, expression), enabled });
  const twinIn = (rules: Rule[], rule: Rule) =>
    rules.find(({ expression }) => expression === rule.expression);
  editRules(id, action, (rules) => [
    ...rules.map((rule) => ({ ...rule, enabled: (twinIn(added, rule) ?? rule).enabled })),
    ...added.filter((rule) => !twinIn(rules, rule)),
  ]);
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
