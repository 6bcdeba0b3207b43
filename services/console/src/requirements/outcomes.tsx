import type { RequirementOutcome, RequirementSource } from "@tripmate/contracts";
import { ShortList } from "../ui/short-list.tsx";
import { GRAVEST_FIRST, isPlacedIn } from "./marks.ts";
import { STATUSES } from "./statuses.ts";

const SOURCES: [RequirementSource, string][] = [
  ["request", "Also read from the request"],
  ["trip", "From the trip details"],
  ["answer", "From answers"],
  ["feedback", "From feedback"],
  ["edit", "Edited by hand"],
];

function Outcome({ status, quote, detail }: RequirementOutcome) {
  const { name, icon: Icon, tone } = STATUSES[status];
  return (
    <div className={`outcome ${tone}`}>
      <Icon />
      <p>
        <strong>{name}:</strong> <q dir="auto">{quote}</q>{" "}
        <span className="fact-detail" dir="auto">
          {detail}
        </span>
      </p>
    </div>
  );
}

interface OutcomeListProps {
  requirements: RequirementOutcome[];
  /** How many show at first, the gravest before the rest. By default, all. */
  first?: number;
}

export function OutcomeList({ requirements, first = requirements.length }: OutcomeListProps) {
  const items = GRAVEST_FIRST.flatMap((status) =>
    requirements.filter((requirement) => requirement.status === status),
  ).map((requirement, at) => <Outcome key={at} {...requirement} />);
  return <ShortList items={items} first={first} className="outcomes" />;
}

interface OutcomesProps {
  query: string;
  requirements: RequirementOutcome[];
}

/** The details behind the request's marks, then every requirement that has no mark, by source. */
export function Outcomes({ query, requirements }: OutcomesProps) {
  const marked = requirements.filter((requirement) => isPlacedIn(query, requirement));
  const unmarked = requirements.filter((requirement) => !isPlacedIn(query, requirement));
  return (
    <>
      {marked.length > 0 && (
        <details className="outcome-group">
          <summary className="text-button">What came of each marked part</summary>
          <OutcomeList requirements={marked} />
        </details>
      )}
      {SOURCES.map(([source, title]) => {
        const own = unmarked.filter((requirement) => requirement.source === source);
        return (
          own.length > 0 && (
            <div key={source} className="outcome-group">
              <h3 className="fact-lead">{title}</h3>
              <OutcomeList requirements={own} first={5} />
            </div>
          )
        );
      })}
    </>
  );
}
