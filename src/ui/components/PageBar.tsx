import type { ReactNode } from "react";
import { linkTo, pagesAround, useRoute, type ViewId, viewFor } from "../state/route";

/** The links between a view's pages, beside the options of the one that is shown. */
export function PageBar({ children }: { children?: ReactNode }) {
  const route = useRoute();
  const shown = viewFor("jobs", route.view);
  return (
    <div className="row page-bar">
      <nav className="tabs" aria-label="Pages">
        {Object.entries(pagesAround(shown)).map(([view, title]) => (
          <a
            key={view}
            href={linkTo({ ...route, view: view as ViewId })}
            aria-current={view === shown && "page"}
          >
            {title}
          </a>
        ))}
      </nav>
      <div className="row end options">{children}</div>
    </div>
  );
}
