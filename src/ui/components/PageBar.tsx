import type { ReactNode } from "react";
import { pagesAround, useRoute, viewFor } from "../state/route";
import { ViewLinks } from "./ViewLinks";

/** The links between a view's pages, beside the options of the one that is shown. */
export function PageBar({ children }: { children?: ReactNode }) {
  const shown = useRoute((route) => viewFor("jobs", route.view));
  return (
    <div className="row page-bar">
      <nav className="tabs" aria-label="Pages">
        <ViewLinks titles={pagesAround(shown)} current={[shown]} />
      </nav>
      <div className="row end options">{children}</div>
    </div>
  );
}
