const notATrace = (kind: string) =>
  `is ${kind}, not a job trace. Open an SWF log, plain or gzipped.`;
const packed = (kind: string) => `is a ${kind}, which Queuelore cannot open. Unpack it first.`;

/** Files that get dropped by mistake, by their first bytes written as hex. */
const UNREADABLE: [RegExp, string][] = [
  [/^89504e47/, notATrace("a picture (PNG)")],
  [/^ffd8ff/, notATrace("a picture (JPEG)")],
  [/^47494638/, notATrace("a picture (GIF)")],
  [/^52494646.{8}57454250/, notATrace("a picture (WebP)")],
  [/^25504446/, notATrace("a PDF document")],
  [/^504b0304/, packed("zip archive or an Office document")],
  [/^425a68/, packed("bzip2 file")],
  [/^fd377a58/, packed("file compressed with xz")],
  [/^28b52ffd/, packed("zstd file")],
  [/^.{514}7573746172/, packed("tar archive")],
  [/^(fffe|feff|(..00){4}|(00..){4})/, "is UTF-16 text or binary data. Save the log as UTF-8."],
];

const hexOf = (head: Uint8Array) =>
  Array.from(head.subarray(0, 512), (byte) => byte.toString(16).padStart(2, "0")).join("");

export function isGzip(head: Uint8Array): boolean {
  return head[0] === 0x1f && head[1] === 0x8b;
}

export function whyUnreadable(head: Uint8Array): string | undefined {
  const hex = hexOf(head);
  if (/^0+$/.test(hex)) return undefined;
  return UNREADABLE.find(([signature]) => signature.test(hex))?.[1];
}
