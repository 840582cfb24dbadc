import {
  CATEGORY_COLOURS,
  type Colour,
  type Figure,
  freeColour,
  type Layer,
} from "../../figures/figure";
import { isTextOnly } from "../../figures/figure-data";

/** Maps series names to palette colours. Of layers that share a colour, the first non-band owns it. */
function ownersIn({ layers }: Figure): Map<string, number> {
  const owners = new Map<string, number>();
  const isBand = (layer: Layer) => Number(layer.kind === "band");
  for (const { name, colour } of layers.toSorted((a, b) => isBand(a) - isBand(b))) {
    if (typeof colour === "number" && !owners.has(name) && ![...owners.values()].includes(colour))
      owners.set(name, colour);
  }
  return owners;
}

/**
 * Gives each series one colour in all panels, distinct from the series drawn with it. `chosen` has
 * the user's colours for each panel, by name. Returns a function that recolours a layer.
 */
export function sharedColours(figures: Figure[], chosen: Map<string, Colour>[]) {
  const panels = figures.map(ownersIn);
  const given = new Map(chosen.toReversed().flatMap((colours) => [...colours]));
  const colours = new Map(given);
  /** The series of every panel that has one of these. */
  const beside = (names: string[]) => [
    ...new Set(
      panels.flatMap((panelColours) =>
        names.some((name) => panelColours.has(name)) ? [...panelColours.keys()] : [],
      ),
    ),
  ];
  const moved: [name: string, wanted: number, rivals: string[]][] = [];
  const takenBy = (names: string[]) =>
    names.flatMap((name) => colours.get(name) ?? []).filter((each) => typeof each === "number");
  // First assign the series that can keep their colours, so that as few as possible change.
  for (const [name, wanted] of panels.flatMap((panelColours) => [...panelColours])) {
    if (colours.has(name) || moved.some(([other]) => other === name)) continue;
    const near = beside([name]);
    const wider = beside(near);
    const conflicts = wider.length <= CATEGORY_COLOURS ? wider : near;
    if (takenBy(conflicts).includes(wanted)) moved.push([name, wanted, conflicts]);
    else colours.set(name, wanted);
  }
  for (const [name, wanted, conflicts] of moved)
    colours.set(name, freeColour(takenBy(conflicts), wanted));

  return (layer: Layer, panel: number): Layer => {
    if (isTextOnly(layer)) return layer;
    const [owner = layer.name] =
      [...panels[panel]].find(([, panelColours]) => panelColours === layer.colour) ?? [];
    const colour =
      chosen[panel].get(layer.name) ??
      chosen[panel].get(owner) ??
      (panels[panel].has(owner) ? colours : given).get(owner);
    return { ...layer, colour: colour ?? layer.colour };
  };
}
