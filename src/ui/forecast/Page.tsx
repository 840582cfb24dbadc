import type { ReactNode } from "react";
import type { Parameters } from "../../contracts/analysis";
import type { Table } from "../../figures/table";
import { analysisById } from "../../project/catalogue";
import { ClassField } from "../clusters/fields";
import { RunForm, typedIn } from "../components/RunForm";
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

/** On more jobs than this the slow predictors take minutes, and wait to be asked for. */
const MOST_JOBS = 100_000;

/** Opens a page with some quick predictors, which are shown while its usual ones train. */
export function useQuickFirst(
  analysisId: string,
  predictors: string,
  others: Parameters = {},
): void {
  const isSmall = useTrace().workloadJobs <= MOST_JOBS;
  useFirstRuns(analysisId, [{ ...others, predictors }, ...(isSmall ? [others] : [])]);
}

/** A class is typed in the form or clicked in this table, and each takes the place of the other. */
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

/** Goes into a pin, so that it too shows the typed class. */
export const CLASS_OPTIONS = { classChoice: "typed" };
