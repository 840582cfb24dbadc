import { RESOURCES, type ResourceId } from "./resources";

export const TIME_OF_DAY = "timeOfDay";

const OWNERS = ["user", "account", "project", "group", "executable"];

/** The first of these that a log has makes its classes, unless the user chooses. */
export const defaultGroupings = (resource: ResourceId) => [
  ...new Set([...OWNERS, RESOURCES[resource].size, "processors", "gpus"]),
];

/** For analyses that do not follow the switch of resource. */
export const DEFAULT_GROUPINGS = defaultGroupings("cores");

/** `user+weekday` combines two groupings. */
export const partsOf = (by: string) => by.split("+").map((part) => part.trim());

export const groupingFields = (by: string) =>
  partsOf(by).map((part) => (part === TIME_OF_DAY ? "hour" : part));
