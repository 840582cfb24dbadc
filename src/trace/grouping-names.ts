export const TIME_OF_DAY = "timeOfDay";
/** The first of these that a log has makes its classes, unless the user chooses. */
export const DEFAULT_GROUPINGS = [
  "user",
  "account",
  "project",
  "group",
  "executable",
  "processors",
  "gpus",
];

/** `user+weekday` combines two groupings. */
export const partsOf = (by: string) => by.split("+").map((part) => part.trim());

export const groupingFields = (by: string) =>
  partsOf(by).map((part) => (part === TIME_OF_DAY ? "hour" : part));
