import { useEffect } from "react";
import { analysisById } from "../../project/catalogue";
import { FigureCard, FigureCards } from "../chart/FigureCard";
import { TableCard } from "../components/DataTable";
import { RunForm } from "../components/RunForm";
import { RunPanel } from "../components/RunPanel";
import { Stats } from "../components/Stats";
import { Switch } from "../components/Switch";
import { View } from "../components/View";
import { shownRuns, startRuns, useFirstRuns, useIsRunning } from "../state/runs";
import { updateLoaded, useTrace } from "../state/traces";
import { usePresentation } from "../state/use-presentation";
import { usePage } from "../state/views";
import { CompletedOnly } from "./CompletedOnly";
import { ClassField, FeatureMenu } from "./fields";
import { Space } from "./Space";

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
