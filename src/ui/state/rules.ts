import { editSource } from "../../project/document";
import type { Computed, Rule } from "../../project/saved";
import { session } from "../../workers/client";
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

/** Enables a rule that exists already. Throws, and changes nothing, if any cannot be applied. */
export async function addRules(
  { id }: OpenTrace,
  given: (Omit<Rule, "enabled"> & Partial<Rule>)[],
  action: Action | string,
): Promise<void> {
  const added: Rule[] = [];
  for (const { name, expression, enabled = true } of given)
    added.push({ name, expression: await session.check(id, expression), enabled });
  const duplicateIn = (rules: Rule[], rule: Rule) =>
    rules.find(({ expression }) => expression === rule.expression);
  editRules(id, action, (rules) => [
    ...rules.map((rule) => ({ ...rule, enabled: (duplicateIn(added, rule) ?? rule).enabled })),
    ...added.filter((rule) => !duplicateIn(rules, rule)),
  ]);
  await synced();
}

/** Changes nothing, and throws, if it cannot be computed. */
export async function addColumn(
  id: string,
  { name, expression: typed }: Computed,
  action: Action | string = `Compute the column ${name}`,
): Promise<void> {
  const expression = await session.check(id, typed, name);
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
