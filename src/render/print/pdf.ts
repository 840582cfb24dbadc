import PDFDocument from "pdfkit";
import type { Size } from "../../figures/figure";
import { BASELINE, type Drawing, type Path, type Text } from "../drawing";
import type { Typeface } from "./fonts";
import { rasterPng } from "./png";

type Document = InstanceType<typeof PDFDocument>;

const SHARE_BEFORE = { left: 0, center: 0.5, right: 1 };

/** A drawing at its place on a page, in a typeface of its own if it has one. */
export interface Placed extends Pick<Drawing, "textSize" | "groups"> {
  left: number;
  top: number;
  typeface?: Typeface;
}

export function drawingPdf(drawing: Drawing, typeface: Typeface): Promise<Blob> {
  return pagesPdf([[{ ...drawing, left: 0, top: 0 }]], drawing, typeface);
}

/** Pages of vectors and real text, with the used letters of the fonts embedded. */
export function pagesPdf(
  pages: Placed[][],
  { width, height }: Size,
  typeface: Typeface,
  title?: string,
): Promise<Blob> {
  const fontOf = ({ bytes }: Typeface) => bytes as unknown as string;
  const pdf = new PDFDocument({
    autoFirstPage: false,
    // Without a font of its own from the start, pdfkit loads Helvetica, which it does not embed.
    font: fontOf(typeface),
    pdfVersion: "1.4",
    // With a fixed date, the same figure always gives the same bytes.
    info: { Creator: "Queuelore", CreationDate: new Date(0), ...(title && { Title: title }) },
  });
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  const written = new Promise<Blob>((resolve, reject) => {
    pdf.on("data", (chunk) => chunks.push(chunk));
    pdf.on("end", () => resolve(new Blob(chunks, { type: "application/pdf" })));
    pdf.on("error", reject);
  });
  for (const page of pages) {
    pdf.addPage({ size: [width, height], margin: 0 });
    pdf.lineJoin("round").rect(0, 0, width, height).fill("#ffffff");
    for (const placed of page) {
      const font = placed.typeface ?? typeface;
      pdf.registerFont(font.name, fontOf(font)).font(font.name, placed.textSize);
      draw(pdf, placed);
    }
  }
  pdf.end();
  return written;
}

function draw(pdf: Document, { left, top, textSize, groups }: Placed): void {
  for (const { shapes, clip } of groups) {
    pdf.save().translate(left, top);
    if (clip) pdf.rect(clip.left, clip.top, clip.width, clip.height).clip();
    for (const shape of shapes) {
      pdf.save();
      if (shape.kind === "path") drawPath(pdf, shape);
      else if (shape.kind === "text") drawText(pdf, shape, textSize);
      else pdf.image(rasterPng(shape.raster) as Buffer, shape.box.left, shape.box.top, shape.box);
      pdf.restore();
    }
    pdf.restore();
  }
}

function drawPath(pdf: Document, { d, fill, stroke, lineWidth = 1, dash, opacity }: Path): void {
  if (d === "") return;
  if (opacity !== undefined) pdf.opacity(opacity);
  if (dash) pdf.dash(dash as unknown as number, {});
  if (fill) pdf.fillColor(fill).path(d).fill();
  if (stroke) pdf.strokeColor(stroke).lineWidth(lineWidth).path(d).stroke();
}

function drawText(pdf: Document, { text, x, y, align, fill, rotated }: Text, size: number): void {
  if (rotated) pdf.rotate(-90, { origin: [x, y] });
  const left = x - SHARE_BEFORE[align] * pdf.widthOfString(text);
  pdf
    .fillColor(fill)
    .text(text, left, y + BASELINE * size, { lineBreak: false, baseline: "alphabetic" });
}
