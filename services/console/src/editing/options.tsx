// A journey or a stay, as one choice among the draft's own and its alternatives.
import type { Alternative, Edit, EditOf, Leg, Stay } from "@tripmate/contracts";
import { nameOfWay } from "@tripmate/travel/edits/words";
import { wayOf } from "@tripmate/travel/journey-times";
import { inMoney } from "@tripmate/travel/render/measures";
import { counted, joined } from "@tripmate/travel/render/text";
import { BedDouble, Route, type LucideIcon } from "lucide-react";
import { useId } from "react";
import { faultOf, type Workspace } from "./workspace.ts";

type Option = Pick<Alternative, "name" | "detail" | "option_id" | "cost">;

interface OptionsProps {
  title: string;
  icon: LucideIcon;
  /** The draft's own choice comes first. */
  drafted: Option[];
  /** The same for the dates that are shown now, if those are others. */
  redated: Option[] | null;
  /** The name of what the shown plan has. */
  planned: string | undefined;
  editFor: (option: Option) => EditOf<"journey" | "stay">;
  workspace: Workspace;
}

const isOption = (edit: Edit | undefined, { name, option_id }: Option) =>
  (edit?.kind === "journey" || edit?.kind === "stay") &&
  edit.name === name &&
  edit.option_id === option_id;

/** A price for the draft's dates says nothing of other dates. */
function Price({ option, redated }: Pick<OptionsProps, "redated"> & { option: Option }) {
  const named = redated?.filter(({ name }) => name === option.name);
  const now = named ? (named.find(({ detail }) => detail === option.detail) ?? named[0]) : option;
  if (!now?.cost) return option.cost && <span className="fine-print">No price yet</span>;
  return (
    <span className="edit-price">
      {!now.option_id && <span className="fine-print">about </span>}
      {inMoney(now.cost)}
    </span>
  );
}

function Options(props: OptionsProps) {
  const { title, icon: Icon, drafted, redated, planned, editFor, workspace } = props;
  const group = useId();
  const [own] = drafted;
  if (!own) return null;
  const edit = workspace.list.find(editFor(own));
  const fault = faultOf(edit, workspace);
  const isReplaced = !edit && workspace.preview && planned && planned !== own.name;
  return (
    <fieldset className="edit-options">
      <legend>
        <Icon />
        <bdi>{title}</bdi>
      </legend>
      {drafted.map((option, at) => (
        <label key={at}>
          <input
            type="radio"
            name={group}
            checked={option === own ? !edit : isOption(edit, option)}
            onChange={() => workspace.list[option === own ? "undo" : "make"](editFor(option))}
          />
          <span dir="auto">
            {option.name}{" "}
            <span className="fact-detail">
              {joined([option.detail, option === own ? "in the draft" : null])}
            </span>
          </span>
          <Price option={option} redated={redated} />
        </label>
      ))}
      {fault && <p className="field-error">{fault}</p>}
      {isReplaced && <p className="fine-print">With your edits, the plan has “{planned}”.</p>}
    </fieldset>
  );
}

function optionsOfLeg(leg: Leg): Option[] {
  const { name = nameOfWay(wayOf(leg)), departs, arrives, alternatives = [] } = leg;
  const detail = departs && arrives ? `${departs} to ${arrives}` : null;
  return [{ ...leg, name, detail }, ...alternatives];
}

export function JourneyOptions({ leg, workspace }: { leg: Leg; workspace: Workspace }) {
  const { from, to } = leg;
  const now = workspace.shown.flights.find((one) => one.from === from && one.to === to);
  const options = now ? optionsOfLeg(now) : [];
  return (
    <Options
      title={`${from} to ${to}`}
      icon={Route}
      drafted={optionsOfLeg(leg)}
      redated={now?.day === leg.day ? null : options}
      planned={options[0]?.name}
      editFor={({ name, option_id }) => ({ kind: "journey", from, to, name, option_id })}
      workspace={workspace}
    />
  );
}

function optionsOfStay(stay: Stay): Option[] {
  const detail = stay.stars ? counted(stay.stars, "star") : (stay.style ?? null);
  return [{ ...stay, detail }, ...(stay.alternatives ?? [])];
}

export function StayOptions({ stay, workspace }: { stay: Stay; workspace: Workspace }) {
  const { place, first_day, nights } = stay;
  const now = workspace.shown.stays.find((one) => one.place === place);
  const hasSameDates = now?.first_day === first_day && now.nights === nights;
  return (
    <Options
      title={`Stay in ${place}`}
      icon={BedDouble}
      drafted={optionsOfStay(stay)}
      redated={hasSameDates ? null : now ? optionsOfStay(now) : []}
      planned={now?.name}
      editFor={({ name, option_id }) => ({ kind: "stay", place, name, option_id })}
      workspace={workspace}
    />
  );
}
