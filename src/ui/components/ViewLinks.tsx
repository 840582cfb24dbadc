import { linkTo, useRoute, type ViewId } from "../state/route";

/** Links that keep the selection. They follow every move of a brush, and so are apart from what holds them. */
export function ViewLinks({
  titles,
  current,
}: {
  titles: Record<string, string>;
  current: string[];
}) {
  const clauses = useRoute((route) => route.clauses);
  return Object.entries(titles).map(([view, title]) => (
    <a
      key={view}
      href={linkTo({ view: view as ViewId, clauses })}
      aria-current={current.includes(view) && "page"}
    >
      {title}
    </a>
  ));
}
