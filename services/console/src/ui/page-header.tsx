import type { ReactNode } from "react";
import { useTitle } from "./use-title.ts";

interface PageHeaderProps {
  title: string;
  /** Set above the title. */
  eyebrow?: ReactNode;
  /** Set under it. */
  subtitle?: string | undefined;
  /** Set beside it. */
  children?: ReactNode;
}

export function PageHeader({ title, eyebrow, subtitle, children }: PageHeaderProps) {
  useTitle(title);
  return (
    <header className="page-header">
      <div>
        {eyebrow && <p className="eyebrow">{eyebrow}</p>}
        <h1 dir="auto">{title}</h1>
        {subtitle && (
          <p className="subtitle" dir="auto">
            {subtitle}
          </p>
        )}
      </div>
      {children}
    </header>
  );
}
