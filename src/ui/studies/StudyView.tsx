import type { Analysis } from "../../contracts/analysis";
import { parametersOf } from "../../contracts/parameters";
import type { Figure } from "../../figures/figure";
import type { Menu } from "../../figures/presentation";
import type { Table } from "../../figures/table";
import type { StudyId } from "../../project/catalogue";
import { FigureCard, FigureCards } from "../chart/FigureCard";
import { ZoomBar } from "../chart/ZoomBar";
import { Card } from "../components/Card";
import { TableCard } from "../components/DataTable";
import { FieldSelect } from "../components/FieldSelect";
import { Findings } from "../components/Findings";
import { OutOfDate } from "../components/RunPanel";
import { View } from "../components/View";
import { WaitingRuns } from "../components/WaitingRuns";
import { linkTo, useRoute } from "../state/route";
import { useFirstRuns, useIsRunning } from "../state/runs";
import { useTrace, waitingRuns } from "../state/traces";
import { type PresentedBy, usePresentation } from "../state/use-presentation";
import { useOption, useView, useZoom } from "../state/views";
import { Assumptions } from "./Assumptions";
import { Sources } from "./Sources";

/** The layout of every study: its answer, the comparison and the explanation, beside what it assumes. */
export function StudyView({ study }: { study: Analysis }) {
  const { id, question } = study;
  const route = useRoute();
  const trace = useTrace();
  const { options, attempts } = trace;
  const waiting = waitingRuns(trace, id);
  useFirstRuns(id, [useView(id).parameters]);
  const [zoom] = useZoom(id);
  const shown = usePresentation(id as StudyId, { zoom, options });
  const running = useIsRunning(id);
  const hasResult = !shown.isEmpty;
  const { inputs } = shown.tables;
  const controls = (
    <>
      <div className="row study-head">
        <a href={linkTo({ ...route, view: "studies" })}>← All studies</a>
        <h2>{question}</h2>
      </div>
      {attempts[id] && (
        <p className="card warning" role="alert">
          {withLabels(attempts[id], study)}{" "}
          {hasResult && "The result below is the one from before."}
        </p>
      )}
      <OutOfDate analysisId={id} />
      <WaitingRuns runs={waiting} />
      {route.clauses.length > 0 && (
        <p className="quiet">
          A study does not follow the selection. Keep only or Exclude makes a rule of it, which it
          does follow.
        </p>
      )}
      {!hasResult && !attempts[id] && waiting.length === 0 && (
        <p className="card message quiet">
          {running || shown.busy ? "Working…" : "There is no result yet."}
        </p>
      )}
    </>
  );
  return (
    <div className="study">
      <View shown={shown} controls={controls}>
        <Results {...shown} study={study} />
      </View>
      <aside className="stack" aria-label="Inputs and assumptions">
        <Sources study={study} table={inputs} />
        <Assumptions study={study} inputs={inputs} />
        <Card title="Method">
          <p className="quiet credit">{study.study?.credit}</p>
        </Card>
      </aside>
    </div>
  );
}

/** Replaces parameter names in a message with their labels, which are all that the form shows. */
function withLabels(message: string, study: Analysis): string {
  const labels = new Map(parametersOf(study).map(({ name, label }) => [name, `“${label}”`]));
  return message.replace(
    /`(\w+)`|^(\w+)(?= cannot be )/g,
    (whole, quoted, first) => labels.get(quoted ?? first) ?? whole,
  );
}

const withLabelsIn = (findings: Table, study: Analysis): Table => ({
  ...findings,
  rows: findings.rows.map((row) =>
    row.topic === "Basis" ? { ...row, finding: withLabels(String(row.finding), study) } : row,
  ),
});

function Results({
  study,
  figures,
  tables,
  menus = [],
}: PresentedBy<StudyId> & { study: Analysis }) {
  const [zoom, setZoom] = useZoom(study.id);
  const { findings, policies, sweep, others = [] } = tables;
  const { answer = [], compared = [], swept = [], explaining = [] } = figures;
  const wide = explaining.filter(({ zoomBounds }) => zoomBounds);
  return (
    <>
      <Findings table={findings && withLabelsIn(findings, study)} />
      <Figures
        figures={answer}
        className={(answer[0]?.y.bands?.length ?? 0) > 5 ? "roomy" : "low"}
      />
      <Figures figures={swept} className="roomy" />
      <Figures
        figures={compared.filter(({ missing }) => !missing)}
        className={(policies?.rows.length ?? 0) > 5 ? "roomy" : "low"}
      />
      <TableCard table={policies} />
      {explaining.length > 0 && (
        <div className="row study-head">
          <h2>What explains it</h2>
          {policies?.hint && (
            <span className="quiet">The first repeat, unless a chart says otherwise</span>
          )}
          <div className="row end">
            {menus.map((menu) => (
              <MenuChoice key={menu.name} menu={menu} />
            ))}
          </div>
        </div>
      )}
      <Figures figures={explaining.filter((figure) => !wide.includes(figure))} className="roomy" />
      {wide.length > 0 && (
        <>
          <ZoomBar figure={wide[0]} zoom={zoom} onZoom={setZoom} />
          <div className="grid">
            <FigureCards figures={wide} className="whole roomy" onZoom={setZoom} />
          </div>
        </>
      )}
      {others.map((table) => (
        <TableCard key={table.id} table={table} />
      ))}
      <TableCard table={sweep} />
    </>
  );
}

/** Two figures per row, with a last odd one at full width. Exactly three bar charts share a row. */
function Figures({ figures, className }: { figures: Figure[]; className: string }) {
  const [, choosePoint] = useOption("point");
  const areThreeBars = figures.length === 3 && figures.every(({ id }) => id.startsWith("compare-"));
  const spanOf = (i: number) => (i === figures.length - 1 && i % 2 === 0 ? "whole" : "span-3");
  if (figures.length === 0) return null;
  return (
    <div className="grid sixths">
      {figures.map((figure, i) => (
        <FigureCard
          key={figure.id}
          figure={figure}
          onSet={({ point }) => choosePoint(String(point))}
          className={`${areThreeBars ? "span-2" : spanOf(i)} ${className}`}
        />
      ))}
    </div>
  );
}

function MenuChoice({ menu: { name, label, value, choices } }: { menu: Menu }) {
  const [, choose] = useOption(name);
  return (
    <>
      <span className="quiet">{label}</span>
      <FieldSelect
        label={label}
        fields={choices.map(([key, text]) => ({ key, label: text }))}
        value={value}
        onChange={choose}
      />
    </>
  );
}
