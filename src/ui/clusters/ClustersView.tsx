import { useCallback, useEffect, useState } from "react";
import type { Camera, Figure } from "../../figures/figure";
import { analysisById } from "../../project/catalogue";
import { equals } from "../../trace/expression/compose";
import { formatNumber } from "../../trace/format";
import { session } from "../../workers/client";
import { FigureCard, FigureCards } from "../chart/FigureCard";
import { Switch } from "../components/controls";
import { TableCard } from "../components/DataTable";
import { RunForm } from "../components/RunForm";
import { RunPanel } from "../components/RunPanel";
import { Stats } from "../components/Stats";
import { PartsOf, View } from "../components/View";
import { newAction } from "../state/history";
import { notify } from "../state/notices";
import { addRules } from "../state/rules";
import { runAgain, shownRuns, startRuns, useFirstRuns, useIsRunning } from "../state/runs";
import { updateLoaded, useTrace } from "../state/traces";
import { useLatest } from "../state/use-latest";
import { usePresentation } from "../state/use-presentation";
import { setDisplay, usePage } from "../state/views";
import { ClassField, FeatureMenu } from "./fields";

/** The camera is saved only once rotation stops, because saving it redraws every view. */
const SAVE_CAMERA_DELAY_MS = 400;

/** Fetches its own figure, so that rotating redraws nothing else. `first` is the initial figure. */
function Scatter3D({
  analysisId,
  first,
}: {
  analysisId: "bursts" | "job-clusters" | "user-clusters";
  first: Figure;
}) {
  const { id, camera: savedCamera } = useTrace();
  const [firstCamera] = useState(first.camera);
  const [turning, setTurning] = useState<Camera>();
  const shown = usePresentation(analysisId, { camera: turning ?? savedCamera ?? firstCamera });
  useEffect(() => {
    if (!turning) return undefined;
    const timer = setTimeout(() => {
      setDisplay(id, () => ({ camera: turning }));
      setTurning(undefined);
    }, SAVE_CAMERA_DELAY_MS);
    return () => clearTimeout(timer);
  }, [id, turning]);
  const { space: figure = first } = shown.figures;
  return (
    <div className="space" aria-busy={shown.busy}>
      <PartsOf shown={shown}>
        <FigureCard
          figure={figure}
          onTurn={(turn) => setTurning((now) => turn(now ?? savedCamera ?? firstCamera ?? [0, 0]))}
        />
      </PartsOf>
    </div>
  );
}

const expression = equals("status", "completed");
const RULE = { name: "Keep only completed jobs", expression };

/** Adds `RULE` and clusters again. Hidden if the rule would keep all jobs or none. */
function CompletedOnly({ analysisId }: { analysisId: string }) {
  const trace = useTrace();
  const { value } = useLatest(
    useCallback(() => session.count(trace.id, [{ source: "status", expression }]), [trace]),
  );
  if (!value || value.selected === 0 || value.selected >= trace.workloadJobs) return null;

  async function keep() {
    const action = newAction(RULE.name);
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
  const { id, targetFigure } = useTrace();
  const [page, setPage] = usePage("clusters");
  const kind = targetFigure ? kindOfFigure(targetFigure) : (KIND_ORDER.at(page) ?? "bursts");
  useEffect(() => setPage(KIND_ORDER.indexOf(kind)));

  function choose(next: Kind) {
    updateLoaded(id, () => ({ targetFigure: undefined }));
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
        {space && <Scatter3D analysisId={kind} first={space} />}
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
