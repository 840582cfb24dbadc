import { type ComponentProps, type ComponentType, createContext, type ReactNode, use } from "react";
import { linkTo, useRoute } from "../state/route";

export interface ViewEntry {
  id: string;
  title: string;
  Component: ComponentType;
  /** Its page of the manual, and any heading there, as in `explore#groups`. */
  manual: string;
  followsResource?: boolean;
}

/** A group of views. The header links to the first, and tabs lead to the others. */
export interface Section {
  title: string;
  views: ViewEntry[];
}

/** The dataset's sections, and the current section and view. */
export const PlaceContext = createContext<{
  sections: Section[];
  section?: Section;
  view?: ViewEntry;
}>({ sections: [] });

/** A link that keeps the selection. It is its own component because every brush move renders it. */
function ViewLink({ id, title, isCurrent }: { id: string; title: string; isCurrent: boolean }) {
  const clauses = useRoute((route) => route.clauses);
  return (
    <a href={linkTo({ view: id, clauses })} aria-current={isCurrent && "page"}>
      {title}
    </a>
  );
}

export function SectionLinks() {
  const { sections, section: shown } = use(PlaceContext);
  return (
    <nav aria-label="Views" hidden={sections.length < 2}>
      {sections.map((section) => (
        <ViewLink
          key={section.title}
          id={section.views[0].id}
          title={section.title}
          isCurrent={section === shown}
        />
      ))}
    </nav>
  );
}

/** Opens in a new tab, so that the work stays on screen. `page` is written as a view's `manual` is. */
export function ManualLink({ page, ...props }: { page: string } & ComponentProps<"a">) {
  const href = `manual/${page.replace(/#|$/, ".html$&")}`;
  return <a href={href} target="_blank" rel="noopener" {...props} />;
}

export function HelpLink() {
  const { view } = use(PlaceContext);
  return (
    <ManualLink page={view?.manual ?? "index"} title="Opens the manual in a new tab">
      Help
    </ManualLink>
  );
}

/** The tabs of a section's views, beside the options of the one that is shown. */
export function PageBar({ children }: { children?: ReactNode }) {
  const { section, view: shown } = use(PlaceContext);
  return (
    <div className="row page-bar">
      <nav className="tabs" aria-label="Pages">
        {section?.views.map((view) => (
          <ViewLink key={view.id} id={view.id} title={view.title} isCurrent={view === shown} />
        ))}
      </nav>
      <div className="row end options">{children}</div>
    </div>
  );
}
