import { dismiss, useNotices } from "../state/notices";
import { cancelTask, useTasks } from "../state/tasks";

/** Work in progress, and what went wrong. */
export function Activity() {
  const tasks = useTasks((state) => state.tasks);
  const notices = useNotices((state) => state.notices);
  return (
    <aside className="activity" aria-label="Activity" data-react-aria-top-layer>
      {notices.map(({ message, remedy }) => (
        <div key={message} className="toast problem" role="alert">
          <p>{message}</p>
          {remedy && (
            <button
              type="button"
              className="link"
              onClick={() => {
                dismiss(message);
                remedy.run();
              }}
            >
              {remedy.label}
            </button>
          )}
          <button type="button" className="button" onClick={() => dismiss(message)}>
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
