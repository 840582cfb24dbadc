import { type ComponentType, lazy, Suspense, useEffect, useState } from "react";
import { messageOf } from "../../trace/errors";
import { sessionFailure, startSession } from "../../workers/client";
import { useConsent } from "../state/consent";
import { useEditing } from "../state/modules";
import { notify } from "../state/notices";
import { useQuestions } from "../state/questions";
import { useTasks } from "../state/tasks";
import { TraceContext, useWork } from "../state/traces";
import { Activity } from "./Activity";
import { Banners } from "./Banners";
import { Boundary } from "./Boundary";
import { DropTarget } from "./DropTarget";
import { FileInput } from "./FileInput";
import { onHistoryKey } from "./HistoryButtons";
import { Welcome } from "./Welcome";

const loadWorkbench = () => import("./Workbench");
const LazyWorkbench = lazy(loadWorkbench);
const QuestionDialog = lazy(() => import("../import/QuestionDialog"));
const ModuleSheet = lazy(() => import("../code/ModuleSheet"));
const ConsentSheet = lazy(() => import("../code/ConsentSheet"));

const PRELOAD_EVENTS = ["dragenter", "pointerdown", "keydown"];

export function App() {
  const trace = useWork(({ open, activeId }) => open.find(({ id }) => id === activeId));
  const question = useQuestions(({ questions }) => questions.at(0));
  const edited = useEditing(({ name }) => name);
  const codeQuestion = useConsent(({ questions }) => questions.at(0));
  // React holds a lazy component back for 300 ms, even if its code is there.
  const [{ default: Workbench }, setLoaded] = useState<{ default: ComponentType }>({
    default: LazyWorkbench,
  });
  useEffect(() => {
    sessionFailure.catch((error) =>
      notify(`${messageOf(error)} If the page no longer responds, reload it.`),
    );
    // The welcome page needs neither worker nor charts. Load them at the first sign of a file.
    function preload() {
      startSession();
      loadWorkbench().then(setLoaded, () => {});
    }
    const listening = new AbortController();
    const { signal } = listening;
    for (const type of PRELOAD_EVENTS) addEventListener(type, preload, { once: true, signal });
    signal.addEventListener("abort", useTasks.subscribe(preload));
    addEventListener("keydown", onHistoryKey, { signal });
    return () => listening.abort();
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
      <Suspense>{edited && <ModuleSheet name={edited} />}</Suspense>
      <Suspense>{codeQuestion && <ConsentSheet question={codeQuestion} />}</Suspense>
      <Activity />
      <DropTarget />
      <FileInput />
    </>
  );
}
