import type { Menu, Viewport } from "../../figures/presentation";
import type { Scores } from "../frame/scores";

/** Its value is the viewport's choice if that is on offer, and else the one at `usual`. */
export function menuOf(
  { options }: Viewport,
  name: string,
  label: string,
  choices: [value: string, text: string][],
  usual = 0,
): Menu {
  const [value] = choices.find(([each]) => each === options?.[name]) ?? choices[usual];
  return { name, label, value, choices };
}

/**
 * Chooses whose run the figures show, starting with the method's. `pair` sets a rival beside it, or
 * the method if the rival is chosen.
 */
export function policyMenu<M extends string>(viewport: Viewport, scores: Scores<M>, rival = "") {
  const { policies, method } = scores;
  const choices = policies.map(({ id, name }): [string, string] => [id, name]);
  const menu = menuOf(viewport, "policy", "Policy", choices, policies.indexOf(method));
  const policy = scores.policy(menu.value);
  return { menu, policy, pair: [policy, policy.id === rival ? method : scores.policy(rival)] };
}
