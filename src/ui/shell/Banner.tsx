import type { ReactNode } from "react";
import { notify } from "../state/notices";

export type Actions = Record<string, () => unknown>;

export function Banner({ actions, children }: { actions: Actions; children: ReactNode }) {
  return (
    <div className="banner row" role="alert">
      <div>{children}</div>
      {Object.entries(actions).map(([label, run]) => (
        <button
          key={label}
          type="button"
          className="button"
          onClick={() => (async () => run())().catch(notify)}
        >
          {label}
        </button>
      ))}
    </div>
  );
}
