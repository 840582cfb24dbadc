import { createContext } from "react";

/** While a view shows a preview, the jobs that this ran on, in words. */
export const PreliminaryContext = createContext<string | undefined>(undefined);

export function PreliminaryBanner({ scope }: { scope: string }) {
  return (
    <p className="card preliminary" role="status">
      <strong>Preliminary: {scope}.</strong> The result for all of them is on its way. Only that can
      be exported, pinned or made a rule.
    </p>
  );
}

/** Takes the place of a card's tools, and so marks the card when the banner is out of sight. */
export function PreliminaryTools({ scope, title }: { scope: string; title: string }) {
  return (
    <button
      type="button"
      className="badge"
      disabled
      aria-label={`Preliminary, so ${title} cannot be exported yet`}
      title={`From ${scope}. Only the finished result can be pinned or exported`}
    >
      Preliminary
    </button>
  );
}
