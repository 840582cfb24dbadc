import type { Menu, Viewport } from "../../figures/presentation";
import type { Scores } from "../frame/scores";

/** The menu's value is the viewport's option if that is a valid choice, and else the default. */
export function menuOf(
  { options }: Viewport,
  name: string,
  label: string,
  choices: [value: string, text: string][],
  defaultIndex = 0,
): Menu {
  const [value] = choices.find(([each]) => each === options?.[name]) ?? choices[defaultIndex];
  return { name, label, value, choices };
}

/**
 * A menu for the policy that the figures show, by default the method. `pair` is the chosen policy
 * and the rival, or the rival and the method if the rival is chosen.
 */
export function policyMenu<M extends string>(viewport: Viewport, scores: Scores<M>, rival = "") {
  const { policies, method } = scores;
  const choices = policies.map(({ id, name }): [string, string] => [id, name]);
  const menu = menuOf(viewport, "policy", "Policy", choices, policies.indexOf(method));
  const policy = scores.policy(menu.value);
  return { menu, policy, pair: [policy, policy.id === rival ? method : scores.policy(rival)] };
}
