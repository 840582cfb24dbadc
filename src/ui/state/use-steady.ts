import { useCallback, useEffect, useRef } from "react";

/** One unchanging function that calls the newest `handler`, so that what it is handed to need not render again. */
export function useSteady<Given extends unknown[], Result>(handler: (...given: Given) => Result) {
  const newest = useRef(handler);
  useEffect(() => {
    newest.current = handler;
  });
  return useCallback((...given: Given) => newest.current(...given), []);
}
