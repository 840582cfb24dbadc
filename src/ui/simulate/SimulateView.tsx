import { Fragment } from "react";
import type { Figure } from "../../figures/figure";
import type { Table } from "../../figures/table";
import { analysisById } from "../../project/catalogue";
import { bytesToRun, RUNS_BYTES } from "../../project/run-memory";
import { FigureCard, FigureCards } from "../chart/FigureCard";
import { ZoomBar } from "../chart/ZoomBar";
import { WriteButton } from "../code/own-choices";
import { Switch } from "../components/controls";
import { TableCard } from "../components/DataTable";
import { Findings } from "../components/Findings";
import { RunPanel } from "../components/RunPanel";
import { View } from "../components/View";
import { PageBar } from "../components/ViewLinks";
import { useFirstRuns } from "../state/runs";
import { useTrace } from "../state/traces";
import { type PresentedBy, useFollowedPage, usePresentation } from "../state/use-presentation";
import { usePage, useZoom } from "../state/views";
import { AgainstChoice, BesideChoices, ColourChoice } from "./choices";

const PAGES: Record<string, string> = {
  0: "Schedules",
  1: "Who gains",
  2: "Deadlines",
  3: "Curves",
};
/** Only runs on nodes have it. */
const RECORD_PAGE = 4;

/** Made once, so that a pan does not render the form again. */
const CONTROLS = (
  <>
    <PageBar>
      <BesideChoices />
      <WriteButton kind="policy" />
    </PageBar>
    <RunPanel analysisId="simulate" />
  </>
);

type Shown = PresentedBy<"simulate">;

export function SimulateView() {
  const { options, workloadJobs, hasNodes, cluster } = useTrace();
  const haveRoom = (runs: number, machine?: string) =>
    runs * bytesToRun(analysisById("simulate"), workloadJobs, { machine }) <= RUNS_BYTES;
  const mayUseNodes = hasNodes || cluster !== undefined;
  const isOnNodes = mayUseNodes && haveRoom(1, "nodes");
  const policies = isOnNodes ? ["slurm"] : [...(haveRoom(2) ? ["fcfs"] : []), "easy"];
  const machineChosen = mayUseNodes && !isOnNodes ? { machine: "partitions" } : {};
  useFirstRuns(
    "simulate",
    policies.map((policy) => ({ policy, ...machineChosen })),
  );
  const [zoom] = useZoom("simulate");
  const [page, setPage] = usePage("simulate", isOnNodes ? RECORD_PAGE : 0);
  const shown = usePresentation("simulate", { zoom, page, options });
  useFollowedPage(shown, page, setPage);
  const Page = [Schedules, Gains, Deadlines, Curves, BesideRecord][shown.pages?.page ?? 0];
  const { metrics, machine, pools, gains, findings } = shown.tables;

  return (
    <View shown={shown} controls={CONTROLS}>
      <Findings table={findings} />
      <Findings table={machine} />
      <TableCard table={metrics} />
      <TableCard table={pools} />
      <div className="row">
        <Switch
          label="What to show"
          options={
            shown.pages?.count === RECORD_PAGE
              ? PAGES
              : { ...PAGES, [RECORD_PAGE]: "Beside the record" }
          }
          value={`${shown.pages?.page ?? page}`}
          onChange={(next) => setPage(Number(next))}
        />
        <div className="row end">
          {Page === Schedules && <ColourChoice />}
          {metrics && gains && <AgainstChoice schedules={metrics} gains={gains} />}
        </div>
      </div>
      <Page {...shown} />
    </View>
  );
}

function Schedules({ figures, tables: { why, whyJobs, whyReasons }, span }: Shown) {
  const { overTime, others: waits = [] } = figures;
  return (
    <>
      <div className={waits.length % 3 === 0 ? "grid thirds" : "grid"}>
        <FigureCards figures={waits} className="short" />
      </div>
      <OverTime figures={overTime} span={span} why={why} />
      <TableCard table={whyReasons} />
      {whyJobs && (
        <div className="grid">
          <TableCard table={whyJobs} className="whole roomy" />
        </div>
      )}
    </>
  );
}

function BesideRecord({ figures, tables: { classes = [] } }: Shown) {
  return (
    <>
      <div className="grid">
        <FigureCards figures={figures.others} className="span-2 roomy" />
      </div>
      <OverTime figures={figures.overTime} />
      {classes.map((table) => (
        <TableCard key={table.id} table={table} />
      ))}
    </>
  );
}

function Gains({ figures, tables }: Shown) {
  return (
    <>
      <TableCard table={tables.gains} />
      <div className="grid sixths">
        <FigureCards figures={figures.others} className="span-2 roomy" />
        <TableCard table={tables.gainsByUser} className="whole square" />
      </div>
    </>
  );
}

function Deadlines({ figures }: Shown) {
  return (
    <>
      <div className="grid">
        <FigureCards figures={figures.others} className="span-2 roomy" />
      </div>
      <OverTime figures={figures.overTime} />
    </>
  );
}

function Curves({ figures }: Shown) {
  return (
    <div className="grid">
      <FigureCards figures={figures.others} className="span-2 roomy" />
    </div>
  );
}

function OverTime({
  figures: overTime = [],
  span,
  why,
}: Pick<Shown, "span"> & { figures?: Figure[]; why?: Table }) {
  const [zoom, setZoom] = useZoom("simulate");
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
              <FigureCard
                figure={figure}
                className={figure.y.bands ? "span-4 square" : "span-4"}
                onZoom={setZoom}
              />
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
