import { FigureCard } from "../chart/FigureCard";
import { TableCard } from "../components/DataTable";
import { useRoute } from "../state/route";
import { usePresentation } from "../state/use-presentation";
import { Page } from "./Page";
import { useQuickFirst } from "./use-quick-first";

/** What a click on a job's dot selects. */
const ONE_JOB = /^id == "?([^"\s]+)"?$/;

export function JobView() {
  const job = useRoute(({ clauses }) =>
    clauses.map(({ expression }) => ONE_JOB.exec(expression)?.[1]).findLast(Boolean),
  );
  useQuickFirst("job-forecast", "similar, bayes", { job });
  const shown = usePresentation("job-forecast");
  return (
    <Page analysisId="job-forecast" shown={shown} prefilled={job ? { job } : undefined}>
      <div className="grid">
        <FigureCard figure={shown.figures[0]} className="whole roomy" />
      </div>
      <TableCard table={shown.tables[0]} />
    </Page>
  );
}
