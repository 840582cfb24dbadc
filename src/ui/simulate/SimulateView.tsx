import { Fragment } from "react";
import type { Figure } from "../../figures/figure";
import type { Table } from "../../figures/table";
import { FigureCard, FigureCards } from "../chart/FigureCard";
import { ZoomBar } from "../chart/ZoomBar";
import { TableCard } from "../components/DataTable";
import { Findings } from "../components/Findings";
import { PageBar } from "../components/PageBar";
import { RunPanel } from "../components/RunPanel";
import { Switch } from "../components/Switch";
import { View } from "../components/View";
import { useFirstRuns } from "../state/runs";
import { useTrace } from "../state/traces";
import { type Presented, useFollowedPage, usePresentation } from "../state/use-presentation";
import { usePage, useZoom } from "../state/views";
import { AgainstChoice, BesideChoices, ColourChoice } from "./choices";

const PAGES = { 0: "Schedules", 1: "Who gains", 2: "Deadlines", 3: "Curves" };

/** Made once, so that a pan does not render the form again. */
const CONTROLS = (
  <>
    <PageBar>
      <BesideChoices />
    </PageBar>
    <RunPanel analysisId="simulate" />
  </>
);

const named = (tables: Table[], ...ids: string[]) =>
  ids.map((id) => tables.find((table) => table.id === id));

export function SimulateView() {
  useFirstRuns("simulate", [{ policy: "fcfs" }, { policy: "easy" }]);
  const { options } = useTrace();
  const [zoom] = useZoom("simulate");
  const [page, setPage] = usePage("simulate");
  const shown = usePresentation("simulate", { zoom, page, options });
  useFollowedPage(shown, page, setPage);
  const Page = [Schedules, Gains, Deadlines, Curves][shown.pages?.page ?? 0];
  const [metrics] = shown.tables;
  const [machine, pools, gains] = named(shown.tables, "machine", "pools", "gains");

  return (
    <View shown={shown} controls={CONTROLS}>
      {machine && <Findings table={machine} />}
      <TableCard table={metrics} />
      {pools && <TableCard table={pools} />}
      <div className="row">
        <Switch
          label="What to show"
          options={PAGES as Record<string, string>}
          value={`${page}`}
          onChange={(next) => setPage(Number(next))}
        />
        <div className="row end">
          {Page === Schedules && <ColourChoice />}
          {gains && <AgainstChoice schedules={metrics} gains={gains} />}
        </div>
      </div>
      <Page {...shown} />
    </View>
  );
}

const isOverTime = ({ zoomBounds }: Figure) => zoomBounds !== undefined;

function Schedules({ figures, tables, span }: Presented) {
  const [why, cast] = named(tables, "why", "why-jobs");
  const waits = figures.filter((figure) => !isOverTime(figure));
  return (
    <>
      <div className={waits.length % 3 === 0 ? "grid thirds" : "grid"}>
        <FigureCards figures={waits} className="short" />
      </div>
      <OverTime figures={figures} span={span} why={why} />
      {cast && (
        <div className="grid">
          <TableCard table={cast} className="whole roomy" />
        </div>
      )}
    </>
  );
}

function Gains({ figures, tables }: Presented) {
  const [summary, users] = named(tables, "gains", "gains-by-user");
  return (
    <>
      {summary && <TableCard table={summary} />}
      <div className="grid sixths">
        <FigureCards figures={figures} className="span-2 roomy" />
        {users && <TableCard table={users} className="whole square" />}
      </div>
    </>
  );
}

function Deadlines({ figures }: Presented) {
  return (
    <>
      <div className="grid">
        <FigureCards
          figures={figures.filter((figure) => !isOverTime(figure))}
          className="span-2 roomy"
        />
      </div>
      <OverTime figures={figures} />
    </>
  );
}

function Curves({ figures }: Presented) {
  return (
    <div className="grid">
      <FigureCards figures={figures} className="span-2 roomy" />
    </div>
  );
}

function OverTime({ figures, span, why }: Pick<Presented, "figures" | "span"> & { why?: Table }) {
  const [zoom, setZoom] = useZoom("simulate");
  const overTime = figures.filter(isOverTime);
  return (
    <>
      <ZoomBar figure={overTime[0]} zoom={zoom} onZoom={setZoom}>
        {span && (
          <button type="button" className="button" onClick={() => setZoom(span)}>
            Zoom to its wait
          </button>
        )}
      </ZoomBar>
      <div className="grid">
        {overTime.map((figure) => {
          const rows = why?.rows.filter(({ topic }) => figure.id === `gantt-${topic}`) ?? [];
          return (
            <Fragment key={figure.id}>
              <FigureCard figure={figure} className="span-4" onZoom={setZoom} />
              {why && rows.length > 0 && (
                <div className="whole">
                  <Findings table={{ ...why, title: `${why.title} (${rows[0].topic})`, rows }} />
                </div>
              )}
            </Fragment>
          );
        })}
      </div>
    </>
  );
}
