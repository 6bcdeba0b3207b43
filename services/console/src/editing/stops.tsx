import { TRIP_LIMITS, type Edit } from "@tripmate/contracts";
import { lastDayAt, stopsAfter, stopsIn, type DraftStop } from "@tripmate/travel/edits/parts";
import { counted } from "@tripmate/travel/render/text";
import { Activities } from "./activities.tsx";
import { JourneyOptions, StayOptions } from "./options.tsx";
import { faultOf, type Workspace } from "./workspace.ts";

/** How many more nights than the draft's a stop's menu offers. */
const MOST_ADDED = 14;

interface StopProps {
  /** With the nights that the edits give it. */
  stop: DraftStop;
  /** The days that the trip could still gain. */
  spareDays: number;
  workspace: Workspace;
}

function Nights({ stop: { place, nights }, spareDays, workspace }: StopProps) {
  const { list, draft } = workspace;
  const drafted = stopsIn(draft).find((stop) => stop.place === place)?.nights ?? nights;
  const most = Math.min(drafted + MOST_ADDED, nights + spareDays);
  const counts = [...new Set([drafted, ...Array.from({ length: most }, (_, at) => at + 1)])];
  const editFor = (count: number): Edit => ({ kind: "nights", place, nights: count });
  const fault = faultOf(list.find(editFor(nights)), workspace);
  return (
    <>
      <select
        aria-label={`Nights in ${place}`}
        className={nights === drafted ? undefined : "edited"}
        value={nights}
        onChange={(event) => {
          const count = Number(event.target.value);
          list[count === drafted ? "undo" : "make"](editFor(count));
        }}
      >
        {counts
          .toSorted((a, b) => a - b)
          .map((count) => (
            <option key={count} value={count}>
              {counted(count, "night")}
            </option>
          ))}
      </select>
      {fault && <p className="field-error">{fault}</p>}
    </>
  );
}

function Stop(props: StopProps) {
  const { stop, workspace } = props;
  const { place, first_day, days } = stop;
  const leg = workspace.draft.flights.find(({ to }) => to === place);
  const stay = workspace.draft.stays.find((one) => one.place === place);
  return (
    <section className="card edit-stop" aria-label={place}>
      <header>
        <h3 tabIndex={-1}>
          <bdi>{place}</bdi>{" "}
          <span className="fact-detail">
            {days === 1 ? `Day ${first_day}` : `Days ${first_day} to ${lastDayAt(stop)}`}
          </span>
        </h3>
        <Nights {...props} />
      </header>
      {leg && <JourneyOptions leg={leg} workspace={workspace} />}
      {stay && <StayOptions stay={stay} workspace={workspace} />}
      <Activities stop={stop} workspace={workspace} />
    </section>
  );
}

/** The trip in travelling order, with a control for all that can be edited. */
export function Stops({ workspace }: { workspace: Workspace }) {
  const stops = stopsAfter(workspace.draft, workspace.list.edits);
  const spareDays = TRIP_LIMITS.days - Math.max(...stops.map(lastDayAt));
  const home = workspace.draft.flights.find(({ to }) => stops.every(({ place }) => place !== to));
  return (
    <>
      {stops.map((stop) => (
        <Stop key={stop.place} stop={stop} spareDays={spareDays} workspace={workspace} />
      ))}
      {home && (
        <section className="card edit-stop" aria-label="The way home">
          <h3>The way home</h3>
          <JourneyOptions leg={home} workspace={workspace} />
        </section>
      )}
    </>
  );
}
