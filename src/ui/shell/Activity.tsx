import { useEffect } from "react";
import { announce, byKind, dismiss, useNotices } from "../state/notices";
import { cancelTask, useTasks } from "../state/tasks";
import { Alike } from "./Messages";

const MILLISECONDS_A_LETTER = 200;

/** Work in progress, and what went wrong. */
export function Activity() {
  const tasks = useTasks((state) => state.tasks);
  const notices = useNotices((state) => state.notices);
  const outcome = useNotices((state) => state.outcome);
  return (
    <aside className="activity" aria-label="Activity" data-react-aria-top-layer>
      {byKind(notices).map((alike) => (
        <div key={alike[0].message} className="toast problem" role="alert">
          <Alike notices={alike} />
          <button
            type="button"
            className="button"
            onClick={() => dismiss(alike.map(({ message }) => message))}
          >
            Dismiss
          </button>
        </div>
      ))}
      {outcome && <Outcome text={outcome} />}
      {tasks.map(({ id, title, progress }) => (
        <div key={id} className="toast task" role="status">
          <label>
            {title}
            <progress value={progress} />
          </label>
          <button type="button" className="button" onClick={() => cancelTask(id)}>
            Cancel
          </button>
        </div>
      ))}
    </aside>
  );
}

/** It leaves by itself, once there has been ample time to read it. */
function Outcome({ text }: { text: string }) {
  useEffect(() => {
    const timer = setTimeout(announce, MILLISECONDS_A_LETTER * text.length);
    return () => clearTimeout(timer);
  }, [text]);
  return (
    <div className="toast" role="status">
      <p>{text}</p>
      <button type="button" className="button" onClick={() => announce()}>
        OK
      </button>
    </div>
  );
}
