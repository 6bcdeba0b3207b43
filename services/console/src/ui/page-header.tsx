import type { ReactNode } from "react";
import { useTitle } from "./use-title.ts";

interface PageHeaderProps {
  title: string;
  /** Set above the title. */
  eyebrow?: ReactNode;
  /** Set beside it. */
  children?: ReactNode;
}

export function PageHeader({ title, eyebrow, children }: PageHeaderProps) {
  useTitle(title);
  return (
    <header className="page-header">
      <div>
        {eyebrow && <p className="eyebrow">{eyebrow}</p>}
        <h1 dir="auto">{title}</h1>
      </div>
      {children}
    </header>
  );
}
