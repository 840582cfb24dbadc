import type { ReactNode } from "react";
import { EXPLORE_PAGES, linkTo, useRoute, type ViewId } from "../state/route";

/** The links between Explore's pages, beside the options of the one that is shown. */
export function PageBar({ children }: { children?: ReactNode }) {
  const route = useRoute();
  return (
    <div className="row page-bar">
      <nav className="tabs" aria-label="Pages">
        {Object.entries(EXPLORE_PAGES).map(([view, title]) => (
          <a
            key={view}
            href={linkTo({ ...route, view: view as ViewId })}
            aria-current={view === route.view && "page"}
          >
            {title}
          </a>
        ))}
      </nav>
      <div className="row end options">{children}</div>
    </div>
  );
}
