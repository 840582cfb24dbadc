import type { ReactNode } from "react";

interface Props {
  /** The accessible name, and the default heading. */
  title: string;
  heading?: ReactNode;
  hint?: string;
  tip?: string;
  tools?: ReactNode;
  className?: string;
  /** What it shows is about to be replaced, and so cannot be exported. */
  isPending?: boolean;
  children: ReactNode;
}

export function Card({
  title,
  heading,
  hint,
  tip,
  tools,
  className = "",
  isPending,
  children,
}: Props) {
  const line = [hint, tip].filter(Boolean).join(". ");
  return (
    <section
      className={`card ${className}${isPending ? " pending" : ""}`}
      aria-label={title}
      aria-busy={isPending || undefined}
    >
      <div className="card-head">
        <h2>{heading ?? title}</h2>
        <div className="row end" inert={isPending}>
          {tools}
        </div>
      </div>
      {line && (
        <p className="hint" title={line}>
          <span>{hint || tip}</span>
          {hint && tip && <span>. {tip}</span>}
        </p>
      )}
      {children}
    </section>
  );
}
