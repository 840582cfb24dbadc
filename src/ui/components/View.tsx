import type { ReactNode } from "react";
import { type Presented, RemakeContext } from "../state/use-presentation";

/** A view's frame: its controls, and then its content or the reason why there is none. */
export function View({
  shown,
  controls,
  children,
}: {
  shown: Presented;
  controls?: ReactNode;
  children: ReactNode;
}) {
  return (
    <div className="view stack" aria-busy={shown.busy}>
      {controls}
      {shown.error && (
        <p className="card message" role="alert">
          {shown.error}
        </p>
      )}
      <RemakeContext value={shown.remake}>
        {shown.figures.length + shown.tables.length > 0 && children}
      </RemakeContext>
    </div>
  );
}
