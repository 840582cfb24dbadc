import { useCallback, useEffect, useState } from "react";
import type { Camera, Figure } from "../../figures/figure";
import { analysisById } from "../../project/catalogue";
import { equals } from "../../trace/expression/compose";
import { formatNumber } from "../../trace/format";
import { traces } from "../../workers/client";
import { FigureCard, FigureCards } from "../chart/FigureCard";
import { Switch } from "../components/controls";
import { TableCard } from "../components/DataTable";
import { RunForm } from "../components/RunForm";
import { RunPanel } from "../components/RunPanel";
import { Stats } from "../components/Stats";
import { View } from "../components/View";
import { begin } from "../state/history";
import { notify } from "../state/notices";
import { addRules } from "../state/rules";
import { runAgain, shownRuns, startRuns, useFirstRuns, useIsRunning } from "../state/runs";
import { updateLoaded, useTrace } from "../state/traces";
import { useLatest } from "../state/use-latest";
import { RecipeContext, usePresentation } from "../state/use-presentation";
import { setDisplay, usePage } from "../state/views";
import { ClassField, FeatureMenu } from "./fields";

/** The trace hears of a turn once it has come to rest, since every view redraws when it changes. */
const REST_MILLISECONDS = 400;

/** The 3-D scatter, which asks for itself alone while it turns. `first` is how it is seen at first. */
function Space({
  analysisId,
  first,
}: {
  analysisId: "bursts" | "job-clusters" | "user-clusters";
  first: Figure;
}) {
  const { id, camera: kept } = useTrace();
  const [firstCamera] = useState(first.camera);
  const [turning, setTurning] = useState<Camera>();
  const shown = usePresentation(analysisId, { camera: turning ?? kept ?? firstCamera });
  useEffect(() => {
    if (!turning) return undefined;
    const timer = setTimeout(() => {
      setDisplay(id, () => ({ camera: turning }));
      setTurning(undefined);
    }, REST_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [id, turning]);
  const { space: figure = first } = shown.figures;
  return (
    <div className="space" aria-busy={shown.busy}>
      <RecipeContext value={shown.recipeOf}>
        <FigureCard
          figure={figure}
          onTurn={(turn) => setTurning((now) => turn(now ?? kept ?? firstCamera ?? [0, 0]))}
        />
      </RecipeContext>
    </div>
  );
}

const expression = equals("status", "completed");
const RULE = { name: "Keep only completed jobs", expression };

/** Makes that rule and clusters again. It is offered only where it would keep some jobs and not all. */
function CompletedOnly({ analysisId }: { analysisId: string }) {
  const trace = useTrace();
  const { value } = useLatest(
    useCallback(() => traces.count(trace.id, [{ source: "status", expression }]), [trace]),
  );
  if (!value || value.selected === 0 || value.selected >= trace.workloadJobs) return null;

  async function keep() {
    const action = begin(RULE.name);
    await addRules(trace, [RULE], action);
    await runAgain(trace, analysisId, action);
  }

  return (
    <button
      type="button"
      className="button end"
      title={`Make a rule that keeps ${formatNumber(value.selected)} jobs, and cluster those`}
      onClick={() => keep().catch(notify)}
    >
      {RULE.name}
    </button>
  );
}

const KINDS = { bursts: "Bursts", "job-clusters": "Jobs", "user-clusters": "Users" };
type Kind = keyof typeof KINDS;

const KIND_ORDER = Object.keys(KINDS) as Kind[];

function kindOfFigure(id: string): Kind {
  if (id.startsWith("jobs-")) return "job-clusters";
  return id.startsWith("users-") ? "user-clusters" : "bursts";
}

export function ClustersView() {
  const { id, sought } = useTrace();
  const [page, setPage] = usePage("clusters");
  const kind = sought ? kindOfFigure(sought) : (KIND_ORDER.at(page) ?? "bursts");
  useEffect(() => setPage(KIND_ORDER.indexOf(kind)));

  function choose(next: Kind) {
    updateLoaded(id, () => ({ sought: undefined }));
    setPage(KIND_ORDER.indexOf(next));
  }

  return (
    <>
      <div className="row">
        <Switch label="What to cluster" options={KINDS} value={kind} onChange={choose} />
        <CompletedOnly analysisId={kind} />
      </div>
      <Clusters key={kind} kind={kind} />
    </>
  );
}

function Clusters({ kind }: { kind: Kind }) {
  const trace = useTrace();
  useFirstRuns(kind, [{}]);
  const running = useIsRunning(kind);
  const shown = usePresentation(kind);
  const parameters = shownRuns(trace, kind)[0]?.parameters;
  const { elbow, space, projections = [], timeline, sizes } = shown.figures;
  const { centres, members } = shown.tables;
  const inUse = (members ?? centres)?.columns.map(({ key }) => key) ?? [];

  const refine = (changes: Record<string, number>) => {
    if (!running) void startRuns(trace.id, kind, [{ ...parameters, ...changes }]);
  };
  const form = (
    <RunForm
      analysis={analysisById(kind)}
      initial={parameters}
      controls={{
        by: (value) => <ClassField initial={value} />,
        features: (value) => (
          <FeatureMenu initial={value} inUse={inUse} ofUsers={kind === "user-clusters"} />
        ),
      }}
    />
  );
  return (
    <View shown={shown} controls={<RunPanel analysisId={kind} form={form} />}>
      <div className={space ? "grid clusters" : "grid clusters flat"}>
        {space && <Space analysisId={kind} first={space} />}
        <FigureCards figures={projections.slice(0, 3)} />
        <FigureCard figure={elbow} onSet={refine} />
      </div>
      <Stats stats={shown.stats} />
      <TableCard table={centres} className="cluster-rows" />
      <div className="grid thirds">
        <FigureCards figures={[...projections.slice(3), timeline, sizes]} className="tall" />
      </div>
      <TableCard table={members} showCount className="cluster-rows" />
    </View>
  );
}
