import { useCallback, useEffect, useLayoutEffect, useRef, useState } from "react";
import { messageOf } from "../../trace/errors";

interface Answer<T> {
  ask?: () => Promise<T>;
  value?: T;
  error?: string;
}

/**
 * Asks again whenever `ask` changes, with one question under way at a time. Questions that are
 * overtaken while they wait are dropped, so a fast brush never builds a backlog.
 */
export function useLatest<T>(ask: () => Promise<T>) {
  const [answer, setAnswer] = useState<Answer<T>>({});
  const line = useRef({ newest: ask, asking: false });
  // Before the browser paints, so that the worker need not wait for that.
  useLayoutEffect(() => {
    const { current } = line;
    current.newest = ask;
    async function work() {
      current.asking = true;
      for (let asked: typeof ask | undefined; asked !== current.newest; ) {
        asked = current.newest;
        const outcome = await asked().then(
          (value) => ({ value }),
          (error) => ({ error: messageOf(error) }),
        );
        setAnswer({ ask: asked, ...outcome });
      }
      current.asking = false;
    }
    if (!current.asking) void work();
  }, [ask]);
  return { value: answer.value, error: answer.error, busy: answer.ask !== ask };
}

/** One unchanging function that calls the newest `handler`, so that what it is handed to need not render again. */
export function useStableCallback<Given extends unknown[], Result>(
  handler: (...given: Given) => Result,
) {
  const newest = useRef(handler);
  useEffect(() => {
    newest.current = handler;
  });
  return useCallback((...given: Given) => newest.current(...given), []);
}
