// The legs and the stays, each with its cost and what could be had in its place.
import type { Alternative, Plan } from "@tripmate/contracts";
import {
  alternativeLine,
  bookingOf,
  differenceOf,
  isQuoted,
  legLine,
  stayLine,
  supplierOf,
  type Chosen,
} from "@tripmate/travel/render/choice-lines";
import type { Line } from "@tripmate/travel/render/document";
import type { Wording } from "@tripmate/travel/render/labels";
import { gatewayLine } from "@tripmate/travel/render/lines";
import { inMoney } from "@tripmate/travel/render/measures";
import { webLink } from "@tripmate/travel/render/text";
import { BedDouble, Plane } from "lucide-react";
import { Card } from "../ui/card.tsx";
import { ShortList } from "../ui/short-list.tsx";
import { WebLink } from "../ui/web-link.tsx";
import { Fact } from "./fact.tsx";

interface ChosenProps {
  chosen: Chosen;
  wording: Wording;
}

interface CardProps {
  plan: Plan;
  wording: Wording;
}

const SHOWN_AT_FIRST = 4;

function Other({ other, chosen, wording }: ChosenProps & { other: Alternative }) {
  const { text, url, detail } = alternativeLine(other, chosen, wording);
  const difference = differenceOf(other, chosen);
  return (
    <li className="priced">
      <p dir="auto">
        <span className="muted">{wording.label("alternative")}</span>{" "}
        <WebLink url={url}>{text}</WebLink> {detail && <span className="muted">· {detail}</span>}
      </p>
      {difference && (
        <p className="price">
          {difference.isEstimate && <span className="muted">about </span>}
          {difference.amount}
        </p>
      )}
    </li>
  );
}

interface PricedProps extends ChosenProps {
  line: Line;
  isChanged: boolean | undefined;
}

function Priced({ line, chosen, wording, isChanged }: PricedProps) {
  const { cost, source, alternatives = [] } = chosen;
  const supplier = supplierOf(chosen, wording);
  const booking = bookingOf(chosen, wording);
  return (
    <>
      <div className="priced">
        <Fact line={line} source={supplier ? null : source} isChanged={isChanged} />
        {cost && (
          <p className="price">
            <strong>{inMoney(cost)}</strong>
            <span className="fact-detail">{isQuoted(chosen) ? "quoted" : "estimate"}</span>
          </p>
        )}
      </div>
      {supplier && (
        <p className="fact-detail" dir="auto">
          {supplier}
          {booking && webLink(booking.url) && (
            <strong>
              {" · "}
              <WebLink url={booking.url}>{booking.text}</WebLink>
            </strong>
          )}
        </p>
      )}
      {alternatives.length > 0 && (
        <ul className="alternatives" aria-label="Alternatives">
          {alternatives.map((other, at) => (
            <Other key={at} other={other} chosen={chosen} wording={wording} />
          ))}
        </ul>
      )}
    </>
  );
}

function Terms({ choices }: { choices: Chosen[] }) {
  if (!choices.some(({ cost }) => cost)) return null;
  return <span className="fine-print">For the whole party. TripMate books nothing.</span>;
}

export function Legs({ plan, wording }: CardProps) {
  const { gateways = [], flights, kind, changed } = plan;
  const rows = [
    ...gateways.map((gateway) => <Fact key={gateway.place} line={gatewayLine(gateway)} />),
    ...flights.map((leg, at) => {
      const lead = kind === "itinerary" ? wording.day(leg.day) : undefined;
      const line = { ...legLine(leg, wording), lead };
      return (
        <Priced
          key={at}
          line={line}
          chosen={leg}
          isChanged={changed?.flights.includes(at)}
          wording={wording}
        />
      );
    }),
  ];
  if (rows.length === 0) return null;
  return (
    <Card title="Getting there" icon={Plane} aside={<Terms choices={flights} />}>
      <ShortList items={rows} first={SHOWN_AT_FIRST} className="rows" />
    </Card>
  );
}

export function Stays({ plan: { stays, changed }, wording }: CardProps) {
  const rows = stays.map((stay, at) => (
    <Priced
      key={at}
      line={stayLine(stay, wording)}
      chosen={stay}
      isChanged={changed?.stays.includes(at)}
      wording={wording}
    />
  ));
  if (rows.length === 0) return null;
  return (
    <Card title="Stays" icon={BedDouble} aside={<Terms choices={stays} />}>
      <ShortList items={rows} first={SHOWN_AT_FIRST} className="rows" />
    </Card>
  );
}
