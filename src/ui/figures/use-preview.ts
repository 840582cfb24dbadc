import { useCallback, useEffect, useRef, useState } from "react";
import type { Pin } from "../../project/saved";
import { exporter, session } from "../../workers/client";
import { useConsent } from "../state/consent";
import { newTaskId } from "../state/tasks";
import { useWork } from "../state/traces";
import { useLatest } from "../state/use-latest";

/** Makes a pin again whenever it changes. Any runs that this starts are cancelled on unmount. */
function useMade<Made>(pin: Pin, make: (task: number, pin: Pin) => Promise<Made>) {
  const task = useRef(0);
  // Retry when a trace is opened or read again, or code is allowed, in case the pin was missing that.
  const opened = useWork(({ open }) => open.map(({ id, readKey: reading }) => id + reading).join());
  const refusals = useConsent(({ refused }) => refused.size);
  const state = opened && `${opened} ${refusals}`;
  const { value, error, busy } = useLatest(
    useCallback(() => {
      task.current = newTaskId();
      return state ? make(task.current, pin) : Promise.reject(new Error("Its trace is not open."));
    }, [pin, state, make]),
  );
  useEffect(() => () => void session.cancel(task.current), []);
  // So that a dialog's fields stay on screen when a preview fails.
  const [lastGood, setLastGood] = useState(value);
  if (value && value !== lastGood) setLastGood(value);
  return { preview: value, lastGood, error, busy };
}

const makeTable = (task: number, pin: Pin) => exporter.previewTable(task, pin);
const makeFigure = (task: number, pin: Pin) => exporter.preview(task, pin);

export const useTablePreview = (pin: Pin) => useMade(pin, makeTable);

export function usePreview(pin: Pin) {
  const made = useMade(pin, makeFigure);
  const picture = made.preview?.picture;
  const [url, setUrl] = useState<string>();
  useEffect(() => {
    const address = picture && URL.createObjectURL(picture);
    setUrl(address);
    return () => URL.revokeObjectURL(address ?? "");
  }, [picture]);
  return { ...made, url };
}
