import type { Colour } from "../figures/figure";

export interface Theme extends Record<Exclude<Colour, number>, string> {
  background: string;
  quietText: string;
  rule: string;
  /** From the colour-blind-safe sets of Okabe and Ito, and of Tol. */
  categories: string[];
}

export const LIGHT: Theme = {
  background: "#ffffff",
  ink: "#1b2330",
  quietText: "#566174",
  rule: "#e6e9ee",
  all: "#cdd3dc",
  unbrushed: "#8fb9dd",
  selected: "#1470b8",
  alert: "#d55e00",
  categories: [
    "#e69f00",
    "#0072b2",
    "#009e73",
    "#cc79a7",
    "#56b4e9",
    "#d55e00",
    "#332288",
    "#999933",
    "#882255",
    "#44aa99",
  ],
};

export const DARK: Theme = {
  background: "#1a2029",
  ink: "#e7ebf1",
  quietText: "#a0abbb",
  rule: "#2c3542",
  all: "#465162",
  unbrushed: "#3a6f9e",
  selected: "#5cb0f5",
  alert: "#ff8a4c",
  categories: [
    "#e69f00",
    "#3f9be0",
    "#1fbf8f",
    "#dd8cb8",
    "#a5dcf7",
    "#ff7a33",
    "#9a8cf0",
    "#c2c24d",
    "#d4568f",
    "#6fd0bf",
  ],
};

export function paint(colour: Colour, theme: Theme): string {
  return typeof colour === "number"
    ? theme.categories[colour % theme.categories.length]
    : theme[colour];
}

/** For print without colour. Dashes, markers and hatching then tell series apart. */
export const GREYS: Theme = {
  ...LIGHT,
  ink: "#000000",
  quietText: "#000000",
  rule: "#e4e4e4",
  all: "#cfcfcf",
  unbrushed: "#9a9a9a",
  selected: "#2b2b2b",
  alert: "#000000",
  categories: [
    "#8c8c8c",
    "#3a3a3a",
    "#b4b4b4",
    "#000000",
    "#636363",
    "#1e1e1e",
    "#a0a0a0",
    "#4f4f4f",
    "#777777",
    "#2c2c2c",
  ],
};

/** Small text must be black on paper. */
export const PAPER: Theme = { ...LIGHT, ink: "#000000", quietText: "#000000" };
