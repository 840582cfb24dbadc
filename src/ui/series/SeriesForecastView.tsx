import { counted } from "../../trace/format";
import { FigureCard, FigureCards } from "../chart/FigureCard";
import { ZoomBar } from "../chart/ZoomBar";
import { TableCard } from "../components/DataTable";
import { Findings } from "../components/Findings";
import { RunPanel } from "../components/RunPanel";
import { View } from "../components/View";
import { PageBar } from "../components/ViewLinks";
import { merge } from "../state/rereading";
import { useFirstRuns } from "../state/runs";
import { type OpenTrace, useTrace, useWork } from "../state/traces";
import { useFollowedPage, usePresentation } from "../state/use-presentation";
import { usePage, useZoom } from "../state/views";
import { AnomalyTable } from "./AnomalyTable";
import { SeriesForm } from "./SeriesForm";

const layoutOf = ({ info, clock }: OpenTrace) =>
  JSON.stringify([
    info.kind,
    clock.origin,
    Object.keys(info.known).filter((key) => key !== "series"),
  ]);

/** Series open as separate datasets. This offers to merge those with the same measures. */
function MergeOffer() {
  const trace = useTrace();
  const open = useWork((work) => work.open);
  const others = open.filter((each) => each.id !== trace.id && layoutOf(each) === layoutOf(trace));
  if (trace.info.kind !== "series" || others.length === 0) return null;
  return (
    <p className="quiet">
      {counted(others.length, "other open series has", "other open series have")} the same measures.{" "}
      <button type="button" className="button" onClick={() => merge(trace, ...others)}>
        Merge, and forecast the sum
      </button>
    </p>
  );
}

const ID = "series-forecast";

export function SeriesForecastView() {
  // The quick methods are shown while the network trains.
  useFirstRuns(ID, [{ epochs: 0 }, {}]);
  const { info } = useTrace();
  const [zoom, setZoom] = useZoom(ID);
  const [page, setPage] = usePage(ID);
  const shown = usePresentation(ID, { page, zoom });
  useFollowedPage(shown, page, setPage);
  const { findings, scores, ahead, anomalies } = shown.tables;
  const { fan, error, coverage, history, backTests = [] } = shown.figures;
  const controls = (
    <>
      {info.kind === "jobs" && <PageBar />}
      <MergeOffer />
      <RunPanel analysisId={ID} form={<SeriesForm analysisId={ID} unsetSeries="sum of all" />} />
    </>
  );
  return (
    <View shown={shown} controls={controls}>
      <Findings table={findings} />
      <div className="grid">
        <FigureCard figure={fan} className="span-4 tall" />
      </div>
      <TableCard
        table={scores}
        choice={{
          isChosen: (row) => scores?.rows.indexOf(row) === shown.pages?.page,
          choose: (row) => setPage(scores?.rows.indexOf(row) ?? 0),
        }}
      />
      <div className="grid">
        <FigureCards figures={[error, coverage]} className="span-2 roomy" />
      </div>
      <ZoomBar figure={zoom ? history : backTests[0]} zoom={zoom} onZoom={setZoom} />
      <div className="grid">
        <FigureCards figures={[...backTests, history]} className="span-4 tall" onZoom={setZoom} />
      </div>
      <AnomalyTable table={anomalies} figure={history} zoom={zoom} onZoom={setZoom} />
      <TableCard table={ahead} className="few-rows" />
    </View>
  );
}
