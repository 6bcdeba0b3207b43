import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { isRefusal } from "../api/errors.ts";
import { ErrorNotice } from "./notice.tsx";

export function Loading() {
  return (
    <div className="loading" role="status">
      <span className="visually-hidden">Loading…</span>
      <div />
      <div />
      <div />
    </div>
  );
}

interface EmptyProps {
  icon: LucideIcon;
  title: string;
  /** Whether this is all that the page has, and so its main heading. */
  whole?: boolean;
  children?: ReactNode;
}

export function Empty({ icon: Icon, title, whole, children }: EmptyProps) {
  const Heading = whole ? "h1" : "h2";
  return (
    <div className="empty">
      <Icon />
      <Heading>{title}</Heading>
      {children}
    </div>
  );
}

interface LoadedProps<Data> {
  resource: { data: Data | undefined; error: unknown; mutate: () => Promise<unknown> };
  children: (data: Data) => ReactNode;
}

/** Loading, an error or the data. What has loaded stays through an outage, under the error. */
export function Loaded<Data>({ resource, children }: LoadedProps<Data>) {
  const { data, error, mutate } = resource;
  if (isRefusal(error)) return <ErrorNotice error={error} />;
  return (
    <>
      <ErrorNotice error={error}>
        <button className="button small" onClick={() => void mutate()}>
          Try again
        </button>
      </ErrorNotice>
      {data === undefined ? !error && <Loading /> : children(data)}
    </>
  );
}
