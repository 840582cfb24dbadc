import { useCallback, useEffect, useRef, useState } from "react";
import type { Pin } from "../../project/saved";
import { exporter, session } from "../../workers/client";
import { newTaskId } from "../state/tasks";
import { useWork } from "../state/traces";
import { useLatest } from "../state/use-latest";

/** Previews a figure's export. Any runs that this starts are cancelled on unmount. */
export function usePreview(pin: Pin) {
  const task = useRef(0);
  // Retry when a trace is opened or read again, in case the figure was missing it.
  const opened = useWork(({ open }) => open.map(({ id, readKey: reading }) => id + reading).join());
  const { value, error, busy } = useLatest(
    useCallback(() => {
      task.current = newTaskId();
      return opened
        ? exporter.preview(task.current, pin)
        : Promise.reject(new Error("Its trace is not open."));
    }, [pin, opened]),
  );
  useEffect(() => () => void session.cancel(task.current), []);

  const [url, setUrl] = useState<string>();
  useEffect(() => {
    const made = value && URL.createObjectURL(value.picture);
    setUrl(made);
    return () => URL.revokeObjectURL(made ?? "");
  }, [value]);
  return { preview: value, url, error, busy };
}
