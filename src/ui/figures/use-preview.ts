import { useCallback, useEffect, useRef, useState } from "react";
import type { Pin } from "../../project/saved";
import { exporter, traces } from "../../workers/client";
import { newTaskId } from "../state/tasks";
import { useWork } from "../state/traces";
import { useLatest } from "../state/use-latest";

/** A figure as it will be exported. Runs that it has to repeat are cancelled when it leaves the page. */
export function usePreview(pin: Pin) {
  const task = useRef(0);
  // A figure that lacked its trace is tried again when one is opened or read again.
  const opened = useWork(({ open }) => open.map(({ id, reading }) => id + reading).join());
  const { value, error, busy } = useLatest(
    useCallback(() => {
      task.current = newTaskId();
      return opened
        ? exporter.preview(task.current, pin)
        : Promise.reject(new Error("Its trace is not open."));
    }, [pin, opened]),
  );
  useEffect(() => () => void traces.cancel(task.current), []);

  const [url, setUrl] = useState<string>();
  useEffect(() => {
    const made = value && URL.createObjectURL(value.picture);
    setUrl(made);
    return () => URL.revokeObjectURL(made ?? "");
  }, [value]);
  return { preview: value, url, error, busy };
}
