/** Paths that operating systems and tools leave in folders and archives. */
export const CLUTTER = /(^|\/)(\.[^/.][^/]*|__MACOSX|Thumbs\.db|desktop\.ini|_SUCCESS)(\/|$)/;
