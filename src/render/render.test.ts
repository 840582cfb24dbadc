import { expect, test } from "vitest";
import { formatDuration } from "../trace/format";
import { layOut, SCREEN_TEXT } from "./layout";
import { keyboardStops, probe } from "./probe";

const SIZE = { width: 600, height: 300 };
const clock = { origin: 0, zone: "UTC" };
const bars = (name, values) => ({
  kind: "bars",
  along: "y",
  name,
  colour: "selected",
  marks: values.map((value, i) => ({ from: i, to: i + 1, value, select: `pick ${i}` })),
});
const figure = {
  id: "top",
  title: "bo",
  clock,
  x: { label: "Jobs", unit: "count", scale: "linear", from: 0, to: 10 },
  y: { label: "User", unit: "number", scale: "linear", from: 2, to: 0, bands: ["bo", "ann"] },
  layers: [bars("All", [9, 4]), bars("Selected", [3, 0])],
};
const xLabels = (x, width = 600) =>
  layOut({ ...figure, x }, { ...SIZE, width }).xTicks.map(({ label }) => label);
const unix = (date) => Date.parse(date) / 1000;

test("an axis that reaches millions shortens its thousands too", () => {
  const x = { unit: "number", scale: "linear", from: 0, to: 2e6 };
  expect(xLabels(x)).toEqual(["0", "500K", "1M", "1.5M", "2M"]);
});

test("a duration axis has round units, a place for zero, and fewer ticks when narrow", () => {
  const x = { unit: "duration", scale: "log", from: 1, to: 200_000, zero: true };
  expect(xLabels(x)).toEqual(["0", "1 s", "10 s", "1 min", "10 min", "1 h", "10 h", "1 d"]);
  expect(xLabels(x, 260)).toEqual(["0", "1 s", "1 min", "1 h", "1 d"]);
});

test("a time axis always says which year it shows", () => {
  const between = (from, to) =>
    xLabels({ unit: "time", scale: "linear", from: unix(from), to: unix(to) }, 380);
  expect(between("1996-10-20", "1997-03-10")).toEqual(["Nov", "Dec", "1997", "Feb", "Mar"]);
  expect(between("1997-03-01T20:00Z", "1997-03-02T07:00Z")).toEqual([
    "20:00",
    "22:00",
    "2 Mar 1997",
    "02:00",
    "04:00",
    "06:00",
  ]);
});

test("durations are written in the unit that suits them", () => {
  const written = [0, 0.25, 59, 90, 4320, 43_200, 86_400, 112_000, 216_000].map(formatDuration);
  expect(written).toEqual([
    "0 s",
    "0.25 s",
    "59 s",
    "1.5 min",
    "1.2 h",
    "12 h",
    "1 d",
    "31.1 h",
    "2.5 d",
  ]);
});

test("the keyboard's stations each read one bar", () => {
  const { plot } = layOut(figure, SIZE);
  const readings = keyboardStops(figure, plot).map((at) => probe(figure, plot, at));
  expect(readings.map(({ select, values }) => [select, ...values.map(({ text }) => text)])).toEqual(
    [
      ["pick 0", "3", "9"],
      ["pick 1", "0", "4"],
    ],
  );
});

test("however narrow a time axis is, it has ticks, and their labels are apart", () => {
  for (let length = 60; length < 4e8; length *= 1.7) {
    for (const width of [90, 110, 140, 200]) {
      const x = { unit: "time", scale: "linear", from: unix("1997-02-03T10:17Z") };
      const { xTicks, plot } = layOut(
        { ...figure, x: { ...x, to: x.from + length } },
        { ...SIZE, width },
      );
      expect(xTicks, `${length} s in ${width} px`).not.toEqual([]);
      for (const [i, { place, label }] of xTicks.slice(1).entries())
        expect((place - xTicks[i].place) * plot.width).toBeGreaterThan(
          SCREEN_TEXT.width(label + xTicks[i].label) / 2,
        );
    }
  }
});
