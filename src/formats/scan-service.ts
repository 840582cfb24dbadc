import { transfer } from "comlink";
import { scanSegment } from "./segments";
import { type BundlePlan, readBundle } from "./small-files";
import { type SwfPlan, scanSwf } from "./swf/scanner";
import { scanText, type TextPlan } from "./table/text-rows";

/** What a thread that helps to read does with a segment, or with a bundle of small files. */
export function scanService(plan: SwfPlan | TextPlan | BundlePlan, bytes: Uint8Array<ArrayBuffer>) {
  if (plan.reader === "files") return readBundle(plan, bytes);
  const segment =
    plan.reader === "swf" ? scanSegment(scanSwf, plan, bytes) : scanSegment(scanText, plan, bytes);
  return transfer(segment, [bytes.buffer]);
}
