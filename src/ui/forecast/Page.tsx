import type { ReactNode } from "react";
import { analysisById } from "../../analysis/catalogue";
import type { Parameters } from "../../result/analysis";
import { ClassField } from "../clusters/fields";
import { PageBar } from "../components/PageBar";
import { RunForm } from "../components/RunForm";
import { RunPanel } from "../components/RunPanel";
import { View } from "../components/View";
import { shownRuns } from "../state/runs";
import { useTrace } from "../state/traces";
import type { Presented } from "../state/use-presentation";

interface Props {
  analysisId: string;
  shown: Presented;
  /** What the form holds in place of the last run's parameters. */
  prefilled?: Parameters;
  children: ReactNode;
}

/** The frame of one of Forecast's pages. */
export function Page({ analysisId, shown, prefilled, children }: Props) {
  const latest = shownRuns(useTrace(), analysisId)[0]?.parameters;
  const analysis = analysisById(analysisId);
  const form = (
    <RunForm
      analysis={analysis}
      initial={analysis.keeps === "latest" ? { ...latest, ...prefilled } : undefined}
      controls={{ by: (value) => <ClassField initial={value} /> }}
    />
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
