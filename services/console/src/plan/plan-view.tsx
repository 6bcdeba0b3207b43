import type { Plan } from "@tripmate/contracts";
import { wordingFor } from "@tripmate/travel/render/labels";
import { sectionLines } from "@tripmate/travel/render/lines";
import { sourceLines, sourcesOf } from "@tripmate/travel/render/sources";
import { BookOpen, Lightbulb, Text, type LucideIcon } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { RouteMap } from "../map/route-map.tsx";
import { Card } from "../ui/card.tsx";
import { iconOf } from "../ui/nodes.ts";
import { ShortList } from "../ui/short-list.tsx";
import { Attention, Shortfalls } from "./attention.tsx";
import { Budget } from "./budget.tsx";
import { Legs, Stays } from "./choices.tsx";
import { Days } from "./days.tsx";
import { Fact } from "./fact.tsx";
import { Glance } from "./glance.tsx";
import { Breach } from "./policy-verdict.tsx";
import { Request, type Asked } from "./request.tsx";
import { SourcesContext } from "./source-tag.tsx";
import { Weather } from "./weather.tsx";

interface FactsProps {
  title: string;
  icon: LucideIcon;
  facts: ComponentProps<typeof Fact>[];
}

function Facts({ title, icon, facts }: FactsProps) {
  if (facts.length === 0) return null;
  const rows = facts.map((fact, at) => <Fact key={at} {...fact} />);
  return (
    <Card title={title} icon={icon}>
      <ShortList items={rows} first={5} className="rows" />
    </Card>
  );
}

function Summary({ plan }: { plan: Plan }) {
  return (
    <Card title={plan.kind === "answer" ? "Answer" : "Summary"} icon={Text}>
      <p className="summary" dir="auto">
        {plan.summary}
      </p>
    </Card>
  );
}

interface PlanViewProps {
  plan: Plan;
  asked: Asked;
  /** Set under the first figures. */
  children?: ReactNode;
}

/** A draft or a final plan, in the order in which an approver needs it. */
export function PlanView({ plan, asked, children }: PlanViewProps) {
  const wording = wordingFor(plan.language);
  const tips = plan.recommendations.map((text) => ({ line: { text } }));
  const footnotes = sourceLines(plan, wording).map((line, at) => ({
    line: { ...line, text: `[${at + 1}] ${line.text}` },
  }));

  return (
    <SourcesContext value={sourcesOf(plan)}>
      <div className="plan">
        <Glance plan={plan} />
        {children}
        <Breach plan={plan} />
        <Shortfalls plan={plan} />
        <Attention plan={plan} />
        <div className="plan-columns">
          <div>
            <Request {...asked} requirements={plan.requirements} />
            <Summary plan={plan} />
            <Legs plan={plan} wording={wording} />
            <Stays plan={plan} wording={wording} />
          </div>
          <div>
            {plan.route.length > 0 && <RouteMap route={plan.route} />}
            {plan.budget && <Budget budget={plan.budget} wording={wording} />}
            {plan.weather.length > 0 && <Weather reports={plan.weather} wording={wording} />}
          </div>
        </div>
        {plan.days.length > 0 && <Days plan={plan} wording={wording} />}
        <div className="plan-notes">
          {plan.sections?.map((section) => (
            <Facts
              key={section.agent}
              title={section.title}
              icon={iconOf(section.agent)}
              facts={sectionLines(section, wording).map((line) => ({ line }))}
            />
          ))}
          <Facts title="Good to know" icon={Lightbulb} facts={tips} />
          <Facts title="Sources" icon={BookOpen} facts={footnotes} />
        </div>
      </div>
    </SourcesContext>
  );
}
