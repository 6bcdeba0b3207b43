import { AGENT_ORDER, type Run } from "@tripmate/contracts";
import { MessageSquareQuote } from "lucide-react";
import { useState } from "react";
import { Card } from "../ui/card.tsx";
import { NODES } from "../ui/nodes.ts";

export type Asked = Pick<Run, "query" | "selected_agents" | "supervisor_reasoning">;

const LONG_REQUEST = 320;

function Quote({ text }: { text: string }) {
  const [open, setOpen] = useState(false);
  const long = text.length > LONG_REQUEST;
  return (
    <>
      <blockquote className={long && !open ? "quote clamped" : "quote"} dir="auto">
        {text}
      </blockquote>
      {long && (
        <button className="text-button" aria-expanded={open} onClick={() => setOpen(!open)}>
          {open ? "Show less" : "Show the whole request"}
        </button>
      )}
    </>
  );
}

/** What was asked, and how the supervisor went about it. */
export function Request({ query, selected_agents, supervisor_reasoning }: Asked) {
  return (
    <Card title="Request" icon={MessageSquareQuote}>
      {query ? (
        <Quote text={query} />
      ) : (
        <p className="muted">Sent as trip details, without text.</p>
      )}
      {supervisor_reasoning && (
        <p className="reasoning" dir="auto">
          <strong>Supervisor:</strong> {supervisor_reasoning}
        </p>
      )}
      {selected_agents.length > 0 && (
        <ul className="agents" aria-label="Agents">
          {AGENT_ORDER.map((agent) => {
            const { name, icon: Icon } = NODES[agent];
            const chosen = selected_agents.includes(agent);
            return (
              <li key={agent} className={chosen ? undefined : "skipped"}>
                <Icon />
                {chosen ? name : `${name} skipped`}
              </li>
            );
          })}
        </ul>
      )}
    </Card>
  );
}
