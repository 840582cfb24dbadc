import type { Colour, LayerOf, Point } from "../figure";

export const lineOf = (
  { label, colour }: { label: string; colour: Colour },
  marks: Point[],
): LayerOf<"line"> => ({ kind: "line", name: label, colour, plain: true, marks });

export const guide = (name: string, ...marks: Point[]): LayerOf<"line"> => ({
  kind: "line",
  name,
  colour: "ink",
  guide: true,
  marks,
});
