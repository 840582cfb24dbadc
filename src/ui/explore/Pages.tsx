import type { ReactNode } from "react";
import { FigureCard, FigureCards } from "../chart/FigureCard";
import { TableCard } from "../components/DataTable";
import { FieldSelect } from "../components/FieldSelect";
import { Options } from "../components/Options";
import { PageBar } from "../components/PageBar";
import { Stats } from "../components/Stats";
import { View } from "../components/View";
import { useTrace } from "../state/traces";
import { type Presented, usePresentation } from "../state/use-presentation";
import { setDisplay, useView } from "../state/views";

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
  const { figures, tables } = shown;
  const binned = useView("distributions").parameters.form === "histogram" ? ["bins"] : [];
  return (
    <Page
      shown={shown}
      options={<Options analysis="distributions" names={["form", "scale", ...binned, "weight"]} />}
    >
      <FigureCards figures={figures.slice(0, 3)} className="span-2 tall" />
      <FigureCards figures={figures.slice(3, 5)} className="span-3 tall" />
      <FigureCard
        figure={figures[5]}
        heading={<Options analysis="distributions" names={["fit"]} />}
        className="span-4 square"
      />
      <TableCard table={tables[1]} className="span-2 square" />
      <TableCard table={tables[0]} className="whole fitting" />
    </Page>
  );
}

export function TimelinePage() {
  const { id, by } = useTrace();
  const shown = usePresentation("timeline", { by });
  const [stacked, ...curves] = shown.figures;
  const options = (
    <>
      <span className="quiet">Stack by</span>
      <FieldSelect
        label="Stack by"
        value={by}
        onChange={(field) => setDisplay(id, () => ({ by: field }))}
      />
      <Options analysis="timeline" names={["bins", "weight"]} />
    </>
  );
  return (
    <Page shown={shown} options={options}>
      <FigureCard figure={stacked} className="whole tall" />
      <FigureCards figures={curves} className="span-3" />
    </Page>
  );
}

export function CyclesPage() {
  const shown = usePresentation("cycles");
  return (
    <Page shown={shown} options={<Options analysis="cycles" names={["weight"]} />}>
      <FigureCards figures={shown.figures.slice(0, 2)} className="span-3" />
      <FigureCards figures={shown.figures.slice(2)} className="span-2 tall" />
    </Page>
  );
}

export function RelationsPage() {
  const shown = usePresentation("relations");
  return (
    <Page shown={shown} options={<Options analysis="relations" names={["scale"]} />}>
      <FigureCards figures={shown.figures} className="span-3 roomy" />
    </Page>
  );
}
