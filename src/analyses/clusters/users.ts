import type { Result, RunContext, RunView } from "../../contracts/analysis";
import {
  chosenFeatures,
  type Feature,
  featuresAt,
  fieldFeature,
} from "../../engines/clustering/features";
import type { Viewport } from "../../figures/presentation";
import type { Table } from "../../figures/table";
import { tablesCalled } from "../../figures/table";
import { calendarOf, DAY } from "../../math/calendar";
import { gather, indicesWhere } from "../../math/order";
import { knownValues, quantile, totals } from "../../math/statistics";
import { type Classes, classesOf } from "../../trace/classes";
import { InputError } from "../../trace/errors";
import { equals } from "../../trace/expression/compose";
import { capitalised, inSentence } from "../../trace/format";
import type { Jobs } from "../../trace/jobs";
import { ALL_RESOURCES } from "../../trace/resources";
import { screenJobs } from "../../trace/screening";
import { type Clusters, cluster, featureList, type Items } from "./clustering";
import {
  featuresIn,
  sizeField,
  totalOf,
  USER_TOTALS,
  type UserClustersParameters,
  userDefaults,
} from "./declaration";
import { presentClusters } from "./present";
import { coloursOf, itemsWithJobsIn } from "./subsets";

export function run(
  jobs: Jobs,
  parameters: UserClustersParameters,
  context: RunContext<Clusters>,
): Result<Clusters> {
  jobs.require(parameters.by, "this clustering");
  if (jobs.find(parameters.by)?.kind !== "text")
    throw new InputError(`${parameters.by} holds numbers. Group by a text field, such as user.`);
  const { column, members } = classesOf(jobs, parameters.by);
  const noun = inSentence(column.label);
  const present = indicesWhere(members.length, (code) => members[code].length);
  const rowsOf = Array.from(present, (code) => members[code]);
  const features = chosenFeatures(
    featuresIn(parameters.features),
    userDefaults(sizeField(jobs, parameters)),
    (name) => userFeature(jobs, rowsOf, name),
  );
  const complete = indicesWhere(present.length, (user) =>
    features.every(({ values }) => !Number.isNaN(values[user])),
  );
  const ofJob = new Int32Array(jobs.count).fill(-1);
  for (const [item, user] of complete.entries()) for (const job of rowsOf[user]) ofJob[job] = item;
  const { notes } = screenJobs(
    jobs.count,
    {
      [`with no ${noun}`]: (job) => column.codes[job] < 0,
      [`whose ${noun} lacks a feature`]: (job) => ofJob[job] < 0,
    },
    "cluster",
  );
  const items: Items = {
    noun,
    ofJob,
    features: featuresAt(features, complete),
    column: { name: "userCluster", label: `${column.label} cluster` },
    prefix: "users-",
  };
  const result = cluster(items, jobs.clock, parameters, context);
  const names = Array.from(complete, (user) => column.texts[present[user]]);
  return {
    ...result,
    values: { users: complete.length, ...result.values },
    tables: [...result.tables, membersTable(jobs, column, names, result.model)],
    notes: [...notes, `Each ${noun} is a point: ${featureList(items)}.`, ...result.notes],
  };
}

/** `rowsOf` holds each user's jobs. */
function userFeature(jobs: Jobs, rowsOf: Uint32Array[], key: string): Feature {
  const perUser = (field: string, measure: (values: Float64Array) => number) =>
    Float64Array.from(rowsOf, (rows) => measure(gather(jobs.numbers(field), rows)));
  const summed = ALL_RESOURCES.find((resource) => totalOf(resource) === key);
  if (summed) {
    const values = perUser(summed.hours, (usage) => totals(usage).sum);
    return {
      key,
      label: USER_TOTALS[key],
      noun: inSentence(summed.hoursLabel),
      unit: "number",
      values,
    };
  }
  switch (key) {
    case "jobCount": {
      const values = Float64Array.from(rowsOf, ({ length }) => length);
      return { key, label: USER_TOTALS[key], noun: "jobs", unit: "count", values };
    }
    case "activeDays": {
      const calendar = calendarOf(jobs.clock);
      const dayOf = (time: number) => Math.floor(calendar.toWall(time) / DAY);
      const values = perUser("submit", (times) => new Set(times.map(dayOf)).size);
      return { key, label: USER_TOTALS[key], noun: "active days", unit: "count", values };
    }
    default: {
      const feature = fieldFeature(jobs, key);
      const values = perUser(key, (all) => quantile(knownValues(all), 0.5));
      return { ...feature, label: `Median ${feature.noun}`, values };
    }
  }
}

/** One row per user, in item order. */
function membersTable(
  { clock }: Jobs,
  { label }: Classes["column"],
  names: string[],
  { items: { features, noun }, clusterOf }: Clusters,
): Table {
  return {
    id: "members",
    title: "Cluster members",
    hint: `The cluster and the features of each ${noun}`,
    tip: "Click to select its jobs",
    clock,
    columns: [
      { key: "name", label, unit: "text" },
      { key: "cluster", label: "Cluster", unit: "identifier" },
      ...features.map(({ key, label, unit }) => ({ key, label, unit })),
    ],
    rows: names.map((name, item) => ({
      name,
      cluster: clusterOf[item] + 1,
      ...Object.fromEntries(features.map(({ key, values }) => [key, values[item]])),
    })),
  };
}

export function present([view]: RunView<UserClustersParameters, Clusters>[], viewport: Viewport) {
  const { result, parameters, selection, jobs } = view;
  const { clusterOf, items } = result.model;
  const { members } = tablesCalled(result.tables, "members");
  const nameOf = (item: number) => String(members.rows[item].name);

  /** The users with a selected job, sorted by cluster. */
  function selectedMembers(): Table {
    const selectedItems = itemsWithJobsIn(view, selection.rows(parameters.by));
    const colours = coloursOf(view);
    const listed = [...clusterOf.keys()]
      .filter((item) => !selectedItems || selectedItems.has(item))
      .sort((a, b) => clusterOf[a] - clusterOf[b]);
    const expressions = listed.map((item) => equals(parameters.by, nameOf(item)));
    return {
      ...members,
      rows: listed.map((item) => members.rows[item]),
      colours: listed.map((item) => colours[clusterOf[item]]),
      picks: { source: parameters.by, expressions },
    };
  }

  const label = `${capitalised(items.noun)}s clustered`;
  return presentClusters(view, viewport, {
    stats: [{ label, unit: "count", value: result.values.users }],
    nameOf: (item) => `${jobs.label(parameters.by)} ${nameOf(item)}`,
    members: selectedMembers,
  });
}
