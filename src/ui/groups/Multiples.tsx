import type { ReactNode } from "react";
import type { ClassFigures } from "../../figures/charts/small-multiples";
import type { Presentation } from "../../figures/presentation";
import { picksOf, togglePick } from "../../trace/expression/compose";
import { Chart } from "../chart/Chart";
import { FigureTools } from "../chart/FigureTools";
import { Card } from "../components/Card";
import { setClause, useClause } from "../state/route";

interface Props {
  pairs?: ClassFigures[];
  pages: Presentation["pages"];
  children?: ReactNode;
  caption: string;
  onPage: (page: number) => void;
}

export function Multiples({ pairs = [], pages, caption, onPage, children }: Props) {
  const { page = 0, count = 1 } = pages ?? {};
  return (
    <div className="stack">
      <div className="row">
        <p className="quiet">{caption}</p>
        <div className="row end options">{children}</div>
        {count > 1 && (
          <nav className="row pager" aria-label="Pages of classes">
            <button
              type="button"
              className="button"
              disabled={page === 0}
              onClick={() => onPage(page - 1)}
            >
              Previous
            </button>
            Page {page + 1} of {count}
            <button
              type="button"
              className="button"
              disabled={page + 1 === count}
              onClick={() => onPage(page + 1)}
            >
              Next
            </button>
          </nav>
        )}
      </div>
      {pairs.length === 0 && <p className="card message quiet">No class to show.</p>}
      <div className="multiples">
        {pairs.map((pair, place) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: a brush reorders the classes, and a new chart is slow to make
          <Multiple key={place} {...pair} />
        ))}
      </div>
    </div>
  );
}

function Multiple({ series, histogram }: ClassFigures) {
  const { title, hint, source, brush } = series;
  const current = useClause(source);
  const pick = brush?.within ?? "";
  const heading = (
    <>
      <button
        type="button"
        className="link pick"
        aria-pressed={picksOf(current).includes(pick)}
        onClick={({ shiftKey }) => setClause(source, togglePick(current, pick, shiftKey))}
      >
        {title}
      </button>{" "}
      <span className="quiet">{hint}</span>
    </>
  );
  return (
    <Card
      title={title}
      heading={heading}
      tools={
        <FigureTools
          title={title}
          figureId={series.id}
          histogramTitle={histogram.title}
          histogramId={histogram.id}
        />
      }
    >
      <div className="pair">
        <Chart figure={series} />
        <Chart figure={histogram} />
      </div>
    </Card>
  );
}
