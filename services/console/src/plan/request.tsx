import type { Plan, RequirementOutcome, Run } from "@tripmate/contracts";
import { MessageSquareQuote } from "lucide-react";
import { useState } from "react";
import { Legend, MarkedText } from "../requirements/marked-text.tsx";
import { markRequest } from "../requirements/marks.ts";
import { Outcomes } from "../requirements/outcomes.tsx";
import { Card } from "../ui/card.tsx";
import { iconOf } from "../ui/nodes.ts";

export type Asked = Pick<Run, "query" | "agents" | "selected_agents" | "supervisor_reasoning">;

/** Marks are there to be seen, so a request that has them is folded later. */
const LONG_REQUEST = { unmarked: 320, marked: 1000 };

function Quote({ text, requirements }: { text: string; requirements: RequirementOutcome[] }) {
  const [open, setOpen] = useState(false);
  const passages = markRequest(text, requirements);
  const look = passages.some(({ requirement }) => requirement) ? "marked" : "unmarked";
  const long = text.length > LONG_REQUEST[look];
  return (
    <>
      <blockquote className={`quote ${look}${long && !open ? " clamped" : ""}`} dir="auto">
        <MarkedText passages={passages} />
      </blockquote>
      {long && (
        <button className="text-button" aria-expanded={open} onClick={() => setOpen(!open)}>
          {open ? "Show less" : "Show the whole request"}
        </button>
      )}
      {look === "marked" && <Legend passages={passages} />}
    </>
  );
}

/** What was asked, what a plan made of it, and how the supervisor went about it. */
export function Request(props: Asked & Pick<Plan, "requirements">) {
  const { query, agents, selected_agents, supervisor_reasoning, requirements = [] } = props;
  return (
    <Card title="Request" icon={MessageSquareQuote}>
      {query ? (
        <Quote text={query} requirements={requirements} />
      ) : (
        <p className="muted">Sent as trip details, without text.</p>
      )}
      <Outcomes query={query ?? ""} requirements={requirements} />
      {supervisor_reasoning && (
        <p className="reasoning" dir="auto">
          <strong>Supervisor:</strong> {supervisor_reasoning}
        </p>
      )}
      {selected_agents.length > 0 && (
        <ul className="agents" aria-label="Agents">
          {agents.map(({ name, title }) => {
            const Icon = iconOf(name);
            const chosen = selected_agents.includes(name);
            return (
              <li key={name} className={chosen ? undefined : "skipped"}>
                <Icon />
                {chosen ? title : `${title} skipped`}
              </li>
            );
          })}
        </ul>
      )}
    </Card>
  );
}
