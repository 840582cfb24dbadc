import { POINTS_PER_INCH, type Style } from "../../figures/style";
import type { FileKind } from "../../project/export/files";
import type { Pin } from "../../project/saved";
import { withResolution } from "../../render/print/resolution";
import { formatNumber } from "../../trace/format";
import { exporter } from "../../workers/client";
import { download } from "../components/download";
import { currentDocument } from "../state/history";
import { showWarnings } from "../state/notices";
import { asTask } from "../state/tasks";
import { useWork } from "../state/traces";

export const EVERYTHING: FileKind[] = ["pdf", "svg", "data", "script", "text"];

/** Warnings that the user has `seen` beside a preview are not repeated. */
export async function saveFiles(
  pins: Pin[],
  kinds: FileKind[],
  seen: string[] = [],
): Promise<void> {
  const file = await asTask("Exporting", "export", (task) => exporter.files(task, pins, kinds));
  if (!file) return;
  download(file.content, file.name);
  showWarnings(file.warnings.filter((warning) => !seen.includes(warning)));
}

/** One zip with all that is pinned, and all that it takes to make it again. */
export async function saveArtefact(withLogs: boolean): Promise<void> {
  const file = await asTask("Making the artefact", "export", (task) =>
    exporter.artefact(task, currentDocument(), useWork.getState().files, withLogs),
  );
  if (!file) return;
  download(file.content, file.name);
  showWarnings(file.warnings);
}

/** Within the browsers' limits on the size of a canvas. */
const [LONGEST_SIDE, MAX_PIXELS] = [16_384, 100_000_000];

/** Draws the preview's SVG, which has its font inside, at the style's resolution. */
export async function pngOf(picture: Blob, { width, height, dpi }: Style): Promise<Blob> {
  const [columns, rows] = [width, height].map((points) =>
    Math.round((points * dpi) / POINTS_PER_INCH),
  );
  if (Math.max(columns, rows) > LONGEST_SIDE || columns * rows > MAX_PIXELS) {
    throw new Error(
      `${formatNumber(columns)} × ${formatNumber(rows)} pixels is too large for a PNG. Choose a lower resolution.`,
    );
  }
  const image = Object.assign(new Image(), { src: URL.createObjectURL(picture) });
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const canvas = new OffscreenCanvas(columns, rows);
  const context = canvas.getContext("2d");
  if (!context)
    throw new Error("The browser could not make a PNG. Export the figure as PDF or SVG.");
  // Rounding to whole pixels may leave a sliver that the picture does not cover.
  context.fillStyle = "#ffffff";
  context.fillRect(0, 0, columns, rows);
  context.drawImage(image, 0, 0, columns, rows);
  const png = new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer());
  return new Blob([await withResolution(png, dpi)], { type: "image/png" });
}
