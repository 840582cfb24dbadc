import { useCallback, useEffect, useLayoutEffect, useRef, useState } from "react";
import { messageOf } from "../../trace/errors";

interface Answer<T> {
  ask?: () => Promise<T>;
  value?: T;
  error?: string;
}

/**
 * Calls `ask` whenever it changes, one call at a time. Only the newest waiting call is made, so a
 * fast brush never builds a backlog.
 */
export function useLatest<T>(ask: () => Promise<T>) {
  const [answer, setAnswer] = useState<Answer<T>>({});
  const queue = useRef({ newest: ask, asking: false });
  // A layout effect, so that the worker starts before the browser paints.
  useLayoutEffect(() => {
    const { current } = queue;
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

/** A stable function that calls the newest `handler`, so that children need not render again. */
export function useStableCallback<Given extends unknown[], Result>(
  handler: (...given: Given) => Result,
) {
  const newest = useRef(handler);
  useEffect(() => {
    newest.current = handler;
  });
  return useCallback((...given: Given) => newest.current(...given), []);
}
