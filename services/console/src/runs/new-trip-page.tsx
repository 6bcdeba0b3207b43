import { MAX_QUERY_LENGTH } from "@tripmate/contracts";
import { ArrowRight, Briefcase, CloudSun, Mountain, Wallet } from "lucide-react";
import { useRef } from "react";
import { useClient } from "../api/connection.tsx";
import { useTask } from "../api/use-task.ts";
import { useDraft } from "../app/drafts.ts";
import { isOver, LengthLimit } from "../ui/length-limit.tsx";
import { ErrorNotice } from "../ui/notice.tsx";
import { useTitle } from "../ui/use-title.ts";

const EXAMPLES = [
  {
    icon: Mountain,
    name: "A week away",
    query: "Plan a 7-day Japan trip from Delhi for two under 4 lakhs",
  },
  {
    icon: Wallet,
    name: "On a budget",
    query: "5 days in Lisbon in May for two from London, 2000 EUR, we love food",
  },
  {
    icon: Briefcase,
    name: "For work",
    query: "A 3-day business trip to Singapore from Sydney next month",
  },
  {
    icon: CloudSun,
    name: "Just a question",
    query: "What is the weather like in Rome in October?",
  },
];

export function NewTripPage() {
  const client = useClient();
  const task = useTask();
  const field = useRef<HTMLTextAreaElement>(null);
  const { draft, setText, markSent } = useDraft("trip");
  const query = draft.text;
  const ready = query.trim() !== "" && !isOver(query, MAX_QUERY_LENGTH);
  useTitle("New trip");

  function submit() {
    if (!ready) return;
    task.start(async () => {
      const { id } = await client.submit(
        { query, clarify: true },
        { idempotencyKey: draft.textId },
      );
      markSent();
      location.assign(`#/runs/${id}`);
    });
  }

  function borrow(example: string) {
    setText(example);
    field.current?.focus();
  }

  return (
    <div className="new-trip">
      <h1>Where to next?</h1>
      <p className="lede">
        Say where, when, who is going and what it may cost. Agents draft the trip, and nothing is
        final until someone approves it.
      </p>
      <div className="composer">
        <textarea
          ref={field}
          aria-label="Your trip"
          placeholder="Ten days in Italy in September for a family of four, from Toronto…"
          rows={4}
          dir="auto"
          value={query}
          onChange={(event) => setText(event.target.value)}
          onKeyDown={({ key, ctrlKey, metaKey }) => {
            if (key === "Enter" && (ctrlKey || metaKey)) submit();
          }}
        />
        <footer>
          <LengthLimit text={query} limit={MAX_QUERY_LENGTH} />
          <button
            className="button primary"
            disabled={!ready}
            aria-busy={task.busy}
            onClick={submit}
          >
            Plan this trip
            <ArrowRight />
          </button>
        </footer>
      </div>
      <ErrorNotice error={task.error} />
      <h2 className="eyebrow">Or start from an example</h2>
      <div className="examples">
        {EXAMPLES.map(({ icon: Icon, name, query }) => (
          <button key={name} onClick={() => borrow(query)}>
            <Icon />
            <strong>{name}</strong>
            <span>{query}</span>
          </button>
        ))}
      </div>
    </div>
  );
}
