import type { Reference } from "../../result/reference";

export const RUNNING_TIME: Reference = {
  key: "dinda2002online",
  topic: "running times under load",
  type: "article",
  fields: {
    author: "Dinda, P. A.",
    title: "Online Prediction of the Running Time of Tasks",
    journal: "Cluster Computing",
    volume: "5",
    number: "3",
    pages: "225--236",
    year: "2002",
  },
};

export const MULTISCALE: Reference = {
  key: "renaud2003prediction",
  topic: "wavelet forecasts",
  type: "article",
  fields: {
    author: "Renaud, O. and Starck, J.-L. and Murtagh, F.",
    title: "Prediction Based on a Multiscale Decomposition",
    journal: "International Journal of Wavelets, Multiresolution and Information Processing",
    volume: "1",
    number: "2",
    pages: "217--232",
    year: "2003",
    doi: "10.1142/S0219691303000153",
  },
};
