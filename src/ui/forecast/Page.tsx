import type { ReactNode } from "react";
import type { Parameters } from "../../contracts/analysis";
import { analysisById } from "../../project/catalogue";
import { ClassField } from "../clusters/fields";
import { RunForm, typedIn } from "../components/RunForm";
import { RunPanel } from "../components/RunPanel";
import { View } from "../components/View";
import { PageBar } from "../components/ViewLinks";
import { shownRuns } from "../state/runs";
import { useTrace } from "../state/traces";
import type { Presented } from "../state/use-presentation";

interface Props {
  analysisId: string;
  shown: Presented;
  /** What the form holds in place of the last run's parameters. */
  prefilled?: Parameters;
  /** Hears what the form holds when it is run. */
  onRun?(typed: Parameters): void;
  children: ReactNode;
}

/** The frame of one of Forecast's pages. */
export function Page({ analysisId, shown, prefilled, onRun, children }: Props) {
  const latest = shownRuns(useTrace(), analysisId)[0]?.parameters;
  const analysis = analysisById(analysisId);
  const form = (
    <div onSubmit={({ target }) => onRun?.(typedIn(target as HTMLFormElement))}>
      <RunForm
        analysis={analysis}
        initial={analysis.keeps === "latest" ? { ...latest, ...prefilled } : undefined}
        controls={{ by: (value) => <ClassField initial={value} /> }}
      />
    </div>
  );
  const controls = (
    <>
      <PageBar />
      <RunPanel analysisId={analysisId} form={form} />
    </>
  );
  return (
    <View shown={shown} controls={controls}>
      {children}
    </View>
  );
}
