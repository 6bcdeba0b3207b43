import { CircleAlert, CircleCheck, Info, TriangleAlert, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { describeError } from "../api/errors.ts";

export type Tone = "good" | "bad" | "warn" | "info" | "plain";

const ICONS: Record<Tone, LucideIcon> = {
  good: CircleCheck,
  bad: CircleAlert,
  warn: TriangleAlert,
  info: Info,
  plain: Info,
};

interface NoticeProps {
  tone: Tone;
  title: string;
  icon?: LucideIcon;
  /** Whether a screen reader should interrupt to say it. */
  alert?: boolean;
  children?: ReactNode;
}

export function Notice({ tone, title, icon: Icon = ICONS[tone], alert, children }: NoticeProps) {
  return (
    <div className={`notice ${tone}`} role={alert ? "alert" : undefined}>
      <Icon />
      <div>
        <p className="notice-title">{title}</p>
        {children}
      </div>
    </div>
  );
}

/** Shows nothing without an error. */
export function ErrorNotice({ error, children }: { error: unknown; children?: ReactNode }) {
  if (!error) return null;
  return (
    <Notice tone="bad" title={describeError(error)} alert>
      {children}
    </Notice>
  );
}
