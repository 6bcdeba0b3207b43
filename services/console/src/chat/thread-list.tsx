import type { ThreadSummary } from "@tripmate/contracts";
import { SquarePen } from "lucide-react";
import { useState } from "react";
import type { usePages } from "../api/use-pages.ts";
import { PagedList } from "../ui/paged-list.tsx";
import { When } from "../ui/time.tsx";

interface ThreadListProps {
  threads: ReturnType<typeof usePages<ThreadSummary>>;
  current: string | undefined;
}

/** Beside the chat on a wide screen, and behind a button on a narrow one. */
export function ThreadList({ threads, current }: ThreadListProps) {
  const [open, setOpen] = useState(false);
  return (
    <nav className={open ? "threads open" : "threads"} aria-label="Threads">
      <a className="button small" href="#/chat" onClick={() => setOpen(false)}>
        <SquarePen />
        New thread
      </a>
      <button
        className="button small threads-toggle"
        aria-expanded={open}
        onClick={() => setOpen(!open)}
      >
        Earlier threads
      </button>
      <div className="threads-list">
        <PagedList pages={threads} empty={<p className="fine-print">No threads yet.</p>}>
          {({ id, title, updated_at }) => (
            <li key={id}>
              <a
                href={`#/chat/${id}`}
                aria-current={id === current ? "page" : undefined}
                onClick={() => setOpen(false)}
              >
                <strong dir="auto">{title ?? "Empty thread"}</strong>
                <small>
                  <When at={updated_at} />
                </small>
              </a>
            </li>
          )}
        </PagedList>
      </div>
    </nav>
  );
}
