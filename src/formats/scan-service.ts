import { transfer } from "comlink";
import { scanSegment } from "./segments";
import { type BundlePlan, readBundle } from "./small-files";
import { type SwfPlan, scanSwf } from "./swf/scanner";
import { scanText, type TextPlan } from "./table/text-rows";

/** What a thread that helps to read does with a segment, or with a bundle of small files. */
export function scanService(plan: SwfPlan | TextPlan | BundlePlan, bytes: Uint8Array<ArrayBuffer>) {
  if (plan.reader === "files") return readBundle(plan, bytes);
  if (plan.reader !== "swf") return transfer(scanSegment(scanText, plan, bytes), [bytes.buffer]);
  const segment = scanSegment(scanSwf, plan, bytes);
  const fields = (segment.scanned?.rows.fields ?? []).flatMap(({ values }) =>
    typeof values === "number" ? [] : (values.buffer as ArrayBuffer),
  );
  return transfer(segment, [bytes.buffer, ...fields]);
}
