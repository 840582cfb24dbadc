import type { ReactNode } from "react";

interface Props {
  /** Its accessible name, and its heading unless there is another. */
  title: string;
  heading?: ReactNode;
  hint?: string;
  tools?: ReactNode;
  className?: string;
  children: ReactNode;
}

export function Card({ title, heading, hint, tools, className = "", children }: Props) {
  return (
    <section className={`card ${className}`} aria-label={title}>
      <div className="card-head">
        <h2>{heading ?? title}</h2>
        <div className="row end">{tools}</div>
      </div>
      {hint && (
        <p className="hint" title={hint}>
          {hint}
        </p>
      )}
      {children}
    </section>
  );
}
