import type { Report } from "../../analyses/report/analysis";
import { noticesOf } from "../../analyses/report/notices";
import type { NamedContent } from "../../formats/write/zip";
import { trimCache } from "../../math/cache";
import { sha256 } from "../../math/hashes";
import { takingTurns } from "../../math/turns";
import { noticeHtml } from "../../render/report/html";
import { noticeText } from "../../render/report/message";
import { csvLines } from "../../trace/csv-lines";
import { InputError } from "../../trace/errors";
import { runsInView } from "../presenting";
import { asInput, type WorkspaceOf } from "../recipes";
import type { Recipe } from "../saved";
import { stemOf } from "./files";

/** Lower case, since some file systems tell no cases apart. */
const PLAIN_NAME = /^[a-z\d][a-z\d_.-]{0,59}$/;
const DEVICE_ON_WINDOWS = /^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/;
const HASH_DIGITS = 16;

/** It depends on the name alone, so a file of an earlier run is never another person's. */
async function fileNameFor(name: string): Promise<string> {
  if (PLAIN_NAME.test(name) && !DEVICE_ON_WINDOWS.test(name)) return name;
  return `${stemOf(name, "name")}+${(await sha256([name])).slice(0, HASH_DIGITS)}`;
}

/** A page and a message for each value of the field, in `notices/`, and beside that folder their list. */
export async function* noticeFiles(
  workspaceOf: WorkspaceOf,
  { source, parameters, selection: clauses, inputs = [] }: Recipe,
  field: string,
): AsyncIterable<NamedContent> {
  const others = inputs.map(({ name, source }) => asInput(workspaceOf(source), name, source));
  const [view] = await runsInView(workspaceOf(source), "report", parameters, clauses, others);
  const { scope } = view.result.model as Report;
  const [list, pause] = [[[field, "page", "message"]], takingTurns()];
  for (const notice of noticesOf(scope, view.selection.rows(), field)) {
    const stem = `notices/${await fileNameFor(notice.name)}`;
    yield { name: `${stem}.html`, content: noticeHtml(notice) };
    yield { name: `${stem}.txt`, content: noticeText(notice) };
    list.push([notice.name, `${stem}.html`, `${stem}.txt`]);
    await pause();
  }
  trimCache();
  if (list.length === 1)
    throw new InputError(
      `No ${field} has a job in ${scope.period.name}, so there is no notice. Choose another period.`,
    );
  yield { name: "notices.csv", content: csvLines(list) };
}
