import type { LucideIcon } from "lucide-react";
import { useId, type ReactNode } from "react";

interface CardProps {
  title: string;
  icon: LucideIcon;
  /** Set opposite the title. */
  aside?: ReactNode;
  children: ReactNode;
}

export function Card({ title, icon: Icon, aside, children }: CardProps) {
  const id = useId();
  return (
    <section className="card" aria-labelledby={id}>
      <header>
        <h2 id={id}>
          <Icon />
          {title}
        </h2>
        {aside}
      </header>
      {children}
    </section>
  );
}
