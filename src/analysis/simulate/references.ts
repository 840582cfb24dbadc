import type { Reference } from "../../result/reference";

export const SHAKING: Reference = {
  key: "tsafrir2007shaking",
  topic: "shaking",
  type: "inproceedings",
  fields: {
    author: "Tsafrir, D. and Ouaknine, K. and Feitelson, D. G.",
    title: "Reducing Performance Evaluation Sensitivity and Variability by Input Shaking",
    booktitle:
      "Modeling, Analysis, and Simulation of Computer and Telecommunication Systems (MASCOTS)",
    pages: "231--237",
    year: "2007",
    doi: "10.1109/MASCOTS.2007.58",
  },
};

export const RESAMPLING: Reference = {
  key: "zakay2013resampling",
  topic: "resampling",
  type: "inproceedings",
  fields: {
    author: "Zakay, N. and Feitelson, D. G.",
    title: "Workload Resampling for Performance Evaluation of Parallel Job Schedulers",
    booktitle: "ACM/SPEC International Conference on Performance Engineering (ICPE)",
    pages: "149--159",
    year: "2013",
    doi: "10.1145/2479871.2479893",
  },
};
