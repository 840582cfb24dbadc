import type { ReactNode } from "react";
import type { Parameters } from "../../contracts/analysis";
import type { Table } from "../../figures/table";
import { analysisById } from "../../project/catalogue";
import { ClassField } from "../clusters/fields";
import { PredictorsField, WriteButton } from "../code/own-choices";
import { formValues, RunForm } from "../components/RunForm";
import { RunPanel } from "../components/RunPanel";
import { View } from "../components/View";
import { PageBar } from "../components/ViewLinks";
import { setClause, useClause } from "../state/route";
import { shownRuns, useFirstRuns } from "../state/runs";
import { useTrace } from "../state/traces";
import type { Presented } from "../state/use-presentation";

interface Props {
  analysisId: string;
  shown: Presented;
  /** Initial form values that override the last run's parameters. */
  prefilled?: Parameters;
  /** Called with the form's values on Run. */
  onRun?(typed: Parameters): void;
  children: ReactNode;
}

/** The frame of one of Forecast's pages. */
export function Page({ analysisId, shown, prefilled, onRun, children }: Props) {
  const latest = shownRuns(useTrace(), analysisId)[0]?.parameters;
  const analysis = analysisById(analysisId);
  const form = (
    <div onSubmit={({ target }) => onRun?.(formValues(target as HTMLFormElement))}>
      <RunForm
        analysis={analysis}
        initial={analysis.keeps === "latest" ? { ...latest, ...prefilled } : undefined}
        controls={{
          by: (value) => <ClassField initial={value} />,
          predictors: (value) => <PredictorsField initial={value} />,
        }}
      />
    </div>
  );
  const controls = (
    <>
      <PageBar>{"code" in analysis.parameters.shape && <WriteButton kind="predictor" />}</PageBar>
      <RunPanel analysisId={analysisId} form={form} />
    </>
  );
  return (
    <View shown={shown} controls={controls}>
      {children}
    </View>
  );
}

/** Above this many jobs the slow predictors take minutes, so they run only on request. */
const MAX_JOBS = 100_000;

/** Runs some quick predictors first, to show while the default ones train. */
export function useQuickPredictorsFirst(
  analysisId: string,
  predictors: string,
  others: Parameters = {},
): void {
  const isSmall = useTrace().workloadJobs <= MAX_JOBS;
  useFirstRuns(analysisId, [{ ...others, predictors }, ...(isSmall ? [others] : [])]);
}

/** A class can be typed in the form or clicked in this table. Doing either clears the other. */
export function useClassField(classes: Table | undefined) {
  const source = classes?.picks?.source ?? "";
  const isClicked = useClause(source) !== undefined;
  return {
    prefilled: isClicked ? { class: "" } : undefined,
    onRun(typed: Parameters) {
      if (String(typed.class).trim()) setClause(source, "");
    },
  };
}

/** Saved with a pin, so that the pinned figure also shows the typed class. */
export const CLASS_OPTIONS = { classChoice: "typed" };
