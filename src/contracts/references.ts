/** A publication, as BibTeX has it. */
export interface Reference {
  key: string;
  /** What it is cited for, as in "EASY backfilling". */
  topic: string;
  type: "article" | "inproceedings";
  fields: Record<string, string>;
}

// Each entry holds only what was found in the reference lists of other publications and libraries.

const WORKSHOP = "Job Scheduling Strategies for Parallel Processing";

export const ARCHIVE: Reference = {
  key: "feitelson2014archive",
  topic: "the Parallel Workloads Archive",
  type: "article",
  fields: {
    author: "Feitelson, D. G. and Tsafrir, D. and Krakov, D.",
    title: "Experience with Using the {Parallel Workloads Archive}",
    journal: "Journal of Parallel and Distributed Computing",
    volume: "74",
    number: "10",
    pages: "2967--2982",
    year: "2014",
    doi: "10.1016/j.jpdc.2014.06.013",
  },
};

export const BOUNDED_SLOWDOWN: Reference = {
  key: "feitelson1997theory",
  topic: "bounded slowdown",
  type: "inproceedings",
  fields: {
    author:
      "Feitelson, D. G. and Rudolph, L. and Schwiegelshohn, U. and Sevcik, K. C. and Wong, P.",
    title: "Theory and Practice in Parallel Job Scheduling",
    booktitle: WORKSHOP,
    pages: "1--34",
    year: "1997",
  },
};

export const SLURM: Reference = {
  key: "yoo2003slurm",
  topic: "Slurm",
  type: "inproceedings",
  fields: {
    author: "Yoo, A. B. and Jette, M. A. and Grondona, M.",
    title: "{SLURM}: Simple {Linux} Utility for Resource Management",
    booktitle: WORKSHOP,
    series: "Lecture Notes in Computer Science",
    volume: "2862",
    pages: "44--60",
    year: "2003",
  },
};

export const FRAGMENTATION: Reference = {
  key: "weng2023beware",
  topic: "fragmentation of GPUs",
  type: "inproceedings",
  fields: {
    author: "Weng, Q. and Yang, L. and Yu, Y. and Wang, W. and Tang, X. and Yang, G. and Zhang, L.",
    title:
      "Beware of Fragmentation: Scheduling {GPU}-Sharing Workloads with Fragmentation Gradient Descent",
    booktitle: "USENIX Annual Technical Conference",
    pages: "995--1008",
    year: "2023",
  },
};

export const EASY: Reference = {
  key: "lifka1995anl",
  topic: "EASY backfilling",
  type: "inproceedings",
  fields: {
    author: "Lifka, D. A.",
    title: "The {ANL/IBM SP} Scheduling System",
    booktitle: WORKSHOP,
    series: "Lecture Notes in Computer Science",
    volume: "949",
    pages: "295--303",
    publisher: "Springer",
    year: "1995",
    doi: "10.1007/3-540-60153-8_35",
  },
};

export const LAST_TWO: Reference = {
  key: "tsafrir2007backfilling",
  topic: "the last-two predictor",
  type: "article",
  fields: {
    author: "Tsafrir, D. and Etsion, Y. and Feitelson, D. G.",
    title: "Backfilling Using System-Generated Predictions Rather Than User Runtime Estimates",
    journal: "IEEE Transactions on Parallel and Distributed Systems",
    volume: "18",
    number: "6",
    pages: "789--803",
    year: "2007",
    doi: "10.1109/TPDS.2007.70606",
  },
};

export const PELT: Reference = {
  key: "killick2012optimal",
  topic: "PELT",
  type: "article",
  fields: {
    author: "Killick, R. and Fearnhead, P. and Eckley, I. A.",
    title: "Optimal Detection of Changepoints with a Linear Computational Cost",
    journal: "Journal of the American Statistical Association",
    volume: "107",
    number: "500",
    pages: "1590--1598",
    year: "2012",
    doi: "10.1080/01621459.2012.737745",
  },
};

export const FLURRIES: Reference = {
  key: "tsafrir2006instability",
  topic: "flurries",
  type: "inproceedings",
  fields: {
    author: "Tsafrir, D. and Feitelson, D. G.",
    title: "Instability in Parallel Job Scheduling Simulation: The Role of Workload Flurries",
    booktitle: "International Parallel and Distributed Processing Symposium (IPDPS)",
    year: "2006",
  },
};

export const K_MEANS_PLUS_PLUS: Reference = {
  key: "arthur2007kmeans",
  topic: "k-means++",
  type: "inproceedings",
  fields: {
    author: "Arthur, D. and Vassilvitskii, S.",
    title: "{k-means++}: The Advantages of Careful Seeding",
    booktitle: "Proceedings of the Eighteenth Annual ACM-SIAM Symposium on Discrete Algorithms",
    pages: "1027--1035",
    year: "2007",
  },
};

export const SILHOUETTE: Reference = {
  key: "rousseeuw1987silhouettes",
  topic: "the silhouette",
  type: "article",
  fields: {
    author: "Rousseeuw, P. J.",
    title: "Silhouettes: A Graphical Aid to the Interpretation and Validation of Cluster Analysis",
    journal: "Journal of Computational and Applied Mathematics",
    volume: "20",
    pages: "53--65",
    year: "1987",
    doi: "10.1016/0377-0427(87)90125-7",
  },
};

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
