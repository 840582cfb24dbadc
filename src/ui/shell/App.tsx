import { lazy, Suspense, useEffect } from "react";
import { tracesFailure } from "../../workers/client";
import { messageOf, notify } from "../state/notices";
import { useQuestions } from "../state/questions";
import { TraceContext, useWork } from "../state/traces";
import { Activity } from "./Activity";
import { Banners } from "./Banners";
import { Boundary } from "./Boundary";
import { DropTarget } from "./DropTarget";
import { FileInput } from "./FileInput";
import { onHistoryKey } from "./HistoryButtons";
import { Welcome } from "./Welcome";

const loadWorkbench = () => import("./Workbench");
const Workbench = lazy(loadWorkbench);
const QuestionDialog = lazy(() => import("../import/QuestionDialog"));

export function App() {
  const trace = useWork(({ open, activeId }) => open.find(({ id }) => id === activeId));
  const question = useQuestions(({ questions }) => questions.at(0));
  useEffect(() => {
    tracesFailure.catch((error) =>
      notify(`${messageOf(error)} If the page no longer responds, reload it.`),
    );
    // The empty page does without the charts, but they should be there when a file is.
    loadWorkbench().catch(() => {});
    addEventListener("keydown", onHistoryKey);
    return () => removeEventListener("keydown", onHistoryKey);
  }, []);
  return (
    <>
      <Banners />
      <Boundary key={trace?.id}>
        <Suspense fallback={<Welcome />}>
          <TraceContext value={trace}>{trace ? <Workbench /> : <Welcome />}</TraceContext>
        </Suspense>
      </Boundary>
      <Suspense>{question && <QuestionDialog question={question} />}</Suspense>
      <Activity />
      <DropTarget />
      <FileInput />
    </>
  );
}
