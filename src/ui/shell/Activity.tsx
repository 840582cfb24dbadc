import { useEffect } from "react";
import { announce, dismiss, groupByKind, useNotices } from "../state/notices";
import { cancelTask, useTasks } from "../state/tasks";
import { NoticeGroup } from "./Messages";

const READING_MS_PER_CHARACTER = 200;

/** Work in progress, and what went wrong. */
export function Activity() {
  const tasks = useTasks((state) => state.tasks);
  const notices = useNotices((state) => state.notices);
  const outcome = useNotices((state) => state.outcome);
  return (
    <aside className="activity" aria-label="Activity" data-react-aria-top-layer>
      {groupByKind(notices).map((group) => (
        <div key={group[0].message} className="toast problem" role="alert">
          <NoticeGroup notices={group} />
          <button
            type="button"
            className="button"
            onClick={() => dismiss(group.map(({ message }) => message))}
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

/** A toast that closes itself once there has been time to read it. */
function Outcome({ text }: { text: string }) {
  useEffect(() => {
    const timer = setTimeout(announce, READING_MS_PER_CHARACTER * text.length);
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
