const notData = (kind: string) => `is ${kind}, not a job trace. Open a log or a table.`;
const packed = (kind: string) => `is a ${kind}, which Queuelore cannot open. Unpack it first.`;

/** Files that get dropped by mistake, by their first bytes written as hex. */
const UNREADABLE: [RegExp, string][] = [
  [/^89504e47/, notData("a picture (PNG)")],
  [/^ffd8ff/, notData("a picture (JPEG)")],
  [/^47494638/, notData("a picture (GIF)")],
  [/^52494646.{8}57454250/, notData("a picture (WebP)")],
  [/^25504446/, notData("a PDF document")],
  [/^377abcaf/, packed("7z archive")],
  [/^526172211a/, packed("RAR archive")],
  [/^d0cf11e0/, "is an Office file of the old kind, or an encrypted one. Save it as xlsx or CSV."],
  [/^53514c69746520/, "is an SQLite database. Export its table of jobs as CSV."],
  [/^(efbbbf)?3c(3f786d6c|21444f43|21646f63|68746d6c)/, notData("XML or a web page")],
  [/^(50415231|504b0304)/, ""],
  [/^(00){8}/, notData("binary data")],
  [/^(fffe|feff|(..00){4}|(00..){4})/, "is UTF-16 text or binary data. Save the log as UTF-8."],
  // A stray zero byte further on spoils only its own row.
  [/^(..){0,31}00/, notData("binary data")],
];

const HEX = Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, "0"));

/** As far as a tar archive's signature. */
export const hexOf = (head: Uint8Array, length = 264) =>
  head.subarray(0, length).reduce((hex, byte) => hex + HEX[byte], "");

export function whyUnreadable(head: Uint8Array): string | undefined {
  if (head.length === 0) return "is empty. Copy or export the log again.";
  const hex = hexOf(head, 32);
  return UNREADABLE.find(([signature]) => signature.test(hex))?.[1] || undefined;
}

/** Paths that operating systems and tools leave in folders and archives. */
export const CLUTTER = /(^|\/)(\.[^/.][^/]*|__MACOSX|Thumbs\.db|desktop\.ini|_SUCCESS)(\/|$)/;
