/** CI sets REFERENCE_DATA, and runs each sweep in full. Any other run takes a quick part of it. */
export const inFull = (full, quick) => (process.env.REFERENCE_DATA ? full : quick);
