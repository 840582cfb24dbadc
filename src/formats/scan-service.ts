import { transfer } from "comlink";
import { scanSegment } from "./segments";
import { type SwfPlan, scanSwf } from "./swf/scanner";
import { scanText, type TextPlan } from "./table/text-rows";

/** What a thread that helps to read a file does with each segment. */
export function scanService(plan: SwfPlan | TextPlan, bytes: Uint8Array<ArrayBuffer>) {
  const segment =
    plan.reader === "swf" ? scanSegment(scanSwf, plan, bytes) : scanSegment(scanText, plan, bytes);
  return transfer(segment, [bytes.buffer]);
}
