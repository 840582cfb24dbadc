import type { Plot } from "../../render/layout";
import type { Reading } from "../../render/probe";
import { shortened, withShortWords } from "../../trace/format";
import { Swatch } from "../components/Swatch";

const GAP = 12;

export function Tooltip({
  reading,
  plot,
  over,
}: {
  reading: Reading;
  plot: Plot;
  over: HTMLElement;
}) {
  const { at, note: [heading, ...lines] = [], values } = reading;
  const corner = over.getBoundingClientRect();
  const [left, top] = [corner.left + at.x - plot.left, corner.top + at.y - plot.top];
  const offset = (place: number, room: number) =>
    place > room * 0.7 ? `calc(-100% - ${GAP}px)` : `${GAP}px`;
  return (
    <>
      <div className="cursor" style={{ left: at.x, top: at.y }} />
      <div
        className="tooltip"
        role="status"
        style={{ left, top, translate: `${offset(left, innerWidth)} ${offset(top, innerHeight)}` }}
      >
        {heading && <strong>{withShortWords(heading)}</strong>}
        {lines.map((line) => (
          <div key={line}>{withShortWords(line)}</div>
        ))}
        {values.map(({ name, text, colour }) => (
          <div key={name} className="row">
            <span className="quiet">
              <Swatch colour={colour} />
              {shortened(name)}
            </span>
            <span className="end">{text}</span>
          </div>
        ))}
      </div>
    </>
  );
}
