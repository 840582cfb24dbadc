export const TIME_OF_DAY = "timeOfDay";

/** `user+weekday` combines two groupings. */
export const partsOf = (by: string) => by.split("+").map((part) => part.trim());

export const fieldsBehind = (by: string) =>
  partsOf(by).map((part) => (part === TIME_OF_DAY ? "hour" : part));
