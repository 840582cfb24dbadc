import { memo, type ReactNode } from "react";
import type { Figure } from "../../figures/figure";
import { legendOf } from "../../render/layout";
import { Card } from "../components/Card";
import { Swatch, shapeOf } from "../components/Swatch";
import { useIsPending } from "../state/use-deferred-parts";
import { Chart } from "./Chart";
import { FigureTools } from "./FigureTools";
import type { ChartHandlers } from "./Overlay";

const MAX_HEADER_CHARACTERS = 42;

interface Props extends ChartHandlers {
  figure?: Figure;
  heading?: ReactNode;
  className?: string;
}

export const FigureCard = memo(({ figure, heading, className, ...handlers }: Props) => {
  const isPending = useIsPending(figure);
  if (!figure) return null;
  const { title, hint, tip, missing, legend } = figure;
  const legendLayers = legend ? legendOf(figure) : figure.layers.filter(({ uses }) => uses);
  const isWide = figure.x.unit === "time";
  const legendItems = legendLayers.map((layer) => (
    <span key={layer.name} className="legend">
      <Swatch colour={layer.colour} shape={shapeOf(layer)} />
      {layer.name}
    </span>
  ));
  const fitsInHeader =
    [title, ...legendLayers.map(({ name }) => name)].join("----").length <=
      MAX_HEADER_CHARACTERS * (figure.zoomBounds ? 2 : 1) ||
    (isWide && legendLayers.length <= 3);
  const tools = (
    <>
      {fitsInHeader && legendItems}
      <FigureTools title={title} figureId={figure.id} />
    </>
  );
  return (
    <Card
      title={title}
      heading={heading}
      {...(missing ? {} : { hint, tip })}
      tools={missing ? undefined : tools}
      className={className}
      isPending={isPending}
    >
      {missing ? (
        <p className="message quiet">{missing}</p>
      ) : (
        <>
          {!fitsInHeader && legendItems.length > 0 && <div className="legends">{legendItems}</div>}
          <Chart figure={figure} {...handlers} />
        </>
      )}
    </Card>
  );
});

export function FigureCards({
  figures = [],
  ...rest
}: { figures?: (Figure | undefined)[] } & Omit<Props, "figure">) {
  return figures.map(
    (figure) => figure && <FigureCard key={figure.id} figure={figure} {...rest} />,
  );
}
