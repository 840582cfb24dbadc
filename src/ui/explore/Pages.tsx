import { type ReactNode, useMemo } from "react";
import { FigureCard, FigureCards } from "../chart/FigureCard";
import { TableCard } from "../components/DataTable";
import { FieldSelect } from "../components/FieldSelect";
import { Options } from "../components/Options";
import { Stats } from "../components/Stats";
import { View } from "../components/View";
import { PageBar } from "../components/ViewLinks";
import { useGrouping } from "../groups/grouping";
import { useTrace } from "../state/traces";
import { type Presented, usePresentation } from "../state/use-presentation";
import { setDisplay, useView } from "../state/views";
import { Capacity } from "./Capacity";

function Page({
  shown,
  options,
  children,
}: {
  shown: Presented;
  options: ReactNode;
  children: ReactNode;
}) {
  return (
    <View shown={shown} controls={<PageBar>{options}</PageBar>}>
      {shown.stats.length > 0 && <Stats stats={shown.stats} />}
      <div className="grid sixths">{children}</div>
      {shown.notes && <p className="quiet small">{shown.notes.join(" ")}</p>}
    </View>
  );
}

export function DistributionsPage() {
  const shown = usePresentation("distributions");
  const { runtime, wait, size, slowdown, interarrival, fits } = shown.figures;
  const binned = useView("distributions").parameters.form === "histogram" ? ["bins"] : [];
  return (
    <Page
      shown={shown}
      options={<Options analysis="distributions" names={["form", "scale", ...binned, "weight"]} />}
    >
      <FigureCards figures={[runtime, wait, size]} className="span-2 tall" />
      <FigureCards figures={[interarrival, slowdown]} className="span-3 tall" />
      <FigureCard
        figure={fits}
        heading={<Options analysis="distributions" names={["fit"]} />}
        className="span-4 square"
      />
      <TableCard table={shown.tables.fits} className="span-2 square" />
      <TableCard table={shown.tables.quantiles} className="whole fitting" />
    </Page>
  );
}

export function TimelinePage() {
  const { id, resource, capacities } = useTrace();
  const by = useGrouping();
  const { parameters, set } = useView("timeline");
  const shown = usePresentation("timeline", { by, capacity: capacities?.[resource] ?? null });
  const { stacked, curves } = shown.figures;
  // A legend takes a line or two.
  const height = parameters.split ? "tall" : "";
  const options = (
    <>
      <span className="quiet">Stack by</span>
      <FieldSelect
        label="Stack by"
        value={by}
        onChange={(field) => setDisplay(id, () => ({ by: field }))}
      />
      <span className="quiet">Split curves by</span>
      <FieldSelect
        label="Split curves by"
        none="nothing"
        value={String(parameters.split ?? "")}
        onChange={(field) => set({ split: field || undefined })}
      />
      <Capacity />
      <Options analysis="timeline" names={["bins", "weight"]} />
    </>
  );
  return (
    <Page shown={shown} options={options}>
      <FigureCard figure={stacked} className="whole tall" />
      <FigureCards figures={curves?.slice(0, -1)} className={`span-3 ${height}`} />
      <FigureCard figure={curves?.at(-1)} className={`whole ${height}`} />
    </Page>
  );
}

export function CyclesPage() {
  const shown = usePresentation("cycles");
  const { daily, weekly, arrivals = [], runtimes, hurst } = shown.figures;
  return (
    <Page shown={shown} options={<Options analysis="cycles" names={["weight"]} />}>
      <FigureCards figures={[daily, weekly]} className="span-3" />
      <FigureCards figures={[...arrivals, runtimes, hurst]} className="span-2 tall" />
    </Page>
  );
}

export function RelationsPage() {
  const shown = usePresentation("relations");
  return (
    <Page shown={shown} options={<Options analysis="relations" names={["scale"]} />}>
      <FigureCards figures={shown.figures.all} className="span-3 roomy" />
    </Page>
  );
}

export function GpusPage() {
  const shown = usePresentation("gpus");
  const { shares = [], beside = [], use = [] } = shown.figures;
  return (
    <Page shown={shown} options={null}>
      <FigureCards
        figures={shares}
        className={shares.length === 3 ? "span-2 roomy" : "span-3 roomy"}
      />
      {[...beside, ...use].map((figure) => (
        <FigureCard
          key={figure.id}
          figure={figure}
          className={figure.missing ? "span-3 fitting" : "span-3 tall"}
        />
      ))}
    </Page>
  );
}

const CONTROLS = (
  <PageBar>
    <Options analysis="summary" names={["scale", "bins", "weight", "along"]} />
  </PageBar>
);

export function ExploreView() {
  const { id } = useTrace();
  const by = useGrouping();
  const shown = usePresentation("summary", { by });
  const { submissions, runtime, wait, size, week, scatter, top, partitions, more } = shown.figures;
  const chooser = useMemo(
    () => (
      <FieldSelect
        className="as-heading"
        value={by}
        onChange={(field) => setDisplay(id, () => ({ by: field }))}
      />
    ),
    [id, by],
  );
  return (
    <View shown={shown} controls={CONTROLS}>
      <Stats stats={shown.stats} />
      <div className="grid">
        <FigureCard figure={submissions} className="whole short" />
        <FigureCards figures={[runtime, wait, size, week]} />
        <FigureCard figure={scatter} className={partitions ? "span-2 tall" : "span-3 tall"} />
        <FigureCard figure={partitions} className="tall" />
        <FigureCard figure={top} heading={chooser} className="tall" />
        <FigureCards figures={more} className="span-2" />
      </div>
    </View>
  );
}
