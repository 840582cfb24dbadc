import { inOrderOfEnd } from "../../../engines/prediction/scored";
import { accuraciesOf } from "../../../engines/prediction/scores";
import { CLASS_SOURCE } from "../../../figures/charts/small-multiples";
import type { Viewport } from "../../../figures/presentation";
import { tablesCalled } from "../../../figures/table";
import { accuracyByClass, forecastClasses, shownClass } from "../tables";
import { alarmFigures } from "./figures";
import { type AlarmsRun, responseTable } from "./run";

export { run } from "./run";

export function present([view]: AlarmsRun[], viewport: Viewport) {
  const { jobs, selection, parameters, result } = view;
  const classes = forecastClasses(jobs, parameters.by);
  const code = shownClass(jobs, classes, parameters.class, selection, viewport);
  const [members, name] = [classes.members[code], classes.name(code)];
  const [reacting, plain] = result.model.map(({ issued }) => accuraciesOf(jobs, issued));
  const byClass = accuracyByClass(jobs, selection.rows(CLASS_SOURCE), parameters.by, {
    With: reacting,
    Without: plain,
  });
  return {
    tables: {
      classes: { ...byClass, hint: "Mean accuracy with and without the response to alarms" },
      ...tablesCalled(result.tables, "findings"),
      overall: tablesCalled(result.tables, "responses").responses,
      ofClass: responseTable(jobs, result.model, name, members),
    },
    figures: alarmFigures(view, inOrderOfEnd(jobs, members), name, viewport),
  };
}
