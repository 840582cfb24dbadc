export const RULES = {
  mct: "MCT",
  "min-min": "Min-min",
  "max-min": "Max-min",
  sufferage: "Sufferage",
};
export const FORECASTERS = {
  autoregression: "Autoregression",
  mean: "Window mean",
  last: "Last reading",
};
