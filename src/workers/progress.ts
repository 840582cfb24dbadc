export type OnProgress = (share: number) => void;

/** Passes on only whole percents, since every report is a message between threads. */
export function inPercents(onProgress: OnProgress): OnProgress {
  let last = -1;
  return (share) => {
    const percent = Math.floor(100 * share);
    if (percent > last) onProgress(percent / 100);
    last = Math.max(last, percent);
  };
}
