import { byKind, dismiss, useNotices } from "../state/notices";
import { cancelTask, useTasks } from "../state/tasks";
import { Alike } from "./Messages";

/** Work in progress, and what went wrong. */
export function Activity() {
  const tasks = useTasks((state) => state.tasks);
  const notices = useNotices((state) => state.notices);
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
