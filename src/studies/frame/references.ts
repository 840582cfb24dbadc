import type { Reference } from "../../contracts/references";

export const DOMINANT_SHARES: Reference = {
  key: "ghodsi2011dominant",
  topic: "DRF",
  type: "inproceedings",
  fields: {
    author:
      "Ghodsi, A. and Zaharia, M. and Hindman, B. and Konwinski, A. and Shenker, S. and Stoica, I.",
    title: "Dominant Resource Fairness: Fair Allocation of Multiple Resource Types",
    booktitle: "8th USENIX Symposium on Networked Systems Design and Implementation (NSDI)",
    year: "2011",
  },
};

export const TETRIS: Reference = {
  key: "grandl2014multi",
  topic: "Tetris",
  type: "inproceedings",
  fields: {
    author: "Grandl, R. and Ananthanarayanan, G. and Kandula, S. and Rao, S. and Akella, A.",
    title: "Multi-Resource Packing for Cluster Schedulers",
    booktitle: "Proceedings of the 2014 ACM Conference on SIGCOMM",
    pages: "455--466",
    year: "2014",
    doi: "10.1145/2619239.2626334",
  },
};

export const MAPPING_HEURISTICS: Reference = {
  key: "maheswaran1999dynamic",
  topic: "mapping heuristics",
  type: "inproceedings",
  fields: {
    author: "Maheswaran, M. and Ali, S. and Siegel, H. J. and Hensgen, D. and Freund, R. F.",
    title:
      "Dynamic Matching and Scheduling of a Class of Independent Tasks onto Heterogeneous Computing Systems",
    booktitle: "Proceedings of the Eighth Heterogeneous Computing Workshop (HCW)",
    pages: "30--44",
    year: "1999",
  },
};

export const COLAB: Reference = {
  key: "yu2020colab",
  topic: "COLAB",
  type: "inproceedings",
  fields: {
    author: "Yu, T. and Petoumenos, P. and Janjic, V. and Leather, H. and Thomson, J.",
    title: "{COLAB}: A Collaborative Multi-Factor Scheduler for Asymmetric Multicore Processors",
    booktitle:
      "Proceedings of the 18th ACM/IEEE International Symposium on Code Generation and Optimization (CGO)",
    pages: "268--279",
    year: "2020",
  },
};
