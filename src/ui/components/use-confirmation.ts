import { useEffect, useState } from "react";

const MILLISECONDS = 1500;

/** True for a moment after the returned function is called, so that a button can say what it did. */
export function useConfirmation() {
  const [isShown, setShown] = useState(false);
  useEffect(() => {
    const timer = isShown && setTimeout(() => setShown(false), MILLISECONDS);
    return () => void (timer && clearTimeout(timer));
  }, [isShown]);
  return [isShown, () => setShown(true)] as const;
}
